"""A generator's folder in the Hub's format: the transformers model, with its processor."""

from pathlib import Path

import torch
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers
from transformers import PreTrainedTokenizerFast

from hf_models import RadspanConfig, RadspanImageProcessor, RadspanModel, RadspanProcessor
from hf_models.wording import SPECIAL_WORDS, Glossary
from radspan.chest.loading import load_as


def load_checkpoint(name: str | Path | None = None) -> RadspanModel:
    """`name` is a folder or a Hub id, by default the installed package."""
    return load_as(RadspanModel, name)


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
    model.save_pretrained(folder, state_dict=weights)
    processor_for(model.config).save_pretrained(folder)
