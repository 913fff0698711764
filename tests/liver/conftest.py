import json
from pathlib import Path

import pytest

from radspan.liver.records import stage_record

CORPUS = Path(__file__).parents[2] / "assets" / "liver" / "corpus"


@pytest.fixture(scope="session")
def stage(nlp):
    return lambda text: stage_record(nlp(text))


@pytest.fixture(scope="session")
def table(nlp):
    """A report's lesions in short, sorted: "malignant 24 s7", "benign x2+", "unknown x3 12 s4a,8"."""

    def row(lesion):
        least, most = lesion.count
        count = "" if most == 1 else f"x{least}" + ("+" if most is None else "" if most == least else f"-{most}")
        size = f"{lesion.size_mm:g}" if lesion.size_mm else ""
        segments = "s" + ",".join(lesion.segments) if lesion.segments else ""
        return " ".join(filter(None, (lesion.malignancy, count, size, segments)))

    return lambda text: sorted(map(row, nlp(text)._.lesions))


@pytest.fixture(scope="session")
def corpus():
    lines = (line for path in sorted(CORPUS.glob("*.jsonl")) for line in path.read_bytes().splitlines())
    return [json.loads(line)["text"] for line in lines]
