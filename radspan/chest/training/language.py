"""From reports to what the decoder learns: sentences with one topic each, and their vocabulary."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import takewhile
from pathlib import Path

import yaml

from hf_models.wording import DENIALS, HEDGE, SPECIAL_WORDS, STOP, Glossary, ruled_out_by
from radspan.chest.corpora import clean_sentences
from radspan.errors import InputError

Sentence = list[str]
DENIED = re.compile(rf"\b(?:{'|'.join(sorted(DENIALS))}|resolved|resolution|removed|removal)\b")
# A topic seen less often is too rare to learn to plan, unless it is a finding's only one.
LEAST_TOPIC_COUNT = 3
# An adjective that names a finding needs a noun to stand as a sentence.
NOUNS = {"ive": "changes", "ous": "changes", "tic": "changes", "ted": "lungs", "ded": "lungs"}


class Language(Glossary):
    """The contents of a wording file."""

    def __init__(self, file: str | None = None):
        try:
            wording = yaml.safe_load(Path(file or Path(__file__).with_name("wording.yml")).read_bytes())
            # The weights have a row for each subject, and config.json will sort them.
            super().__init__(dict(sorted(wording["subjects"].items())))
            self.details: dict[str, str] = wording["details"]
            self.modifiers = set(wording["modifiers"])
            self.omitted = re.compile(rf"\b(?:{'|'.join(wording['omitted'])})(?![\w-])")
            self.unsupported = re.compile(rf"\b(?:{'|'.join(wording['unsupported'])})\b|[^a-z ,.-]")
            re.compile("|".join([self.token_pattern, *self.details.values()]))
        except (OSError, KeyError, TypeError, AttributeError, re.error, yaml.YAMLError) as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else " ".join(str(error).split())
            raise InputError(f"{file}: is no wording file: {cause}") from None

    def finding_patterns(self) -> dict[str, str]:
        patterns: dict[str, list[str]] = {}
        for subject in self.subjects.values():
            if "finding" in subject:
                patterns.setdefault(subject["finding"], []).append(subject["words"])
        return {name: "|".join(words) for name, words in patterns.items()}

    def prepare(self, reports: Iterable[str], max_words: int, least_count: int) -> list[list[Sentence]]:
        """Each report's sentences. One with a word seen under `least_count` times counts as unsupported."""
        texts = [[self.omitted.sub("", text.lower()) for text in clean_sentences(report)] for report in reports]
        counts = Counter(word for report in texts for text in report for word in re.findall(self.token_pattern, text))
        rare = {word for word, count in counts.items() if count < least_count}
        parts = ([words for text in report for words in self.learnable(text, max_words, rare)] for report in texts)
        return [self.consistent(sentences) for sentences in parts]

    def hedged(self, sentence: Sentence) -> Sentence:
        """The hedge goes before a finding that opens its sentence, so that the decoder learns to go on from it."""
        head = next(word for word in sentence if word not in self.modifiers)
        return [HEDGE, *sentence] if self.findings_of(head) else sentence

    def consistent(self, parts: list[Sentence]) -> list[Sentence]:
        """Leave out the sentences that repeat or contradict another."""
        topics = [self.topic_of(sentence).split() for sentence in parts]
        findings = {self.subjects[name]["finding"] for kind, *names in topics if kind == "present:" for name in names}
        covered: set[str] = set()
        kept = []
        for sentence, (kind, *names) in zip(parts, topics, strict=True):
            conflicts = [finding for name in names for finding in ruled_out_by(self.subjects[name])]
            if covered.isdisjoint(names) and (kind == "present:" or findings.isdisjoint(conflicts)):
                covered.update(names)
                kept.append(sentence)
        return kept

    def learnable(self, text: str, max_words: int, rare: set[str]) -> list[Sentence]:
        """The sentence itself, or else a short phrase for each finding that it affirms."""
        words = re.findall(self.token_pattern, text)
        whole = len(words) <= max_words and words.count(".") == 1 and words[0] != "," and rare.isdisjoint(words)
        # Leaving out the sides can leave "in the and the lungs".
        broken = re.search(
            r"\b(?:the|an?|on|at|in|both|is|are) +(?:and\b|or\b|to\b|with\b|[,.])|^ *(?:and|or|to)\b", text
        )
        if whole and not broken and not self.unsupported.search(text) and self.topic_of(words):
            return [words]
        affirmed = list(takewhile(lambda word: word not in DENIALS, words))
        return [self.phrase(affirmed, place) for place, word in enumerate(affirmed) if self.findings_of(word)]

    def phrase(self, words: Sentence, place: int) -> Sentence:
        before = list(takewhile(self.modifiers.__contains__, reversed(words[:place])))
        noun = next((noun for ending, noun in NOUNS.items() if words[place].endswith(ending)), None)
        return [*reversed(before), words[place], *filter(None, [noun]), "."]

    def topics(self, sentences: Iterable[Sentence]) -> list[str]:
        counts = Counter(self.topic_of(sentence) for sentence in sentences)
        common = [topic for topic, count in counts.most_common() if count >= LEAST_TOPIC_COUNT]
        alone = [f"present: {name}" for topic in counts if topic.startswith("present:") for name in topic.split()[1:]]
        return list(dict.fromkeys([STOP, *common, *alone]))


def vocabulary(sentences: Iterable[Sentence]) -> list[str]:
    counts = Counter(word for sentence in sentences for word in sentence)
    return list(dict.fromkeys([*SPECIAL_WORDS, "no", HEDGE, *(word for word, _ in counts.most_common())]))


def affirms(report: str, patterns: Iterable[str]) -> list[int]:
    """Whether each pattern occurs ahead of any denial in its sentence."""
    text = ".".join(DENIED.split(sentence)[0] for sentence in report.lower().split("."))
    return [int(bool(re.search(pattern, text))) for pattern in patterns]
