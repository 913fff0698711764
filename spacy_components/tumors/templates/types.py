"""Templates as in Tables 1 to 3 of Yim et al.: a head, and the entities related to it."""

from typing import NamedTuple

# Each relation, with the entity type at its far end. The first seven are the paper's.
ENTITY_TYPES = {
    "hasMeasurement": "Measurement",
    "hadMeasurement": "Measurement",
    "hasCount": "TumorCount",
    "hasTumEvid": "TumorhoodEvidence",
    "isNegated": "Negation",
    "locatedIn": "Anatomy",
    "refersTo": "Anatomy",
    "hasName": "Name",
    "hasTreatment": "Treatment",
    "hasViability": "Viability",
    "hasExtent": "Extent",
    "hasTrait": "Trait",
}


class Attribute(NamedTuple):
    """One related entity. What `value` and `detail` hold for each relation is in docs/components/templates.md."""

    relation: str
    start: int
    end: int
    value: str = ""
    detail: str = ""
    mm: tuple[float, ...] = ()


class Template(NamedTuple):
    """`kind` is "tumor", "negation", "anatomy" (an organ's size), or "evidence" or "measurement" of no named lesion."""

    start: int
    end: int
    attributes: tuple[Attribute, ...] = ()
    kind: str = "tumor"

    @property
    def evidence(self) -> list[Attribute]:
        """Descriptions such as "hypodense" and "enhancing" only help to match mentions, and are left out."""
        return [
            a for a in self.attributes if a.relation != "hasTrait" and a.value not in ("enhancing", "not enhancing")
        ]
