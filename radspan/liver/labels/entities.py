"""Between a brat entity and a template's attributes: the words give the value, unless the entity's note does."""

import re
from collections.abc import Sequence
from itertools import groupby

from spacy.tokens import Doc

from radspan.errors import InputError
from radspan.liver.labels.model import COUNT
from radspan.liver.labels.standoff import Entity
from spacy_components.anatomy.graph import CONCEPTS, wholes
from spacy_components.anatomy.normalizer import PLACES
from spacy_components.core import kinds as K
from spacy_components.core.lexicon import read_terms
from spacy_components.core.matcher import TERMS
from spacy_components.sizes import parse_sizes
from spacy_components.tumors.malignancy import read_evidence
from spacy_components.tumors.templates.types import ENTITY_TYPES, Attribute

HEAD, COREFERENCE, PARTICULARIZATION = "TumorReference", "Coreference", "Particularization"
NON_LIVER, UNATTACHED, NOTE_MARK = "NonLiver", "Unattached", "="
# The paper's attributes of evidence, each with its class and the value that stands in when the words don't give it
EVIDENCE_FLAGS = {
    "isCancer": ("malignant", "cancer"),
    "isBenign": ("benign", "benign"),
    "inDeterminate": ("indeterminate", "indeterminate"),
}
_DETAILS = {"Measurement": "Measures", "TumorhoodEvidence": "Certainty", "Viability": "Certainty"}
_DETAIL_VALUES = {"Measures": ("part", "past"), "Certainty": ("stated", "favored", "possible", "doubtful")}
_KINDS = {
    "TumorhoodEvidence": K.DIAGNOSIS + K.READING + K.CATEGORY,
    "Treatment": K.TREATMENT,
    "Viability": K.VIABILITY + K.ENHANCEMENT,
    "Extent": K.EXTENT,
    "Trait": K.TRAIT + K.CHANGE + K.RANK,
}
_EVIDENCE_TERMS = ("lesion", "diagnosis", "reading", "category")
_NUMBER = r"\d+(?:\.\d+)?"
_SIZE_NOTE = re.compile(rf"(?:(less|least|more|most) )?({_NUMBER}(?: x {_NUMBER})*) mm")
_COUNT_NOTE = re.compile(rf"({COUNT})(?: (.+))?")

Value = tuple[str, str, tuple[float, ...]]  # an attribute's value, detail and mm


def as_attributes(entity: Entity, relation: str, doc: Doc) -> list[Attribute]:
    is_noted = entity.note.startswith(NOTE_MARK)
    values = _noted(relation, entity.note[1:].strip()) if is_noted else _worded(entity, relation, doc)
    if entity.type == "TumorhoodEvidence" and (values or not is_noted):
        values = _as_flagged(entity, values)
    if not values and (is_noted or entity.type != "Anatomy"):  # the liver as a whole is no place within it
        raise InputError(f"{entity.id}: cannot read this {entity.type}; give its value in a note that starts with =")
    attributes = []
    for value, detail, mm in values:
        if entity.type in _DETAILS:
            name = _DETAILS[entity.type]
            detail = entity.attributes.get(name) or _usual_detail(relation, value)
            if detail and detail not in _DETAIL_VALUES[name]:
                raise InputError(f"{entity.id}: {name} is one of {', '.join(_DETAIL_VALUES[name])}")
        attributes.append(Attribute(relation, entity.start, entity.end, value, detail, mm))
    return attributes


def as_entity(attributes: Sequence[Attribute], doc: Doc) -> Entity:
    """One attribute, or all the places of one phrase."""
    relation, start, end, value, detail, mm = attributes[0]
    entity = Entity(ENTITY_TYPES[relation], start, end)
    if entity.type in _DETAILS and detail != _usual_detail(relation, value):
        entity.attributes[_DETAILS[entity.type]] = detail
    if entity.type == "TumorhoodEvidence":
        entity.attributes |= {flag: "" for flag, (name, _) in EVIDENCE_FLAGS.items() if name == _class_of([value])}
    wanted = _note(entity.type, [attribute[3:] for attribute in attributes])
    if wanted != _note(entity.type, _worded(entity, relation, doc)):
        entity.note = f"{NOTE_MARK} {wanted}"
    return entity


def _usual_detail(relation: str, value: str) -> str:
    return "stated" if relation == "hasTumEvid" or value == "viable" else ""


