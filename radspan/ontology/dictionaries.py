"""Organ dictionaries from an ontology table (Yim et al., section 6.3), and the terms file that they make."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

import networkx as nx

from radspan.errors import InputError
from spacy_components.anatomy.graph import CONCEPTS
from spacy_components.core import kinds as K
from spacy_components.core.lexicon import read_terms, spell_out
from spacy_components.core.matcher import shipped_lexicon
from spacy_components.core.ontology import Term

NUMERALS = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"]
NUMERAL = re.compile(rf"\b({'|'.join(NUMERALS)})(?=[ab]?\b)")
PLAIN_KINDS = K.WORD + K.ORGAN + K.SIDE + K.OF + K.ARTICLE + K.VAGUE

Dictionaries = dict[str, dict[str, set[str]]]  # organ -> id of a part -> its phrases


def organ_dictionaries(terms: list[Term], organs: Iterable[str] = ()) -> Dictionaries:
    """The parts of each organ, to any depth. With no `organs`, those of the pipeline that are in the table."""
    by_id = {term.id: term for term in terms}
    by_label = {term.label.lower(): term.id for term in terms}
    kinds = nx.DiGraph((parent, term.id) for term in terms for parent in term.is_a)
    parts = nx.DiGraph((whole, term.id) for term in terms for whole in term.part_of)
    organ_words, wanted = read_terms("anatomy")["organ"], [organ.lower() for organ in organs]
    dictionaries = {}
    for organ in wanted or organ_words:
        if organ not in organ_words:
            raise InputError(f"no organ is called {organ!r}; the organs are {', '.join(organ_words)}")
        candidates = (*CONCEPTS.get(organ, ("", "", ""))[1:], by_label.get(organ))
        if root := next((term for term in candidates if term in by_id), None):
            # "Left lung" is a kind of lung, and the lobes are parts of that.
            members = {part for kind in {root} | below(kinds, root) for part in below(parts, kind)}
            mention = organ_mention(organ_words[organ])
            dictionaries[organ] = {part: variants(by_id[part], mention) for part in sorted(members)}
        elif wanted:
            raise InputError(f"the table has no term for {organ}")
    return dictionaries


def below(graph: nx.DiGraph, node: str) -> set[str]:
    return nx.descendants(graph, node) if node in graph else set()


def organ_mention(words: list[str]) -> re.Pattern[str]:
    """The organ at the end of a name, or the organ or its adjective at the start."""
    names = "|".join(re.escape(form) for word in words for form in spell_out(word))
    return re.compile(rf" of (?:the )?(?:{names})$|^(?:{names}) (?!of )")


def names_of(term: Term) -> set[str]:
    return {name.lower() for name in (term.label, *term.synonyms)}


def variants(term: Term, mention: re.Pattern[str]) -> set[str]:
    """Each name, also with numbers for roman numerals, and also without its organ: "right lobe", "segment 2"."""
    names = names_of(term)
    names |= {NUMERAL.sub(lambda numeral: str(NUMERALS.index(numeral[1]) + 1), name) for name in names}
    return names | {mention.sub("", name) for name in names}


def terms_file(terms: list[Term], dictionaries: Dictionaries) -> dict[str, dict[str, list[str]]]:
    """The phrases that are safe to add to the pipeline's one lexicon, which holds for every organ at once."""
    by_id = {term.id: term for term in terms}
    uses = Counter(phrase for parts in dictionaries.values() for phrases in parts.values() for phrase in phrases)
    owners = defaultdict(set)
    for term in terms:
        for name in names_of(term):
            for form in (name, name.rpartition(" of ")[0], name.partition(" ")[2]):
                owners[form].add(term.id)
    places = {}
    for organ, parts in dictionaries.items():
        for part, phrases in parts.items():
            term = by_id[part]
            # A phrase must point to this part alone. "Anterior surface" does not, nor a lone word such as "axis".
            clear = {p for p in phrases if " " in p and uses[p] == 1 and (p in names_of(term) or owners[p] <= {part})}
            if new := sorted(filter(is_new, clear)):
                places[place_value(term, organ)] = new
    return {"place": places}


def is_new(phrase: str) -> bool:
    """One phrase is one term, so it must not swallow a word that the grammar needs, such as "segment" or "vein"."""
    kinds = shipped_lexicon().match(phrase).kinds
    return K.WORD in kinds and not kinds.strip(PLAIN_KINDS)


def place_value(term: Term, organ: str) -> str:
    """A concept that the pipeline knows keeps its name, and so its place in the part-of graph."""
    known = (name for name, concept in CONCEPTS.items() if term.id in (concept.fma, concept.radlex))
    fma, radlex = ([term.id], term.radlex) if term.id.startswith("FMA") else (term.fma, [term.id])
    return next(known, " | ".join((term.label.lower(), organ, *(ids[0] if ids else "" for ids in (fma, radlex)))))
