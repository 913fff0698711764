"""Whether the patient has been treated for HCC before, although no treated lesion may be left to see."""

from bisect import bisect_right

from spacy.tokens import Doc

from ...assertion import CUES
from ...core import kinds as K
from ...core.kinds import grammar
from ...core.lexicon import Offsets, Terms
from ...core.matcher import TERMS
from ...sentences import BOUNDS, SENTENCES
from ..templates.entities import is_done

_CANDIDATE = grammar("[TREATMENT HISTORY VIABILITY]")


def earlier_treatments(doc: Doc) -> tuple[Offsets, ...]:
    """As in "status post hepatectomy for HCC", "HCC after TACE" and "recurrent HCC"."""
    terms, bounds, cues, found = TERMS.get(doc), BOUNDS.get(doc), CUES.get(doc), []
    sentences = SENTENCES.get(doc)
    for match in _CANDIDATE.finditer(terms.kinds):
        index = match.start()
        number = bisect_right(bounds, index) - 1
        first, stop = bounds[number], bounds[number + 1]
        is_affirmed = "negated" not in cues[index] and "hypothetical" not in cues[index]
        is_aside = sentences[number].section in ("recommendation", "legend")
        if "hcc" in terms.values[first:stop] and is_affirmed and not is_aside and _is_past(terms, first, index):
            found.append(terms.at(index))
    return tuple(found)


def _is_past(terms: Terms, first: int, index: int) -> bool:
    word, value = terms.words[index], terms.values[index]
    if terms.kinds[index] == K.VIABILITY:
        return word == "recurrent" and "hcc" in terms.values[index + 1 : index + 3]
    if value == "treated" or word == "resected" or word.startswith("post"):
        return "be" not in terms.words[max(index - 2, 0) : index]  # "can be ablated"
    is_treatment = value in ("procedure", "surgery") or word.endswith(" for") and not word.startswith("referred")
    return is_treatment and is_done(terms.words[first:index])
