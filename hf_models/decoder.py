"""The two-level LSTM: one step of the topic LSTM for each sentence, and one of the word LSTM for each word."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F
from torch.nn.utils.rnn import PackedSequence, pack_sequence, pad_sequence

from .configuration_radspan import RadspanConfig
from .wording import PAD, PERIOD, START, STOP, Glossary, Wording

IGNORED = -100


class Plan(NamedTuple):
    """The topic LSTM's state, one study a row."""

    values: Tensor
    keys: Tensor
    stated: Tensor
    covered: Tensor
    previous: Tensor
    hidden: Tensor
    cell: Tensor
    context: Tensor


class ReportDecoder(nn.Module):
    def __init__(self, config: RadspanConfig, channels: int):
        super().__init__()
        self.config = config
        context, topic, embedding = 2 * config.context_size, config.topic_size, config.embedding_size
        subjects = len(config.subjects)
        self.values = nn.Sequential(nn.LayerNorm(channels, bias=False), nn.Linear(channels, config.context_size))
        self.keys = nn.Linear(config.context_size, config.attention_size, bias=False)
        self.query = nn.Linear(topic, config.attention_size, bias=False)
        self.score = nn.Linear(config.attention_size, 1, bias=False)
        self.first_state = nn.Linear(context, 2 * topic)
        # What a subject means when it is present, called normal, still owed, or already covered.
        self.subject_embeddings = nn.Parameter(torch.randn(subjects, 4, topic) / 2)
        self.topic_lstm = nn.LSTMCell(context + topic, topic)
        self.topic_output = nn.Linear(topic, len(config.topics))
        self.sentence_input = nn.Linear(topic + context, topic)
        self.word_embeddings = nn.Embedding(len(config.words), embedding)
        self.word_lstm = nn.LSTM(embedding + topic, config.word_size)
        self.word_output = nn.Linear(config.word_size, len(config.words))
        self.dropout = nn.Dropout(config.decoder_dropout)
        self.glossary = Glossary(config.subjects)
        self.tables: dict[torch.device, Wording] = {}
        self.topic_numbers = {name: number for number, name in enumerate(config.topics)}

    @property
    def wording(self) -> Wording:
        device = self.score.weight.device
        if device not in self.tables:
            self.tables[device] = Wording(self.config, device)
        return self.tables[device]

    def begin(self, nodes: Tensor, stated: Tensor) -> Plan:
        values = self.dropout(self.values(nodes))
        context = values[:, :, 0].flatten(1)
        hidden, cell = self.first_state(context).tanh().chunk(2, 1)
        covered, previous = torch.zeros_like(stated), torch.zeros_like(hidden)
        return Plan(values, self.keys(values), stated, covered, previous, hidden, cell, context)

    def next_topic(self, plan: Plan) -> tuple[Plan, Tensor]:
        """Attend to each view's nodes, and score the topics. Topic 0 is the learned stop."""
        weights = self.score((plan.keys + self.query(plan.hidden)[:, None, None]).tanh()).softmax(2)
        context = (weights * plan.values).sum(2).flatten(1)
        progress = self.meaning(plan.stated & ~plan.covered, 2) + self.meaning(plan.covered, 3) + plan.previous
        hidden, cell = self.topic_lstm(torch.cat([context, progress], 1), (plan.hidden, plan.cell))
        return plan._replace(hidden=hidden, cell=cell, context=context), self.topic_output(self.dropout(hidden))

    def take_topic(self, plan: Plan, subjects: Tensor, present: Tensor) -> tuple[Plan, Tensor]:
        """Returns the vector from which the word LSTM writes this topic's sentence."""
        topic = self.meaning(subjects & present[:, None], 0) + self.meaning(subjects & ~present[:, None], 1)
        sentence = topic + self.sentence_input(self.dropout(torch.cat([plan.hidden, plan.context], 1)))
        return plan._replace(covered=plan.covered | subjects, previous=topic), sentence

    def meaning(self, subjects: Tensor, role: int) -> Tensor:
        return subjects.to(self.subject_embeddings.dtype) @ self.subject_embeddings[:, role]

    def forward(self, nodes: Tensor, labels: Tensor) -> dict[str, Tensor]:
        """The loss of reports given as token ids, per word and topic, with teacher forcing."""
        reports = [split_sentences(report) for report in labels.tolist()]
        topics, subjects, present = (part.to(nodes.device) for part in self.read_topics(reports))
        plan = self.begin(nodes, (subjects & present[..., None]).any(1))
        topic_logits, vectors = [], []
        for step in range(topics.shape[1]):
            plan, logits = self.next_topic(plan)
            plan, vector = self.take_topic(plan, subjects[:, step], present[:, step])
            topic_logits.append(logits)
            vectors.append(vector)
        loss = F.cross_entropy(torch.stack(topic_logits, 2), topics, reduction="sum")
        written = torch.tensor([[step < len(report) for step in range(len(vectors))] for report in reports])
        sentences = [sentence for report in reports for sentence in report]
        if sentences:
            loss = loss + self.word_loss(sentences, torch.stack(vectors, 1)[written])
        return {"loss": loss / (sum(map(len, sentences)) + (topics != IGNORED).sum())}

    def read_topics(self, reports: list[list[list[int]]]) -> tuple[Tensor, Tensor, Tensor]:
        """For each sentence and then the stop: the topic's number, its subjects, and whether they are present."""
        words, known = self.config.words, self.config.subjects
        numbers, subjects, present = [], [], []
        for report in reports:
            topics = [self.glossary.topic_of(words[word] for word in sentence) for sentence in report] + [STOP]
            numbers.append(torch.tensor([self.topic_numbers.get(topic, IGNORED) for topic in topics]))
            subjects.append(torch.tensor([[name in named for name in known] for named in map(str.split, topics)]))
            present.append(torch.tensor([topic.startswith("present:") for topic in topics]))
        return pad_sequence(numbers, True, IGNORED), pad_sequence(subjects, True), pad_sequence(present, True)

    def word_loss(self, sentences: list[list[int]], vectors: Tensor) -> Tensor:
        """All sentences of the batch go through the word LSTM in one call."""
        steps = [
            torch.tensor([[START, *words[:-1]], words, [row] * len(words)]).T for row, words in enumerate(sentences)
        ]
        packed = pack_sequence(steps, enforce_sorted=False)
        before, after, row = packed.data.to(vectors.device).T
        inputs = torch.cat([self.dropout(self.word_embeddings(before)), vectors[row]], 1)
        states, _ = self.word_lstm(PackedSequence(inputs, packed.batch_sizes))
        return F.cross_entropy(self.word_output(self.dropout(states.data)), after, reduction="sum")

    def sentence_gates(self, vectors: Tensor) -> Tensor:
        """The part of the word LSTM's gates that is the same for every word of a sentence."""
        _, _, input_bias, hidden_bias = weights = self.word_lstm.all_weights[0]
        return F.linear(vectors, weights[0][:, self.config.embedding_size :], input_bias + hidden_bias)

    def next_word(self, word: Tensor, gates: Tensor, hidden: Tensor, cell: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """One step of `word_lstm`: the next word's logits and the new state."""
        from_input, from_hidden, _, _ = self.word_lstm.all_weights[0]
        gates = gates.addmm(self.word_embeddings(word), from_input[:, : self.config.embedding_size].T)
        take, keep, new, show = gates.addmm(hidden, from_hidden.T).chunk(4, 1)
        cell = keep.sigmoid() * cell + take.sigmoid() * new.tanh()
        hidden = show.sigmoid() * cell.tanh()
        return self.word_output(hidden), hidden, cell


def split_sentences(ids: list[int]) -> list[list[int]]:
    sentences: list[list[int]] = [[]]
    for word in ids:
        if word not in (PAD, IGNORED):
            sentences[-1].append(word)
        if word == PERIOD:
            sentences.append([])
    return [sentence for sentence in sentences if sentence]
