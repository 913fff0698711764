"""What a report's words say, and so which topics and words may come next.

A *subject* is something that a sentence can be about: a finding, or a part of the chest. A *topic* is what one
sentence says: "present: opacity atelectasis" or "normal: heart mediastinum". The decoder is free within the masks
made here, which keep a report from repeating itself, contradicting itself or straying from the probabilities.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

import torch
from torch import Tensor

from .configuration_radspan import RadspanConfig

SPECIAL_WORDS = ["[pad]", "[start]", "[unk]", "."]
PAD, START, UNKNOWN, PERIOD = range(4)
STOP = "stop"
HEDGE = "possible"
DENIALS = {"no", "not", "without", "negative", "free of", "clear of"}
ALL_CLEAR = {"normal", "normally", "unremarkable", "clear", "intact"}
REPEATABLE = {",", "the", "and"}
CAPITALS = re.compile(r"\b(?:copd|picc|a?icd|svc|cabg|pa|ap|ij)\b|(?:^|(?<=\. ))[a-z]")


def as_text(words: Iterable[str]) -> str:
    """A report's tokens as cased, punctuated text."""
    text = re.sub(r" (?=[.,])", "", " ".join(word for word in words if word not in SPECIAL_WORDS[:PERIOD]))
    return CAPITALS.sub(lambda letters: letters[0].upper(), text)


class Glossary:
    """Which subjects a word names, and which topic a sentence has."""

    def __init__(self, subjects: dict[str, dict]):
        self.subjects = subjects
        self.known: dict[str, list[str]] = {}
        # A token is a phrase that names a subject or denies, or else a word, a comma or a period.
        phrases = [subject["words"] for subject in subjects.values()] + sorted(DENIALS)
        self.token_pattern = rf"(?:{'|'.join(phrases)})\b|[a-z0-9]+|[,.]"

    def subjects_of(self, word: str) -> list[str]:
        if word not in self.known:
            self.known[word] = [name for name, about in self.subjects.items() if re.fullmatch(about["words"], word)]
        return self.known[word]

    def findings_of(self, word: str) -> list[str]:
        return [name for name in self.subjects_of(word) if "finding" in self.subjects[name]]

    def topic_of(self, words: Iterable[str]) -> str:
        """Empty for a sentence that names no subject, or both states a finding and calls something normal."""
        named: set[str] = set()
        present: set[str] = set()
        denied = reassuring = False
        for word in words:
            denied |= word in DENIALS
            reassuring |= denied or word in ALL_CLEAR
            named.update(self.subjects_of(word))
            present.update(() if denied else self.findings_of(word))
        if present and not reassuring:
            return f"present: {' '.join(sorted(present))}"
        return f"normal: {' '.join(sorted(named))}" if named and reassuring and not present else ""


def ruled_out_by(subject: dict) -> list[str]:
    """The findings beside which a subject cannot be called normal or absent."""
    return [*subject.get("conflicts", []), *filter(None, [subject.get("finding")])]


class Decision(NamedTuple):
    """What the probabilities let each study's report say."""

    stated: Tensor  # the subjects to affirm
    hedged: Tensor  # the subjects that can only be called possible
    suspected: Tensor  # the findings not to deny


class Sentences(NamedTuple):
    """The state of sentences that are being written, one a row."""

    topic: Tensor
    hedged: Tensor
    missing: Tensor  # the subjects that are still to be named
    used: Tensor  # the words so far
    last: Tensor


class Wording:
    """The config's words, subjects and topics as tables of booleans."""

    def __init__(self, config: RadspanConfig, device: torch.device):
        def table(rows: Iterable[Iterable[str]], columns: Iterable[str]) -> Tensor:
            return torch.tensor([[column in row for column in columns] for row in map(set, rows)], device=device)

        subjects, words = config.subjects, config.words
        self.word_subjects = table(map(Glossary(subjects).subjects_of, words), subjects)
        self.subject_findings = table(([subject.get("finding", "")] for subject in subjects.values()), config.findings)
        self.conflicts = table(map(ruled_out_by, subjects.values()), config.findings)
        self.topic_subjects = table((topic.split()[1:] for topic in config.topics), subjects)
        self.present = torch.tensor([topic.startswith("present:") for topic in config.topics], device=device)
        self.denial, self.reassuring, self.repeatable, self.special, self.period = table(
            [DENIALS, DENIALS | ALL_CLEAR, REPEATABLE, SPECIAL_WORDS[:PERIOD], ["."]], words
        )
        self.hedge = table([[HEDGE]], words)
        is_finding = self.subject_findings.any(1)
        self.names_finding = (self.word_subjects & is_finding).any(1)
        self.sayable = self.topic_subjects[self.present & (self.topic_subjects.sum(1) == 1)].any(0)
        # A finding's sentence may name any anatomy, as in "the lungs are hyperinflated".
        foreign = ~self.topic_subjects & (is_finding | ~self.present[:, None])
        self.topic_words = ~(
            meets(foreign, self.word_subjects) | self.special | self.present[:, None] & self.reassuring
        )

    def normal_topics(self, unfit: Tensor) -> Tensor:
        """The topics that call subjects normal, and none of those in `unfit`."""
        return ~meets(unfit, self.topic_subjects) & ~self.present & self.topic_subjects.any(1)

    def allowed_topics(self, decision: Decision, covered: Tensor, left: Tensor) -> Tensor:
        """`covered` holds the subjects named so far, and `left` counts sentences."""
        owed = decision.stated & ~covered
        unfit = covered | meets(decision.suspected, self.conflicts)
        room = owed.sum(1, keepdim=True) < left
        allowed = self.present & ~meets(~owed, self.topic_subjects) | self.normal_topics(unfit) & room
        # Topic 0 is the stop, which must wait for every stated finding and for at least one sentence.
        allowed[:, 0] = ~owed.any(1) & (covered.any(1) | ~allowed[:, 1:].any(1))
        return allowed

    def begin(self, topic: Tensor, hedged: Tensor) -> Sentences:
        used = torch.zeros_like(self.topic_words[topic])
        return Sentences(topic, hedged, self.topic_subjects[topic], used, torch.full_like(topic, START))

    def allowed_words(self, sentences: Sentences, left: Tensor) -> Tensor:
        topic, hedged, missing, used, last = sentences
        present = self.present[topic, None]
        may_name = present | (used & self.denial).any(1, keepdim=True)
        allowed = self.topic_words[topic] & ~(used & ~self.repeatable) & (may_name | ~self.names_finding)
        allowed.scatter_(1, last[:, None], False)
        allowed[:, PERIOD] = ~missing.any(1) & (present[:, 0] | (used & self.reassuring).any(1))
        hurried = missing.sum(1, keepdim=True) + 2 >= left
        needed = meets(missing, self.word_subjects) | self.denial & ~may_name & ~allowed[:, PERIOD, None]
        allowed &= ~hurried | needed | self.period
        return torch.where((hedged & (last == START))[:, None], self.hedge, allowed & ~self.hedge)

    def extend(self, sentences: Sentences, word: Tensor) -> Sentences:
        used = sentences.used.scatter(1, word[:, None], True)
        return sentences._replace(missing=sentences.missing & ~self.word_subjects[word], used=used, last=word)


def meets(rows: Tensor, others: Tensor) -> Tensor:
    """Whether each of one list of sets has a member in common with each of another."""
    return rows.float() @ others.float().T > 0
