"""Greedy, beam and sampled decoding. Topics are planned first, so that all sentences of a batch are written at once.

Each step keeps the shapes of its state and reads no value back from the device, so that CUDA can capture it.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from .cuda_graphs import captured
from .decoder import Plan, ReportDecoder
from .wording import PAD, PERIOD, Decision, Sentences

# Captured graphs take sentences in multiples of this, so that a few graphs serve all batches.
CAPTURED_SENTENCES = 32


@dataclass(frozen=True)
class Search:
    """Named as in transformers. Beams are over each sentence's words; sampling is over topics too."""

    num_beams: int = 1
    do_sample: bool = False
    temperature: float = 1.0
    min_p: float = 0.05
    cuda_graphs: bool = False

    def __post_init__(self) -> None:
        if self.num_beams < 1 or self.temperature <= 0 or (self.do_sample and self.num_beams > 1):
            raise ValueError("num_beams and temperature must be positive, and sampling takes one beam")

    def scores(self, logits: Tensor, allowed: Tensor) -> Tensor:
        """Log probabilities. When sampling, noise is added so that the highest is a fair draw."""
        scores = logits.float().log_softmax(1).masked_fill(~allowed, -math.inf)
        if not self.do_sample:
            return scores
        unlikely = scores < scores.amax(1, keepdim=True) + math.log(self.min_p or 1e-30)
        noise = torch.empty_like(scores).exponential_().clamp_min(1e-20).log()
        return (scores / self.temperature - noise).masked_fill(unlikely, -math.inf)

    def stepper(self, step: Callable, decoder: ReportDecoder, example: Any) -> Callable:
        return captured(step, decoder, self, example) if self.cuda_graphs else partial(step, decoder, self)


class Outline(NamedTuple):
    """The planning of topics, one study a row."""

    plan: Plan
    decision: Decision
    topic: Tensor  # the latest, which is 0 from the stop on
    vector: Tensor
    left: Tensor  # how many more sentences fit


class Beams(NamedTuple):
    """Unfinished wordings, with `num_beams` rows for each sentence."""

    sentences: Sentences
    gates: Tensor
    hidden: Tensor
    cell: Tensor
    words: Tensor
    total: Tensor  # the log probability so far, or -inf for a beam that is given up


class Writing(NamedTuple):
    beams: Beams
    best: Tensor  # each sentence's best finished wording
    best_score: Tensor  # its words' mean log probability
    length: Tensor


@torch.no_grad()
def write_reports(decoder: ReportDecoder, nodes: Tensor, decision: Decision, search: Search) -> Tensor:
    """Token ids of reports that keep to `decision`."""
    topics, vectors = plan_topics(decoder, nodes, decision, search)
    planned = topics > 0
    words = topics.new_zeros(*topics.shape, decoder.config.max_words)
    wording = decoder.wording
    hedged = wording.present[topics] & (wording.topic_subjects[topics] & decision.hedged[:, None]).any(2)
    words[planned] = write_sentences(decoder, wording.begin(topics[planned], hedged[planned]), vectors[planned], search)
    return pad_sequence([report[report != PAD] for report in words], batch_first=True, padding_value=PAD)


def plan_topics(decoder: ReportDecoder, nodes: Tensor, decision: Decision, search: Search) -> tuple[Tensor, Tensor]:
    plan, limit = decoder.begin(nodes, decision.stated), decoder.config.max_sentences
    going = torch.ones(len(nodes), dtype=torch.long, device=nodes.device)
    outline = Outline(plan, decision, going, plan.hidden, going.new_tensor(limit))
    step = search.stepper(add_topic, decoder, outline)
    topics, vectors = [], []
    # Findings that outnumber the sentences still get one each.
    for _ in range(max(limit, int(decision.stated.sum(1).max()))):
        outline = step(outline)
        topics.append(outline.topic.clone())
        vectors.append(outline.vector.clone())
        if not outline.topic.any():
            break
    return torch.stack(topics, 1), torch.stack(vectors, 1)


