"""The stated limits on a report."""

from .errors import LimitError

LONGEST_REPORT = 100_000
MOST_MENTIONS = 200


def within_limit(text: str) -> str:
    if len(text) > LONGEST_REPORT:
        raise LimitError(f"The report has {len(text):,} characters; the limit is {LONGEST_REPORT:,}.")
    return text
