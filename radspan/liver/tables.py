"""Scores as tables for people: one evaluation, or the experiments beside the paper's figures."""

from collections.abc import Iterator, Mapping
from typing import Any

from radspan.liver.experiments import ALL, BOTH, NGRAMS, OURS, RESOLVERS, Condition
from radspan.writers.markdown import table

Scores = Mapping[str, Any]
Table = tuple[list[str], list[list[Any]]]

METRICS = {
    "muc": "MUC",
    "b_cubed": "B³",
    "ceaf_e": "CEAF",
    "coreference": "Mean",
    "particularization": "Particularization",
}
CHARACTERISTICS = {
    "over_half": ">50%",
    "count_benign": "Benign",
    "count_indeterminate": "Indeterminate",
    "count_malignant": "Malignant",
    "count_unknown": "Unknown",
    "largest_size": "Largest size",
}
BY_SECTION = ("over_half", "count_malignant", "largest_size")
# Each row of Tables 10 and 11, with its references, features and kind of match
ROWS = {
    "None": ("none", OURS, "exact"),
    "Gold": ("gold", OURS, "exact"),
    "System, all features and greedy": ("greedy", ALL, "exact"),
    "System": ("consistent", OURS, "exact"),
    "System, relaxed": ("consistent", OURS, "relaxed"),
}
# Yim et al., on their own 101 reports
QUOTED_9 = {NGRAMS: (0.41, 0.77, 0.45, 0.54, 0.44), ALL: (0.58, 0.81, 0.59, 0.66, 0.43)}
QUOTED_10_11 = {
    "gold": {
        "None": (0.93, 0.71, 0.66, 0.14, 0.12, 0.79),
        "Gold": (0.94, 0.79, 0.77, 0.69, 0.59, 0.93),
        "System": (0.94, 0.75, 0.75, 0.55, 0.51, 0.86),
    },
    "system": {
        "None": (0.90, 0.67, 0.64, 0.18, 0.02, 0.63),
        "System": (0.90, 0.66, 0.68, 0.50, 0.34, 0.77),
        "System, relaxed": (0.90, 0.68, 0.72, 0.62, 0.34, 0.79),
    },
}
QUOTED_12 = {
    ("gold", "gold"): {"findings": (0.81, 0.67, 0.76), "impression": (0.89, 0.69, 0.43), BOTH: (0.94, 0.69, 0.93)},
    ("gold", "consistent"): {
        "findings": (0.80, 0.56, 0.70),
        "impression": (0.89, 0.61, 0.39),
        BOTH: (0.93, 0.50, 0.86),
    },
    ("system", "consistent"): {
        "findings": (0.69, 0.40, 0.57),
        "impression": (0.78, 0.56, 0.37),
        BOTH: (0.90, 0.50, 0.77),
    },
}


def evaluation_tables(scores: Scores) -> Iterator[Table]:
    pooled = scores["references"] | ({"lesions": scores["lesions"]} if scores["lesions"] else {})
    rows = [[name, *map(each.get, ("precision", "recall", "f1"))] for name, each in pooled.items()]
    yield ["", "precision", "recall", "F1"], rows
    rows = [[name, *each.values()] for name, each in scores["characteristics"].items()]
    yield ["", "reports", "right", "exact", "relaxed"], rows
    yield ["", "share"], list(map(list, scores["staging"].items()))


def experiment_tables(metrics: Scores) -> str:
    runs = {Condition(**run["condition"]): run for run in metrics["runs"]}
    parts = {}
    for templates in ("gold", "system"):
        if run := runs.get(Condition(templates, "consistent")):
            parts[f"Table 9: references, from {templates} templates ({run['reports']} reports)"] = _table_9(
                runs, templates
            )
    for number, templates in ((10, "gold"), (11, "system")):
        if (run := runs.get(Condition(templates, "consistent"))) and run["characteristics"]:
            title = f"Table {number}: characteristics, from {templates} templates ({run['reports']} reports)"
            parts[title] = _table_10_11(runs, templates)
    parts["Table 12: characteristics, from one section"] = _table_12(runs)
    return "\n".join(f"## {title}\n\n{table(header, rows)}" for title, (header, rows) in parts.items() if rows)


def _table_9(runs: Mapping[Condition, Scores], templates: str) -> Table:
    rows = [
        [
            features,
            decoder,
            *(runs[Condition(templates, decoder, features)]["references"][name]["f1"] for name in METRICS),
        ]
        for features, decoder in RESOLVERS
    ]
    if templates == "gold":
        rows += [[f"{name} (paper)", "greedy", *(f"{x:.2f}" for x in figures)] for name, figures in QUOTED_9.items()]
    return ["Features", "Decoder", *METRICS.values()], rows


def _table_10_11(runs: Mapping[Condition, Scores], templates: str) -> Table:
    rows = []
    for title, (references, features, match) in ROWS.items():
        if run := runs.get(Condition(templates, references, features)):
            rows.append([title, *(run["characteristics"].get(name, {}).get(match) for name in CHARACTERISTICS)])
    rows += [[f"{name} (paper)", *(f"{x:.2f}" for x in figures)] for name, figures in QUOTED_10_11[templates].items()]
    return ["References", *CHARACTERISTICS.values()], rows


def _table_12(runs: Mapping[Condition, Scores]) -> Table:
    rows = []
    for (templates, references), sections in QUOTED_12.items():
        for section, quoted in sections.items():
            run = runs.get(Condition(templates, references, OURS, section))
            if run and (found := run["characteristics"]):
                figures = [found.get(name, {}).get("exact") for name in BY_SECTION]
                paper = " / ".join(f"{figure:.2f}" for figure in quoted)
                rows.append(
                    [templates, references.replace("consistent", "system"), section, run["reports"], *figures, paper]
                )
    return ["Templates", "References", "Section", "Reports", *(CHARACTERISTICS[n] for n in BY_SECTION), "Paper"], rows
