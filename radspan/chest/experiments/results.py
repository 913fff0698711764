"""The experiments' figures as Markdown tables and a plot."""

from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from radspan.chest.experiments.design import FIXED, NEAREST, OURS, ZHANG
from radspan.writers.markdown import cell, table
from spacy_components.chest.classes import DISPLAY_NAMES

TEXT_SCORES = {f"bleu{n}": f"BLEU-{n}" for n in range(1, 5)} | {"rouge_l": "ROUGE-L", "cider": "CIDEr", "mean": "Mean"}
SCORES = TEXT_SCORES | {"auc": "AUC", "finding_f1_macro": "Finding F1", "distinct_reports": "Distinct"}
BLEUS = list(TEXT_SCORES.values())[:4]
# Table 2 of Wang et al., on the test fold of IU X-ray
QUOTED = {
    "Xu et al.": (0.433, 0.281, 0.194, 0.138, 0.361, 0.320, 0.288),
    "Yuan et al.": (0.445, 0.289, 0.200, 0.143, 0.359, 0.268, 0.284),
    "Jing et al.": (0.455, 0.288, 0.205, 0.154, 0.369, 0.277, 0.291),
    "Zhang et al.": (0.441, 0.291, 0.203, 0.147, 0.367, 0.304, 0.292),
    "Wang et al.": (0.450, 0.301, 0.213, 0.158, 0.384, 0.340, 0.308),
}


def tables(metrics: dict[str, Any]) -> str:
    systems, intervals = metrics["systems"], metrics["bootstrap"]["intervals"]
    baselines = {name: systems[name] for name in (FIXED, NEAREST)}
    quoted = {f"{name} (quoted)": dict(zip(TEXT_SCORES, scores, strict=True)) for name, scores in QUOTED.items()}
    resampled = {name: f"{cell(each['mean'])} ± {cell(each['ci95'])}" for name, each in intervals.items()}
    spread = {name: each["sd"] for name, each in intervals.items()}
    sections = {
        "Table 1: the data": table(
            ["Split", "Reports", "Sentences", "Tokens"],
            ([split, *size.values()] for split, size in metrics["splits"].items()),
        ),
        "Table 2: other systems": score_table(
            quoted | {OURS: systems[OURS], "Bootstrap mean and 95% interval": resampled} | baselines
        ),
        "Table 3: ablations": score_table(systems | {"Standard deviation between resamples": spread}),
        "Edges against none, on each resample": table(
            ["", "Mean and 95% interval"],
            ([name.replace("_", " "), value] for name, value in resampled.items() if name.startswith("auc")),
        ),
        "Table 4: each disease": disease_table(metrics),
        "Correlation of AUC with BLEU": table(
            ["Pearson's r", "Classes", *BLEUS],
            ([group, each["classes"], *each["r"]] for group, each in metrics["correlation"].items()),
        ),
        "Noise on the training images": score_table(metrics["noise"] | baselines),
        "Figure 4: examples": table(
            ["Study", "True classes", "BLEU-1", "Draft"],
            (
                [each["id"], "; ".join(map(DISPLAY_NAMES.__getitem__, each["classes"])), each["bleu1"], each["draft"]]
                for each in metrics["examples"]
            ),
        ),
    }
    return "\n".join(f"## {title}\n\n{body}" for title, body in sections.items())


def score_table(systems: dict[str, dict[str, Any]]) -> str:
    return table(["System", *SCORES.values()], ([name, *map(scores.get, SCORES)] for name, scores in systems.items()))


def disease_table(metrics: dict[str, Any]) -> str:
    header = ["Class", "Reports", "AUC", "AUC, Zhang's GCN", *BLEUS, "BLEU-4, fixed", "BLEU-4, nearest"]
    rows = []
    for name, each in metrics["by_class"].items():
        areas = [metrics["systems"][system]["auc_by_class"][name] for system in (OURS, ZHANG)]
        scores = each["bleu"]
        rows.append([DISPLAY_NAMES[name], each["reports"], *areas, *scores[OURS], scores[FIXED][3], scores[NEAREST][3]])
    return table(header, rows)


def plot_lengths(metrics: dict[str, Any], path: Path) -> None:
    """Figure 3. A point's area is its number of reports."""
    figure = Figure(figsize=(6.5, 4), layout="constrained")
    axes = figure.add_subplot(xlabel="BLEU-1 of the draft", ylabel="Mean sentences in the true report", xlim=(0, 1))
    for name, bins in metrics["by_length"].items():
        middles, sentences = [each["bleu1_from"] + 0.05 for each in bins], [each["sentences"] for each in bins]
        axes.plot(middles, sentences, label=name)
        axes.scatter(middles, sentences, [each["reports"] for each in bins])
    axes.legend()
    figure.savefig(path, dpi=100)
