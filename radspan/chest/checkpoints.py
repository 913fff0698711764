"""Finding, loading and saving a generator's folder."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

import torch
from huggingface_hub.errors import StrictDataclassError
from safetensors import SafetensorError
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers
from transformers import AutoModel, PreTrainedTokenizerFast
from transformers.dynamic_module_utils import custom_object_save

from hf_models import RadspanConfig, RadspanImageProcessor, RadspanModel, RadspanPipeline, RadspanProcessor
from hf_models.pipeline_radspan import TASK
from hf_models.wording import SPECIAL_WORDS, Glossary
from radspan.errors import InputError

DEFAULT_PACKAGE = "radspan_chest_iu"


def default_checkpoint() -> Path:
    package = find_spec(DEFAULT_PACKAGE)
    if not package or not package.origin:
        raise InputError(f"no model is installed: pip install ./packages/{DEFAULT_PACKAGE}, or give --model")
    return Path(package.origin).parent


def load_checkpoint(name: str | Path | None = None) -> RadspanModel:
    """`name` is a folder or a Hub id. Only its weights and settings are read: its code never runs."""
    source = str(name or default_checkpoint())
    try:
        if RadspanConfig.get_config_dict(source)[0].get("model_type") != RadspanConfig.model_type:
            raise ValueError("it holds no config.json of a radspan model")
        loaded: Any = RadspanModel.from_pretrained(source, use_safetensors=True, output_loading_info=True)
        model, loading = loaded
        if loading["missing_keys"]:
            raise ValueError(f"its weights lack {min(loading['missing_keys'])}")
    except (OSError, ValueError, SafetensorError, StrictDataclassError) as error:
        raise InputError(f"{source}: cannot be loaded as a model: {' '.join(str(error).split())}") from None
    return model


def processor_for(config: RadspanConfig) -> RadspanProcessor:
    pad, start, unknown, _ = SPECIAL_WORDS
    words = Tokenizer(models.WordLevel({word: number for number, word in enumerate(config.words)}, unknown))
    words.normalizer = normalizers.Lowercase()
    words.pre_tokenizer = pre_tokenizers.Split(Regex(Glossary(config.subjects).token_pattern), "removed", invert=True)
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=words, pad_token=pad, bos_token=start, unk_token=unknown)
    return RadspanProcessor(RadspanImageProcessor(config.image_size), tokenizer)


def save_checkpoint(model: RadspanModel, folder: Path) -> None:
    """Weights are stored in half precision, and load as float32. `model` is rounded likewise, so the two agree."""
    model.half().float()
    weights = {
        name: value.to(torch.half) if value.is_floating_point() else value for name, value in model.state_dict().items()
    }
    model.config.custom_pipelines = {TASK: {"impl": "pipeline_radspan.RadspanPipeline", "pt": [AutoModel.__name__]}}
    model.save_pretrained(folder, state_dict=weights)
    processor_for(model.config).save_pretrained(folder)
    custom_object_save(RadspanPipeline, folder)