def add_topic(decoder: ReportDecoder, search: Search, outline: Outline) -> Outline:
    wording, (plan, decision, previous, _, left) = decoder.wording, outline
    plan, logits = decoder.next_topic(plan)
    topic = search.scores(logits, wording.allowed_topics(decision, plan.covered, left)).argmax(1) * (previous > 0)
    plan, vector = decoder.take_topic(plan, wording.topic_subjects[topic], wording.present[topic])
    return Outline(plan, decision, topic, vector, left - 1)


def write_sentences(decoder: ReportDecoder, sentences: Sentences, vectors: Tensor, search: Search) -> Tensor:
    """Beam search by the mean log probability of a sentence's words."""
    count = len(vectors)
    best = sentences.topic.new_zeros(count, decoder.config.max_words)
    if not count:
        return best
    padding = -count % CAPTURED_SENTENCES if search.cuda_graphs else 0
    unfinished = torch.arange(count + padding, device=best.device) % count
    writing = begin_writing(decoder, rows(sentences, unfinished), vectors[unfinished], search.num_beams)
    step = search.stepper(add_word, decoder, writing)
    for _ in range(decoder.config.max_words):
        writing = step(writing)
        best[unfinished] = writing.best
        going = writing.beams.total.view(-1, search.num_beams).amax(1) > -math.inf
        if not going.any():
            break
        # A finished sentence leaves the batch, unless a captured graph fixes its size.
        if not (search.cuda_graphs or going.all()):
            beams = rows(writing.beams, going.repeat_interleave(search.num_beams).nonzero()[:, 0])
            writing = Writing(beams, writing.best[going], writing.best_score[going], writing.length)
            unfinished = unfinished[going]
    return best


def begin_writing(decoder: ReportDecoder, sentences: Sentences, vectors: Tensor, width: int) -> Writing:
    count, config = len(vectors), decoder.config
    state, words = vectors.new_zeros(count, config.word_size), sentences.topic.new_zeros(count, config.max_words)
    none = torch.full((count,), -math.inf, device=vectors.device)
    beam = torch.arange(count * width, device=vectors.device)
    beams = rows(Beams(sentences, decoder.sentence_gates(vectors), state, state, words, none), beam // width)
    # A sentence's beams are all alike, so only its first is live.
    beams.total[::width] = 0
    return Writing(beams, words, none, words.new_zeros(()))


def add_word(decoder: ReportDecoder, search: Search, writing: Writing) -> Writing:
    (sentences, gates, hidden, cell, words, total), best, best_score, length = writing
    wording, width, vocabulary = decoder.wording, search.num_beams, len(decoder.config.words)
    logits, hidden, cell = decoder.next_word(sentences.last, gates, hidden, cell)
    scores = search.scores(logits, wording.allowed_words(sentences, decoder.config.max_words - length))
    total, choice = (total[:, None] + scores).view(len(best), -1).topk(width)
    word, first_beam = choice % vocabulary, torch.arange(0, len(words), width, device=words.device)
    if width > 1:
        parent = (first_beam[:, None] + choice // vocabulary).flatten()
        sentences, hidden, cell, words = (rows(part, parent) for part in (sentences, hidden, cell, words))
    words = words.scatter(1, length.expand(len(words), 1), word.view(-1, 1))
    mean = total / (length + 1)
    ended_score, ended = mean.masked_fill(word != PERIOD, -math.inf).max(1)
    best = words[first_beam + ended].where((ended_score > best_score)[:, None], best)
    best_score = ended_score.maximum(best_score)
    total = total.masked_fill(mean <= best_score[:, None], -math.inf).flatten()
    beams = Beams(wording.extend(sentences, word.flatten()), gates, hidden, cell, words, total)
    return Writing(beams, best, best_score, length + 1)


def rows(state: Any, index: Tensor) -> Any:
    """Some rows of a tensor, or of every tensor in nested named tuples."""
    return (
        state.index_select(0, index) if isinstance(state, Tensor) else state._make(rows(part, index) for part in state)
    )
