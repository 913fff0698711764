"""The end of step two: the decoder samples drafts, and learns from those that agree best with similar studies' reports.

This is minimum Bayes risk reranking, done once in training so that drafting needs only one candidate.
"""

from dataclasses import dataclass, replace
from pathlib import Path

import torch
from torch import Tensor

from hf_models import RadspanModel
from hf_models.decoder import split_sentences
from hf_models.search import Search, rows, write_reports
from hf_models.wording import PAD, START, Decision, meets
from radspan.chest.training.agreement import Agreement
from radspan.chest.training.fitting import Schedule
from radspan.chest.training.writing import train_decoder

# The scores would reward nonsense made of common phrases, so each phrase that no training sentence has costs this.
ODD_PHRASE_COST = 0.15
# The share of studies that state extra findings, and the chance of each
EXTRA_STUDIES, EXTRA_SUBJECTS = 0.4, 0.12


@dataclass(kw_only=True)
class ConsensusSchedule(Schedule):
    rounds: int
    studies: int = 256
    samples: int = 12
    neighbours: int = 200
    temperature: float = 1.0
    min_p: float = 0.05
    word_cost: float = 0.01


def phrases(report: list[int]) -> set[tuple[int, ...]]:
    """The runs of four tokens within each sentence, counting its start."""
    padded = ([START] * 3 + sentence for sentence in split_sentences(report))
    return {phrase for words in padded for phrase in zip(*(words[start:] for start in range(4)), strict=False)}


class Consensus:
    """`nodes`, `probabilities`, the token ids in `reports` and the raw `references` have a row a training study."""

    def __init__(
        self,
        model: RadspanModel,
        nodes: Tensor,
        probabilities: Tensor,
        reports: list[list[int]],
        references: list[str],
        schedule: ConsensusSchedule,
    ):
        self.model, self.nodes, self.probabilities, self.schedule = model, nodes, probabilities, schedule
        self.agreement = Agreement(references, schedule.word_cost)
        self.known_phrases = {phrase for report in reports for phrase in phrases(report)}
        self.wording = model.decoder.wording
        self.decision = model.decide(probabilities)

    def train(self, work: Path, seed: int) -> None:
        # Studies with findings have more to learn from.
        weights = 1 + self.decision.stated.sum(1).clamp(max=3).float()
        for number in range(self.schedule.rounds):
            torch.manual_seed(seed + number)
            studies = weights.multinomial(min(self.schedule.studies, len(weights)))
            rate = self.schedule.learning_rate * (1 - number / self.schedule.rounds)
            schedule = replace(self.schedule, learning_rate=rate)
            train_decoder(self.model.decoder, self.nodes[studies], self.best(studies), schedule, work, seed + number)

    def best(self, studies: Tensor) -> list[list[int]]:
        samples, words = self.schedule.samples, self.model.config.words
        decision = self.with_extras(rows(self.decision, studies))
        candidates = []
        for some in torch.arange(len(studies)).repeat_interleave(samples).split(256):
            candidates += self.sample(self.nodes[studies[some]], rows(decision, some))
        distances = torch.cdist(self.probabilities[studies].sqrt(), self.probabilities.sqrt())
        neighbours = distances.argsort(1)[:, : self.schedule.neighbours].repeat_interleave(samples, 0)
        scores = self.agreement([" ".join(words[word] for word in ids) for ids in candidates], neighbours.numpy())
        scores -= [ODD_PHRASE_COST * len(phrases(ids) - self.known_phrases) for ids in candidates]
        return [candidates[row * samples + column] for row, column in enumerate(scores.reshape(-1, samples).argmax(1))]

    def with_extras(self, decision: Decision) -> Decision:
        """Some studies state a few more findings at random, or the decoder would forget how to word the rare ones."""
        wording, shape = self.wording, decision.stated.shape
        extras = (torch.rand(len(decision.stated), 1) < EXTRA_STUDIES) & (torch.rand(shape) < EXTRA_SUBJECTS)
        extras &= wording.sayable
        hedged = torch.where(extras, torch.rand(shape) < 0.5, decision.hedged)
        return Decision(
            decision.stated | extras, hedged, decision.suspected | meets(extras, wording.subject_findings.T)
        )

    def sample(self, nodes: Tensor, decision: Decision) -> list[list[int]]:
        decoder = self.model.decoder.eval()
        device = decoder.score.weight.device
        decision = Decision(*(part.to(device) for part in decision))
        search = Search(do_sample=True, temperature=self.schedule.temperature, min_p=self.schedule.min_p)
        reports = write_reports(decoder, nodes.to(device).float(), decision, search).tolist()
        return [[word for word in report if word != PAD] for report in reports]
