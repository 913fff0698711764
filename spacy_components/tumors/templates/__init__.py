"""Tumor templates: each mention of a liver lesion, with what the report says of it."""
