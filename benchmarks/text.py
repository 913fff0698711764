"""The text pipelines against spaCy's blank tokenizer, EDS-NLP and medspaCy, in one run.

python benchmarks/text.py [--chest indiana_reports.csv]

The first run installs each peer in an environment of its own. No process sees a text twice.
Times are CPU time on one core, the best of several rounds, and include reading the results from each Doc.
"""

import csv
import json
import os
import random
import subprocess
import sys
import venv
from pathlib import Path
from typing import Annotated, Any

import typer
from measuring import CORPUS

from radspan.writers.markdown import table
from spacy_components.core.lexicon import read_terms, spell_out

ROOT = Path(__file__).parents[1]
PEERS = {"edsnlp": "0.23.0", "medspacy": "1.3.1"}
Inputs = dict[str, list[str]]


def peer_python(folder: Path, name: str) -> Path:
    python = folder / name / "bin" / "python"
    if not python.exists():
        venv.create(folder / name, with_pip=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", f"{name}=={PEERS[name]}"], check=True)
    return python


def target_terms() -> list[str]:
    """200 of our own words for lesions, diagnoses and organs, as the peers' target rules."""
    groups = [read_terms("tumors")["lesion"], read_terms("tumors")["diagnosis"], read_terms("anatomy")["organ"]]
    listed = [phrases for group in groups for phrases in group.values()]
    by_rank = [next(spell_out(phrases[rank])) for rank in range(20) for phrases in listed if rank < len(phrases)]
    return list(dict.fromkeys(by_rank))[:200]


def divide(texts: list[str]) -> Inputs:
    """A few reports for a cold pipeline, then many, then long documents of ten reports each."""
    texts = list(dict.fromkeys(texts))
    random.Random(0).shuffle(texts)
    long = ["\n\n".join(texts[first : first + 10]) for first in range(20, 120, 10)]
    return {"small": texts[:20], "large": texts[120:], "long": long}


def liver_reports() -> list[str]:
    paths = sorted(CORPUS.glob("*.jsonl"))
    texts = [json.loads(line)["text"] for path in paths for line in path.read_bytes().splitlines()]
    return random.Random(0).sample(texts, 1000)


def chest_reports(path: Path) -> list[str]:
    with path.open(newline="", encoding="utf-8") as file:
        return [f"FINDINGS: {row['findings']}\nIMPRESSION: {row['impression']}" for row in csv.DictReader(file)]


def run(name: str, python: Path, inputs: Inputs) -> dict[str, Any]:
    job = {"name": name, "package": name if name in PEERS else "spacy", "terms": target_terms(), "inputs": inputs}
    command = [python, Path(__file__).with_name("text_contenders.py")]
    one_thread = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(command, input=json.dumps(job), stdout=subprocess.PIPE, text=True, env=one_thread, check=True)
    return json.loads(done.stdout.splitlines()[-1])


def best(pythons: dict[str, Path], inputs: Inputs, rounds: int) -> dict[str, dict[str, Any]]:
    """The contenders take turns, so that a busy spell of the machine does not fall on one of them."""
    runs = [{name: run(name, python, inputs) for name, python in pythons.items()} for _ in range(rounds)]
    return {name: {key: min(one[name][key] for one in runs) for key in runs[0][name]} for name in pythons}


def compare(ours: str, pythons: dict[str, Path], inputs: Inputs, rounds: int) -> None:
    results = best(pythons, inputs, rounds)
    words = {size: sum(len(text.split()) for text in texts) for size, texts in inputs.items()}
    print("; ".join(f"{size}: {len(texts):,} texts, {words[size]:,} words" for size, texts in inputs.items()))
    rows = [
        [
            f"{name} {got['version'] if name in ('tokenizer', *PEERS) else ''}",
            f"{words['large'] / got['large']:,.0f}",
            *(f"{got[size] / results[ours][size]:.2f}" for size in inputs),
            f"{got['load']:.2f}",
            f"{got['megabytes']:.0f}",
        ]
        for name, got in results.items()
    ]
    print(table(["", "words a second", *(f"time / ours, {size}" for size in inputs), "load, s", "peak MB"], rows))
    ratios = ", ".join(f"{results[ours][size] / results['tokenizer'][size]:.2f} {size}" for size in inputs)
    print(f"{ours} against the tokenizer's time: {ratios}\n")


def main(
    chest: Annotated[Path | None, typer.Option(help="IU X-ray's indiana_reports.csv, to time the labeler on.")] = None,
    peers: Annotated[bool, typer.Option(help="Time EDS-NLP and medspaCy too.")] = True,
    environments: Annotated[Path, typer.Option(help="Where the peers are installed.")] = ROOT / "work" / "peers",
    rounds: int = 2,
) -> None:
    here = Path(sys.executable)
    others = {name: peer_python(environments, name) for name in PEERS if peers}
    compare("staging", {"staging": here, "tokenizer": here, **others}, divide(liver_reports()), rounds)
    if chest:
        compare("labeler", {"labeler": here, "chest": here, "tokenizer": here}, divide(chest_reports(chest)), rounds)
    print(f"radspan's entry points add {best({'plugin': here}, {}, rounds)['plugin']['load'] * 1000:.0f} ms")


if __name__ == "__main__":
    typer.run(main)
