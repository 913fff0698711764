"""Greedy, beam and sampled decoding. Topics are planned first, so that all sentences of a batch are written at once."""

import math
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from .decoder import ReportDecoder
from .wording import PAD, PERIOD, START, Decision, Sentences


@dataclass(frozen=True)
class Search:
    """Named as in transformers. Beams are over each sentence's words; sampling is over topics too."""

    num_beams: int = 1
    do_sample: bool = False
    temperature: float = 1.0
    min_p: float = 0.05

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
    wording, stated = decoder.wording, decision.stated
    plan = decoder.begin(nodes, stated)
    going = stated.new_ones(len(stated))
    topics, vectors = [], []
    limit = decoder.config.max_sentences
    # Findings that outnumber the sentences still get one each.
    for step in range(max(limit, int(stated.sum(1).max()))):
        plan, logits = decoder.next_topic(plan)
        allowed = wording.allowed_topics(decision, plan.covered, limit - step)
        topic = search.scores(logits, allowed).argmax(1) * going
        plan, vector = decoder.take_topic(plan, wording.topic_subjects[topic], wording.present[topic])
        topics.append(topic)
        vectors.append(vector)
        if not (going := topic > 0).any():
            break
    return torch.stack(topics, 1), torch.stack(vectors, 1)


def write_sentences(decoder: ReportDecoder, sentences: Sentences, vectors: Tensor, search: Search) -> Tensor:
    """Beam search by the mean log probability of a sentence's words. A sentence leaves the batch when it is done."""
    wording, beams, limit = decoder.wording, search.num_beams, decoder.config.max_words
    topics = sentences.topic
    best = topics.new_zeros(len(topics), limit)
    best_score = torch.full((len(topics),), -math.inf, device=topics.device)
    # One row for each unfinished beam
    owner = torch.arange(len(topics), device=topics.device)
    words, totals = torch.full_like(owner, START)[:, None], torch.zeros_like(best_score)
    gates = decoder.sentence_gates(vectors)
    hidden = cell = gates.new_zeros(len(topics), decoder.config.word_size)
    for length in range(1, limit + 1):
        if not len(owner):
            break
        logits, hidden, cell = decoder.next_word(words[:, -1], gates[owner], hidden, cell)
        scores, choices = search.scores(logits, wording.allowed_words(sentences, limit + 1 - length)).topk(beams)
        scores = (totals[:, None] + scores).flatten()
        kept = best_of_each(scores, owner.repeat_interleave(beams), beams)
        row, word, totals = kept // beams, choices.flatten()[kept], scores[kept]
        owner, words = owner[row], torch.cat([words[row], word[:, None]], 1)
        better = (word == PERIOD) & (totals / length > best_score[owner])
        winners = better.nonzero()[:, 0][best_of_each(totals[better], owner[better], 1)]
        best[owner[winners], :length], best_score[owner[winners]] = words[winners, 1:], totals[winners] / length
        going = (word != PERIOD) & (totals / length > best_score[owner])
        row, owner, words, totals = row[going], owner[going], words[going], totals[going]
        sentences, hidden, cell = wording.extend(sentences.rows(row), word[going]), hidden[row], cell[row]
    return best


def best_of_each(scores: Tensor, groups: Tensor, count: int) -> Tensor:
    """The indices of each group's highest finite scores, group by group."""
    order = scores.argsort(descending=True, stable=True)
    order = order[groups[order].argsort(stable=True)]
    rank = torch.arange(len(order), device=order.device) - torch.searchsorted(groups[order], groups[order])
    return order[(rank < count) & scores[order].isfinite()]
