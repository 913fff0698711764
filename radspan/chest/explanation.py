"""Pictures of where each finding's node looked."""

import hashlib
import re
from pathlib import Path

import torch
from PIL import Image
from torch.nn import functional as F

from radspan.chest.drafting import Draft
from radspan.errors import InputError

HIGHLIGHT = torch.tensor([255.0, 70.0, 0.0])


def save_attention_maps(draft: Draft, folder: Path) -> None:
    """Write `folder/<study>/<finding>.png`: the views side by side, orange where attention is above even."""
    if draft.pixels is None or draft.attention is None or draft.findings is None:
        return
    low, high = draft.pixels.amin((1, 2), keepdim=True), draft.pixels.amax((1, 2), keepdim=True)
    grey = torch.cat(list(255 * (draft.pixels - low) / (high - low)), 1)[..., None]
    # Even attention is left clear, so that a node which looked nowhere in particular shows nothing.
    excess = (draft.attention * draft.attention[0, 0].numel() - 1).relu()
    strength = excess / excess.amax((2, 3), keepdim=True).clamp_min(1)
    opacities = 0.6 * torch.cat(list(F.interpolate(strength, draft.pixels.shape[1:], mode="bilinear")), 2)[..., None]
    folder = folder / folder_name(draft.study.id)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for finding, opacity in zip(draft.findings, opacities, strict=True):
            picture = Image.fromarray((grey + opacity * (HIGHLIGHT - grey)).byte().numpy())
            picture.save(folder / f"{folder_name(finding)}.png", compress_level=1)
    except OSError as error:
        raise InputError(f"{folder}: cannot be written: {error.strerror}") from None


def folder_name(name: str) -> str:
    """A name that could leave the folder, or is too long, is made safe and kept distinct."""
    safe = re.sub(r"[^\w.-]|^\.", "_", name)[:60]
    return safe if safe == name else f"{safe}-{hashlib.sha256(name.encode()).hexdigest()[:8]}"
