"""Liver cancer stages from tumor facts and clinical inputs. Pure functions, with no spaCy."""

from .assign import Staging, stage
from .child_pugh import child_pugh_classes
from .explain import reasons
from .inputs import Clinical, Spread, Tumor
from .systems import SYSTEMS

__all__ = ["SYSTEMS", "Clinical", "Spread", "Staging", "Tumor", "child_pugh_classes", "reasons", "stage"]
