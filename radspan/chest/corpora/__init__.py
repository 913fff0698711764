"""Corpora of chest radiographs with their reports, as `datasets` objects."""

from radspan.chest.corpora.cleaning import clean_sentences
from radspan.chest.corpora.loading import load_corpus

__all__ = ["clean_sentences", "load_corpus"]
