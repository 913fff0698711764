"""All the settings of a training run, read from a YAML file."""

from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

import yaml

from hf_models import RadspanConfig
from radspan.chest.training.classifier import ClassifierSchedule
from radspan.chest.training.consensus import ConsensusSchedule
from radspan.chest.training.fitting import Schedule
from radspan.chest.training.ridge import Ridge
from radspan.errors import InputError

RECIPES = Path(__file__).with_name("recipes")
STEPS = {"ridge": Ridge, "view_check": Schedule, "decoder": Schedule, "consensus": ConsensusSchedule}


@dataclass(kw_only=True)
class Recipe:
    """A step that is left out keeps the weights that it starts with. See docs/training-generator.md."""

    seed: int = 0
    wording: str | None = None

    backbone: str | None = None
    radlex: str | None = None
    edges: bool = True
    details: bool = True
    encoder_config: dict[str, Any] = field(default_factory=dict)
    classifier: list[ClassifierSchedule] = field(default_factory=list)
    ridge: Ridge | None = None
    view_check: Schedule | None = None

    normal_kept: float = 0.88
    least_probability: float = 0.1

    least_word_count: int = 1
    glove: str | None = None
    freeze_embeddings: bool = False
    decoder_config: dict[str, Any] = field(default_factory=dict)
    decoder: Schedule | None = None
    consensus: ConsensusSchedule | None = None


def load_recipe(name: str | Path) -> Recipe:
    """`name` is shipped, paper, tiny or the path of a file."""
    named = {file.stem: file for file in sorted(RECIPES.glob("*.yml"))}
    file = named.get(str(name), Path(name))
    if not file.is_file():
        raise InputError(f"{name}: no such recipe; give a YAML file or one of {', '.join(named)}")
    try:
        settings = {**yaml.safe_load(file.read_bytes())}
        settings["classifier"] = [ClassifierSchedule(**step) for step in settings.get("classifier") or []]
        for step, kind in STEPS.items():
            settings[step] = kind(**settings[step]) if settings.get(step) else None
        recipe = Recipe(**settings)
    except (TypeError, ValueError, yaml.YAMLError) as error:
        raise InputError(f"{file}: is no recipe: {' '.join(str(error).split())}") from None
    if unknown := {*recipe.encoder_config, *recipe.decoder_config} - {known.name for known in fields(RadspanConfig)}:
        raise InputError(f"{file}: the model has no setting called {min(unknown)!r}")
    return recipe
