"""Chest X-rays: corpora, training, drafting and experiments."""
