"""`radspan --device`, which chooses among the GPUs that torch will see."""

import os
import re
from typing import Annotated

import typer


def show_only(device: str) -> str:
    """cuda:1 is the second of the GPUs that this process was given, as it is to torch."""
    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    if device == "cpu":
        os.environ["CUDA_VISIBLE_DEVICES"] = "-1"
    elif number := re.fullmatch(r"cuda:(\d+)", device):
        given = [number[1]] if visible is None else visible.split(",")[int(number[1]) :]
        if not any(given):
            raise typer.BadParameter(f"CUDA_VISIBLE_DEVICES has no {device}")
        os.environ["CUDA_VISIBLE_DEVICES"] = given[0]
    elif device != "auto":
        raise typer.BadParameter("takes auto, cpu or cuda:N")
    return device


Device = Annotated[str, typer.Option(callback=show_only, help="For the image model: auto, cpu, or one GPU as cuda:N.")]
