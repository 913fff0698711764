"""Following each lesion across a patient's reports."""

from .timeline import COLUMNS, follow, timelines

__all__ = ["COLUMNS", "follow", "timelines"]
