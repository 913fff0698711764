"""The report generator trained on IU X-ray. This package's folder is a model folder in the Hub's format."""

from pathlib import Path

PATH = Path(__file__).parent
