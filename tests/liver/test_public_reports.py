"""Radiologists' text from ../shared. Failures name reports by id, so that held-out text is never shown."""

import json
import re

import pytest

from radspan.chest.corpora.openi import parse_reports
from radspan.liver.records import stage_record


@pytest.mark.parametrize("name", ["hcc_tune", "hcc_check", "public_tune", "public_check", "unlabelled"])
def test_no_liver_report_raises(nlp, shared, name):
    def raises(text):
        try:
            stage_record(nlp(text))
        except Exception:
            return True
        return False

    lines = (shared / "liver" / f"{name}.jsonl").read_bytes().splitlines()
    failed = [report["id"] for report in map(json.loads, lines) if raises(report["text"])]
    assert failed == []


def test_chest_reports_have_no_liver_lesions(nlp, shared):
    texts = {
        report.id: "\n".join(f"{name.upper()}: {text}" for name, text in reversed(report.sections.items()))
        for report in parse_reports(shared / "iu")
    }
    with_lesions = [name for name, text in texts.items() if nlp(text)._.lesions]
    assert len(texts) == 3955
    assert [name for name in with_lesions if not re.search("(?i)liver|hepat", texts[name])] == []
