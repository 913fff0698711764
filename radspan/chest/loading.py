"""Finding and reading a generator's folder, without the parts of transformers that are slow to import."""

from importlib.util import find_spec
from pathlib import Path
from typing import TypeVar

from huggingface_hub.errors import StrictDataclassError
from safetensors import SafetensorError
from safetensors.torch import load_file
from transformers.utils import SAFE_WEIGHTS_NAME, cached_file

from hf_models.configuration_radspan import RadspanConfig
from hf_models.generator import ReportGenerator
from radspan.errors import InputError

DEFAULT_PACKAGE = "radspan_chest_iu"
Model = TypeVar("Model", bound=ReportGenerator)


def default_checkpoint() -> Path:
    package = find_spec(DEFAULT_PACKAGE)
    if not package or not package.origin:
        raise InputError(f"no model is installed: pip install ./packages/{DEFAULT_PACKAGE}, or give --model")
    return Path(package.origin).parent


def load_as(kind: type[Model], name: str | Path | None = None) -> Model:
    """`name` is a folder or a Hub id. Only its weights and settings are read: its code never runs."""
    source = str(name or default_checkpoint())
    try:
        settings, _ = RadspanConfig.get_config_dict(source)
        if settings.get("model_type") != RadspanConfig.model_type:
            raise ValueError("it holds no config.json of a radspan model")
        model = kind(RadspanConfig.from_dict(settings))
        weights = load_file(str(cached_file(source, SAFE_WEIGHTS_NAME)))
        for weight, expected in model.state_dict().items():
            if weight not in weights or weights[weight].shape != expected.shape:
                raise ValueError(f"its weights lack {weight} in the shape that config.json asks for")
            expected.copy_(weights[weight])
    except (OSError, ValueError, SafetensorError, StrictDataclassError) as error:
        raise InputError(f"{source}: cannot be loaded as a model: {' '.join(str(error).split())}") from None
    return model.eval()