def _class_of(values: list[str]) -> str:
    return read_evidence([Attribute("hasTumEvid", 0, 0, value, "stated") for value in values]).malignancy


def _as_flagged(entity: Entity, values: list[Value]) -> list[Value]:
    """The labelled class wins over the words."""
    flagged = [EVIDENCE_FLAGS[flag] for flag in entity.attributes if flag in EVIDENCE_FLAGS]
    if len(flagged) > 1:
        flagged = [EVIDENCE_FLAGS["inDeterminate"]]
    is_overruled = flagged and flagged[0][0] != _class_of([value for value, _, _ in values])
    return [(flagged[0][1], "", ())] if is_overruled else values


def _worded(entity: Entity, relation: str, doc: Doc) -> list[Value]:
    terms = TERMS.get(doc)
    first, stop = terms.between(entity.start, entity.end)
    if entity.type == "Negation":
        return [("", "", ())]
    if entity.type == "Anatomy":
        return _places(entity, relation, doc)
    if entity.type == "Measurement":  # read on, for the unit of "8 and 14 mm"; a range gives its upper end
        sizes = [size for size in parse_sizes(terms, terms.kinds, first, stop + 12) if size.first < stop]
        return [(size.bound, "", size.mm) for size in sorted(sizes, key=lambda size: max(size.mm))[-1:]]
    found = [(terms.kinds[index], terms.words[index], terms.values[index]) for index in range(first, stop)]
    if entity.type == "TumorCount":
        return _count(found)
    if entity.type == "Name":
        return [(value, "", ()) for _, _, value in found[-1:]]
    return [
        ("not enhancing" if value == "none" else value, "", ())
        for kind, _, value in found
        if kind in _KINDS[entity.type] or value == "tumor" and relation == "hasTumEvid"
    ]


def _places(entity: Entity, relation: str, doc: Doc) -> list[Value]:
    """A label outranks the organ scope: a segment or lobe that is not marked NonLiver is the liver's."""
    places = [place for place in PLACES.get(doc) if place.start < entity.end and entity.start < place.end]
    if relation == "refersTo" or NON_LIVER in entity.attributes:
        return [(places[0].name if places else "", "", ())]
    names = [(re.sub(f"( of {place.organ})?$", " of liver", place.name, count=1), place) for place in places]
    names = [(name if name in CONCEPTS else place.name, place) for name, place in names]
    return [(name, str(place.group), ()) for name, place in names if "liver" in wholes(name)[1:]]


def _count(found: list[tuple[str, str, str]]) -> list[Value]:
    numbers = [int(value) for kind, _, value in found if kind == K.NUMBER and value.isdecimal() and int(value)]
    bounds = {value for kind, _, value in found if kind == K.BOUND}
    if not numbers:
        quantities: list[Value] = [
            (value, word * value.endswith("+"), ()) for kind, word, value in found if kind == K.QUANTITY
        ]
        return quantities[-1:]
    if bounds & {"least", "more"}:
        return [(f"{numbers[0] + ('more' in bounds)}+", "", ())]
    return [("-".join(map(str, sorted({min(numbers), max(numbers)}))), "", ())]


def _note(kind: str, values: Sequence[Value]) -> str:
    if kind == "Anatomy":
        return "; ".join(" / ".join(place[0] for place in group) for _, group in groupby(values, lambda v: v[1]))
    if kind == "Measurement":
        return "; ".join(f"{bound} {' x '.join(f'{side:g}' for side in mm)} mm".strip() for bound, _, mm in values)
    return "; ".join(f"{value} {detail}".strip() if kind == "TumorCount" else value for value, detail, _ in values)


def _noted(relation: str, note: str) -> list[Value]:
    if relation == "locatedIn":
        places = [(name.strip(), str(n)) for n, group in enumerate(note.split(";")) for name in group.split("/")]
        return [(*place, ()) for place in places] if all(name in CONCEPTS for name, _ in places) else []
    if relation == "hasTumEvid" and not any(note in read_terms("tumors")[kind] for kind in _EVIDENCE_TERMS):
        return []
    if relation.endswith("Measurement"):
        size = _SIZE_NOTE.fullmatch(note)
        return [(size[1] or "", "", tuple(map(float, size[2].split(" x "))))] if size else []
    if relation == "hasCount":
        count = _COUNT_NOTE.fullmatch(note)
        return [(count[1], count[2] or "", ())] if count else []
    return [(note, "", ())]
