"""`radspan generate`"""

from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from radspan.cli import options
from radspan.errors import InputError
from radspan.extras import require, without_collection


def generate(
    frontal: Annotated[Path | None, typer.Argument(help="A PA or AP view: PNG, JPEG, TIFF or DICOM.")] = None,
    lateral: Annotated[Path | None, typer.Argument(help="The study's lateral view.")] = None,
    studies: Annotated[
        Path | None, typer.Option(help="A table with the columns id, frontal and lateral; paths are relative to it.")
    ] = None,
    output: options.Output = None,
    format: Annotated[
        str | None, typer.Option(help=f"{', '.join(options.TABLE_FORMATS)}. [default: by -o, else table]")
    ] = None,
    model: Annotated[str | None, typer.Option(help="A folder or Hub id. [default: radspan_chest_iu]")] = None,
    explain: Annotated[Path | None, typer.Option(help="A folder for each finding's attention map.")] = None,
    beams: Annotated[int | None, typer.Option(min=1, max=16, help="The beam width. [default: the model's]")] = None,
    device: Annotated[str | None, typer.Option(help="cpu, cuda, cuda:1, ... [default: cuda if there is one]")] = None,
    cuda_graphs: Annotated[
        bool, typer.Option("--cuda-graphs", help="Replay the decoder's steps as CUDA graphs.")
    ] = False,
) -> None:
    """Draft a report, with finding probabilities, from chest X-rays."""
    from radspan.chest.studies import Study, read_studies
    from radspan.writers.files import check_output, replacing

    if bool(frontal) == bool(studies):
        raise InputError("give either FRONTAL [LATERAL] or --studies FILE")
    chosen = options.output_format(format, output)
    wanted = read_studies(studies) if studies else [Study(frontal.stem if frontal else "", frontal, lateral)]
    inputs = [*filter(None, [studies]), *(file for study in wanted for file in study.files)]
    if output:
        check_output(output, inputs)

    with without_collection():
        quiet_transformers()
        from tqdm import tqdm

        from radspan import __version__
        from radspan.chest.drafting import Drafter
        from radspan.chest.explanation import save_attention_maps
        from radspan.writers.drafts import FORMAT_VERSION, write_drafts

    search = {"num_beams": beams} if beams else {}
    drafter = Drafter(model, device, cuda_graphs=cuda_graphs, **search)
    errors: list[str] = []

    def records() -> Iterator[dict]:
        for draft in tqdm(drafter(wanted), total=len(wanted), unit=" studies", disable=None if output else True):
            if draft.error and not studies:
                raise InputError(draft.error)
            errors.extend(filter(None, [draft.error]))
            if explain:
                save_attention_maps(draft, explain)
            yield draft.record()

    settings = search | ({"model": Path(model).name} if model else {})
    made_by = {"radspan_version": __version__, "format_version": FORMAT_VERSION, "settings": settings}
    with replacing(output) if output else nullcontext() as path:
        write_drafts(records(), drafter.model.config.findings, path, chosen, made_by)
    if errors:
        typer.echo(f"{len(errors):,} of {len(wanted):,} studies have no draft. First error: {errors[0]}", err=True)
        raise typer.Exit(options.SOME_ERRORS)


def quiet_transformers() -> None:
    """Also says which extra to install, where the image libraries are missing."""
    require("torch", "generate")
    require("transformers", "generate").logging.disable_progress_bar()
