"""Results out: as tables, JSON lines and FHIR."""
