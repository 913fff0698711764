"""`radspan ontology`: RadLex and the FMA, from their official files to terms for the pipeline."""

from pathlib import Path
from typing import Annotated

import typer

from radspan.errors import InputError
from radspan.writers.files import replacing

ontology = typer.Typer(help="Convert RadLex or the FMA, and build organ dictionaries.", no_args_is_help=True)


@ontology.command()
def convert(
    source: Annotated[Path, typer.Argument(help="OWL in RDF/XML, or BioPortal's CSV; either may be gzipped.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The table to write, such as radlex.tsv.")],
) -> None:
    """Turn an official release into the table that --radlex and `radspan ontology terms` read."""
    from radspan.ontology.official import read_official
    from spacy_components.core.ontology import write_table

    terms = read_official(source)
    with replacing(output, [source]) as scratch:
        write_table(terms, scratch)
    typer.echo(f"Terms written to {output}: {len(terms):,}", err=True)


@ontology.command()
def terms(
    table: Annotated[Path, typer.Argument(help="A table from `radspan ontology convert`.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The terms file to write, such as anatomy.yaml.")],
    organ: Annotated[list[str] | None, typer.Option(help="May be repeated. [default: every known organ]")] = None,
) -> None:
    """Collect the named parts of each organ in a file for `radspan stage --terms`."""
    import yaml

    from radspan.ontology.dictionaries import organ_dictionaries, terms_file
    from spacy_components.core.ontology import read_table

    rows = read_table(table)
    entries = terms_file(rows, organ_dictionaries(rows, organ or ()))
    if not entries["place"]:
        raise InputError(f"{table}: its part_of column gives no new part of these organs")
    with replacing(output, [table]) as scratch:
        scratch.write_text(yaml.safe_dump(entries, allow_unicode=True, sort_keys=False, width=200), encoding="utf-8")
    typer.echo(f"Parts written to {output}: {len(entries['place']):,}", err=True)
