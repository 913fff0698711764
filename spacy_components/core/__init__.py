"""What every step builds on: the lexicon, the one pass that matches it, and results stored on the Doc."""

LIVER_FILES = ("grammar", "headers", "assertion", "anatomy", "tumors")  # in terms/
