"""spaCy components for radiology report text. Imports spaCy, never torch."""
