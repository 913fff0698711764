"""The same weights, run as the paper's code runs them: eager float32, one LSTM cell call a word."""

import torch
from torch.nn import functional as F

from hf_models.densenet import Transition
from hf_models.wording import PERIOD, START
from radspan.chest.radiographs import read_pixels

SENTENCES, WORDS, BATCH = 10, 30, 8


def pixels_of(model, studies):
    files = [file for study in studies for file in study.files]
    return torch.stack([read_pixels(file, model.config.image_size) for file in files])[:, None]


def densenet(model, pixels):
    """In torchvision's order and memory layout: the stem's ReLU and a transition's convolution come before pooling."""
    conv, norm, pool, relu, *layers = model.encoder.backbone.features
    maps = pool(relu(norm(conv(pixels))))
    for layer in layers:
        maps = F.avg_pool2d(layer(maps, pool=False), 2) if isinstance(layer, Transition) else layer(maps)
    return maps


def encode(model, studies):
    return model.encoder(densenet(model, pixels_of(model, studies)), torch.ones(len(studies), 2, dtype=torch.bool))


def decode(decoder, nodes, sentences=SENTENCES, words=WORDS, stop_at_period=True):
    """Always as many sentences, one after another. Returns every word's logits."""
    plan = decoder.begin(nodes, torch.zeros(len(nodes), len(decoder.config.subjects), dtype=torch.bool))
    wording, logits = decoder.wording, []
    for _ in range(sentences):
        plan, topic_logits = decoder.next_topic(plan)
        topic = 1 + topic_logits[:, 1:].argmax(1)  # the paper has no stop
        plan, vector = decoder.take_topic(plan, wording.topic_subjects[topic], wording.present[topic])
        word, state = torch.full((len(nodes),), START), [torch.zeros(len(nodes), decoder.config.word_size)] * 2
        for _ in range(words):
            inputs = torch.cat([decoder.word_embeddings(word), vector], 1)
            state = torch.lstm_cell(inputs, state, *decoder.word_lstm.all_weights[0])
            logits.append(decoder.word_output(state[0]))
            word = logits[-1].argmax(1)
            if stop_at_period and word[0] == PERIOD:
                break
    return torch.cat(logits)


def draft(model, study):
    return decode(model.decoder, encode(model, [study]).nodes)
