"""Anatomy: which organ a sentence is about, conjunctions, and names normalized to FMA and RadLex."""
