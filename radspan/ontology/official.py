"""What the statements of a RadLex or FMA release say about its terms."""

import re
from collections import defaultdict
from functools import cache
from pathlib import Path

import networkx as nx

from radspan.errors import InputError
from radspan.ontology.statements import statements
from spacy_components.core.ontology import Term

TERM_ID = re.compile(r"\b(RID|FMA)[_:]?(\d+)$", re.IGNORECASE)
RADLEX_ROOT = "RID1"
RADLEX_OBSOLETE = "RID15849"  # RadLex files retired terms under this class, and does not mark them as deprecated

# What RadLex, the FMA and BioPortal call each field.
PROPERTIES = {
    "name": ["preferred_name"],
    "label": ["label", "preferred_label"],
    "synonyms": ["synonym", "synonyms", "hasexactsynonym", "acronym"],
    "is_a": ["subclassof", "parents"],
    "part_of": ["part_of", "regional_part_of", "constitutional_part_of", "segment_of"],
    "has_part": [f"{has}{kind}part" for has in ("", "has_") for kind in ("", "regional_", "constitutional_")],
    "fma_number": ["fmaid"],
    "same_as": ["radlex_id", "externalrefid", "hasdbxref"],
    "obsolete": ["obsolete", "deprecated"],
}
FIELDS = {name: field for field, names in PROPERTIES.items() for name in names}


def read_official(path: Path) -> list[Term]:
    """The current terms of a RadLex or FMA release, with their English names."""
    facts: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for subject, name, value in statements(path):
        if not (value and (field := field_of(name)) and (term := term_id(subject))):
            continue
        if field == "has_part":
            facts[term_id(value)]["part_of"].append(term)
        else:
            facts[term][field].append(value)
    kinds = nx.DiGraph((term_id(parent), term) for term, known in facts.items() for parent in known["is_a"])
    kinds.add_node(RADLEX_OBSOLETE)
    dropped = {"", RADLEX_OBSOLETE} | nx.descendants(kinds, RADLEX_OBSOLETE)
    terms = [as_term(term, known) for term, known in facts.items() if term not in dropped and is_current(known)]
    if not terms:
        raise InputError(f"{path}: holds no RadLex or FMA term")
    return with_categories(terms, kinds)


@cache
def field_of(name: str) -> str | None:
    """`name` is a property's IRI, its XML tag or its label."""
    return FIELDS.get(re.split(r"[/#}]", name)[-1].lower().replace(" ", "_"))


def term_id(iri: str) -> str:
    """RID58 or FMA7197, or nothing for a class from elsewhere, such as owl:Thing."""
    match = TERM_ID.search(iri)
    return f"{match[1].upper()}{match[2]}" if match else ""


def is_current(known: dict[str, list[str]]) -> bool:
    return bool(known["name"] or known["label"]) and "true" not in map(str.lower, known["obsolete"])


def as_term(term: str, known: dict[str, list[str]]) -> Term:
    def others(iris: list[str]) -> list[str]:
        return sorted({*map(term_id, iris)} - {"", term})

    label = (known["name"] or known["label"])[0]
    synonyms = sorted({*known["synonyms"]} - {label})
    same = others([*known["same_as"], *(f"FMA{number}" for number in known["fma_number"])])
    fma, radlex = ([other for other in same if other.startswith(prefix)] for prefix in ("FMA", "RID"))
    return Term(term, label, synonyms, others(known["is_a"]), others(known["part_of"]), "", fma, radlex)


def with_categories(terms: list[Term], kinds: nx.DiGraph) -> list[Term]:
    """A RadLex term's category is the branch of the root that it descends from."""
    branches = [term for term in terms if RADLEX_ROOT in term.is_a]
    category = {member: top.label for top in branches for member in (top.id, *nx.descendants(kinds, top.id))}
    return [term._replace(category=category.get(term.id, "")) for term in terms]
