"""The tables of `radspan label`."""

from typing import Any

from radspan.readers import Layout
from radspan.writers.columns import Column
from radspan.writers.views import View, readable_view, view_of
from spacy_components.chest.classes import DISPLAY_NAMES

LABEL_COLUMNS = [Column(name, "text", words.capitalize()) for name, words in DISPLAY_NAMES.items()]
ANSWERS = ["positive", "uncertain", "negative"]


def label_view(layout: Layout) -> View:
    return view_of(layout, LABEL_COLUMNS, lambda record: [record["findings"]])


def readable_label_view(layout: Layout) -> View:
    return readable_view(layout, ANSWERS, readable_cells)


def readable_cells(record: dict[str, Any]) -> list[str]:
    findings = record["findings"].items()
    return ["; ".join(DISPLAY_NAMES[name] for name, given in findings if given == answer) for answer in ANSWERS]
