"""Chest radiograph reports: finding labels, RadLex concepts and the knowledge graph."""
