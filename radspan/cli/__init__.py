"""The `radspan` command. Each subcommand imports heavy libraries only when it runs, so that help is instant."""

from typing import Annotated, Any

import typer
from typer.core import TyperGroup

import radspan
from radspan.cli.chest import chest
from radspan.cli.devices import Device
from radspan.cli.evaluate import evaluate
from radspan.cli.generate import generate
from radspan.cli.label import label
from radspan.cli.liver import liver
from radspan.cli.ontology import ontology
from radspan.cli.stage import stage
from radspan.cli.track import track
from radspan.cli.train import train
from radspan.errors import InputError
from radspan.writers.files import CONTROL


class PlainErrors(TyperGroup):
    """Shows bad input as one line instead of a traceback."""

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            typer.echo(f"Error: {CONTROL.sub(' ', str(error))}", err=True)  # it may hold an id or a file's name
            raise typer.Exit(1) from None


# Typer's own tracebacks can print local variables, which hold report text.
app = typer.Typer(
    cls=PlainErrors, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None
)


def show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"radspan {radspan.__version__}")
        raise typer.Exit


@app.callback()
def main(
    version: Annotated[
        bool, typer.Option("--version", callback=show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
    device: Device = "auto",
) -> None:
    """Stage liver cancer from radiology reports, and label and draft chest X-ray reports. For research only."""


app.command()(stage)
app.command()(track)
app.command()(evaluate)
app.command()(label)
app.command()(generate)
app.command()(train)
app.add_typer(liver, name="liver")
app.add_typer(chest, name="chest")
app.add_typer(ontology, name="ontology")
