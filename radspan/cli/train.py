"""`radspan train`"""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from radspan.cli.chest import Corpus, Images, Radlex
from radspan.cli.generate import quiet_transformers
from radspan.errors import InputError
from radspan.extras import require


def train(
    corpus: Corpus,
    output: Annotated[Path, typer.Option("--output", "-o", help="A new folder for the model.")],
    recipe: Annotated[str, typer.Option(help="shipped, paper, tiny, or a YAML file.")] = "shipped",
    start: Annotated[str | None, typer.Option(help="A checkpoint to go on from: a folder or Hub id.")] = None,
    images: Images = None,
    backbone: Annotated[str | None, typer.Option(help="DenseNet-121 weights: a safetensors file or Hub id.")] = None,
    glove: Annotated[Path | None, typer.Option(exists=True, help="GloVe vectors for the decoder's words.")] = None,
    radlex: Radlex = None,
    seed: Annotated[int | None, typer.Option(help="[default: the recipe's]")] = None,
    work: Annotated[
        Path | None, typer.Option(help="Holds cached features and the epochs to resume from. [default: OUTPUT-work]")
    ] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the model that is in OUTPUT.")] = False,
) -> None:
    """Train a report generator. Run the same command again to resume."""
    if output.is_file():
        raise InputError(f"{output}: is a file; name a folder for the model")
    if (output / "config.json").exists() and not overwrite:
        raise InputError(f"{output}: already holds a model; name a new folder or give --overwrite")

    for module in ("datasets", "accelerate"):
        require(module, "train")
    quiet_transformers()
    from radspan.chest.corpora import load_corpus
    from radspan.chest.training import run
    from radspan.chest.training.recipe import load_recipe

    given = {"backbone": backbone, "glove": glove and str(glove), "radlex": radlex and str(radlex), "seed": seed}
    settings: dict = {name: value for name, value in given.items() if value is not None}
    chosen = replace(load_recipe(recipe), **settings)
    work = work or output.resolve().with_name(f"{output.resolve().name}-work")
    run.train(load_corpus(corpus, images, chosen.seed), chosen, output, work, start)
    typer.echo(f"The model is in {output}. {work} is only needed to resume, and may be deleted.", err=True)
