"""Labelled liver reports, in JSON lines, brat standoff or a spaCy DocBin."""

from radspan.liver.labels.files import read_labels, write_labels
from radspan.liver.labels.model import Labels

__all__ = ["Labels", "read_labels", "write_labels"]
