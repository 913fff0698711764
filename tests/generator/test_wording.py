import pytest
import torch

from hf_models import RadspanConfig, RadspanModel
from hf_models.decoder import split_sentences
from hf_models.search import Search, write_reports
from hf_models.wording import ruled_out_by
from radspan.chest.checkpoints import processor_for
from radspan.chest.training.language import Language, affirms, vocabulary
from spacy_components.chest.classes import CLASSES

LANGUAGE = Language()
REPORTS = [
    "No acute cardiopulmonary abnormality. The heart size is normal. The lungs are clear. No effusion or pneumothorax.",
    "Cardiomegaly. Low lung volumes with atelectasis. Pleural effusion. No focal consolidation.",
    "The cardiomediastinal silhouette is normal. The lungs are hyperinflated. The bones are intact. Rib fracture.",
]


def prepared(report):
    return [" ".join(sentence) for sentence in LANGUAGE.prepare([report], 20, 1)[0]]


@pytest.mark.parametrize(
    ("report", "sentences"),
    [
        ("Small right pleural effusion.", ["pleural effusion ."]),
        ("There is a 9 mm pulmonary nodule.", ["pulmonary nodule ."]),
        ("Stable mild cardiomegaly without edema.", ["cardiomegaly ."]),
        ("Hyperexpanded, with flattened diaphragms.", ["hyperexpanded lungs ."]),
        ("No pneumothorax. There is no effusion or pneumothorax.", ["no pneumothorax ."]),
        ("The lungs are clear. Basilar atelectasis.", ["atelectasis ."]),
        ("The XXXX are intact. Tortuous aorta.", []),
    ],
)
def test_training_sentences_hold_only_what_the_model_can_know(report, sentences):
    assert prepared(report) == sentences


def test_affirms_stops_at_a_denial():
    assert affirms("Tortuous aorta without aneurysm. No clips.", ["tortuous", "aneurysm", "clip"]) == [1, 0, 0]


@pytest.fixture(scope="module")
def untrained():
    sentences = [sentence for report in LANGUAGE.prepare(REPORTS * 3, 20, 1) for sentence in report]
    words, topics = vocabulary(sentences), LANGUAGE.topics(sentences)
    config = RadspanConfig(
        blocks=[1], growth=4, findings=CLASSES, subjects=LANGUAGE.subjects, words=words, topics=topics
    )
    config.update({"details": ["low_volumes", "hyperinflation"], "word_size": 16, "max_words": 9, "max_sentences": 5})
    config.update({"thresholds": dict.fromkeys(CLASSES[1:-1], 0.3), "normal_gate": 0.4, "hedge_below": 0.6})
    torch.manual_seed(0)
    return RadspanModel(config).eval()


@pytest.mark.parametrize("search", [Search(), Search(num_beams=3), Search(do_sample=True, min_p=0)])
def test_even_random_weights_state_just_the_decided_findings_once(untrained, search):
    torch.manual_seed(0)
    config, names = untrained.config, list(LANGUAGE.subjects)
    decision = untrained.decide(torch.rand(60, len(config.outputs)) ** 2)
    nodes = torch.randn(60, 2, 21, untrained.encoder.backbone.channels)
    sayable = untrained.decoder.wording.subject_findings[untrained.decoder.wording.sayable]
    reports = write_reports(untrained.decoder, nodes, decision, search)
    for ids, to_state, to_hedge, not_to_deny in zip(reports.tolist(), *decision, strict=True):
        topics = [LANGUAGE.topic_of(config.words[word] for word in words).split() for words in split_sentences(ids)]
        named = [name for _, *subjects in topics for name in subjects]
        present = {name for kind, *subjects in topics for name in subjects if kind == "present:"}
        denied = [finding for name in set(named) - present for finding in ruled_out_by(LANGUAGE.subjects[name])]
        assert named or not (not_to_deny & sayable).any()
        assert len(named) == len(set(named))
        assert present == {names[column] for column in to_state.nonzero()}
        for words, (kind, *subjects) in zip(split_sentences(ids), topics, strict=True):
            doubtful = kind == "present:" and any(to_hedge[names.index(name)] for name in subjects)
            assert (config.words[words[0]] == "possible") == doubtful
        assert not any(not_to_deny[CLASSES.index(finding)] for finding in denied)


@pytest.mark.parametrize(
    ("chances", "subjects"),
    [
        ({"normal": 0.2, "effusion": 0.35}, ["effusion"]),
        ({"normal": 0.45, "effusion": 0.35}, []),
        ({"normal": 0.45, "effusion": 0.55}, ["effusion"]),
        ({"hypoinflation": 0.6, "detail:hyperinflation": 0.5, "detail:low_volumes": 0.1}, ["hyperinflation"]),
        ({"hypoinflation": 0.6, "detail:hyperinflation": 0.1, "detail:low_volumes": 0.5}, ["low_volumes"]),
    ],
)
def test_which_findings_are_stated(untrained, chances, subjects):
    stated, _, _ = untrained.decide(torch.tensor([[chances.get(name, 0.0) for name in untrained.config.outputs]]))
    assert [name for name, said in zip(LANGUAGE.subjects, stated[0], strict=True) if said] == subjects


def test_text_survives_the_tokenizer(untrained):
    processor = processor_for(untrained.config)
    assert processor.batch_decode(processor(text=REPORTS[:2])["labels"]) == REPORTS[:2]
