"""Measures of how well each part works."""
