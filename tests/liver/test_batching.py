import gc

import pytest
from spacy.util import ignore_error

import radspan
from radspan.liver.records import stage_record
from spacy_components.errors import LimitError
from spacy_components.limits import MOST_MENTIONS

TEXTS = [f"Liver: {size} mm HCC in segment 8." for size in range(10, 90)]


def test_batches_give_what_single_reports_give(nlp):
    assert [stage_record(doc) for doc in nlp.pipe(TEXTS)] == [stage_record(nlp(text)) for text in TEXTS]


def test_an_error_handler_drops_only_the_report_that_failed():
    nlp = radspan.load()
    texts = [TEXTS[0], "A 2 cm liver mass in segment 5. " * (MOST_MENTIONS + 1), TEXTS[1]]
    with pytest.raises(LimitError):
        list(nlp.pipe(texts))
    nlp.set_error_handler(ignore_error)
    assert [doc.text for doc in nlp.pipe(texts)] == TEXTS[:2]


def test_the_garbage_collector_is_left_as_it_was(nlp):
    usual = gc.get_threshold()
    assert {gc.get_threshold() for _ in nlp.pipe(TEXTS)} == {usual}
    with pytest.raises(LimitError):
        list(nlp.pipe([TEXTS[0], " " * 200_000]))
    assert gc.get_threshold() == usual


def test_a_word_first_seen_in_a_memory_zone_is_read_after_it():
    nlp, text = radspan.load(), "A zebroid liver mass."
    with nlp.memory_zone():
        assert nlp(text)[1].text == "zebroid"
    assert nlp(text)[1].text == "zebroid"
