"""Liver reports: result records, labelled corpora, training and experiments."""
