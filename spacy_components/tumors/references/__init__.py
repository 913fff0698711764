"""Reference resolution: which templates mean the same lesion, and which are sets of others."""
