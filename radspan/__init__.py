"""Liver cancer staging from radiology reports, and chest X-ray report drafting."""

__version__ = "0.1.0"
