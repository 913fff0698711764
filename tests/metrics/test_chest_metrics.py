import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pycocoevalcap.bleu.bleu import Bleu
from pycocoevalcap.cider.cider import Cider
from pycocoevalcap.rouge.rouge import Rouge

from radspan.metrics.captioning import bleu, cider, rouge_l
from radspan.metrics.chest import class_auc, finding_scores, paper_sentences, score_reports
from radspan.metrics.modules import load_metric
from spacy_components.chest.classes import label_vector

WORDS = st.sampled_from(["no", "effusion", "heart", "is", "normal", "."])
PAIRS = st.tuples(st.lists(WORDS, max_size=25).map(" ".join), st.lists(WORDS, min_size=1, max_size=25).map(" ".join))

REPORTS = ["The lungs are clear.", "Mild cardiomegaly. No effusion.", "Possible pneumonia.", "The lungs are clear."]
REFERENCES = ["Lungs are clear.", "Cardiomegaly. No pleural effusion.", "Normal chest.", "Small left effusion."]
LABELS = [label_vector({name}) for name in ("normal", "cardiomegaly", "normal", "effusion")]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(PAIRS, min_size=1, max_size=6))
def test_scores_equal_pycocoevalcap(pairs):
    texts, references = zip(*pairs, strict=True)
    got, wanted = ({place: [text] for place, text in enumerate(side)} for side in (texts, references))
    assert bleu(texts, references) == pytest.approx(Bleu(4).compute_score(wanted, got, verbose=0)[0])
    assert rouge_l(texts, references) == pytest.approx(Rouge().compute_score(wanted, got)[0])
    assert cider(texts, references) == pytest.approx(Cider().compute_score(wanted, got)[0])


def test_finding_scores_read_the_text():
    scores = finding_scores(REPORTS, LABELS)
    assert scores["finding_f1_by_class"]["cardiomegaly"] == 1
    assert scores["finding_f1_by_class"]["effusion"] == 0
    assert scores["finding_f1_micro"] == 0.5
    assert scores["normal_kept_normal"] == 0.5


def test_a_class_without_cases_has_no_auc():
    scores = class_auc(LABELS, LABELS)
    assert scores["auc"] == scores["auc_by_class"]["effusion"] == 1
    assert scores["auc_by_class"]["hernia"] is None


def test_evaluate_modules_give_the_same_scores():
    scores = {
        **load_metric("captioning").compute(predictions=REPORTS, references=REFERENCES),
        **load_metric("finding_f1").compute(predictions=REPORTS, references=LABELS),
        **load_metric("class_auc").compute(predictions=LABELS, references=LABELS),
        **load_metric("distinct_reports").compute(predictions=REPORTS),
    }
    assert scores == score_reports(REPORTS, REFERENCES, LABELS, LABELS)
    assert scores["distinct_reports"] == 3


def test_paper_preparation():
    assert paper_sentences("1. Left-sided 2.5 cm mass. No") == ["leftsided 2 .", "5 cm mass .", "no ."]
