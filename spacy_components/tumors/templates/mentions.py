"""Which noun phrases mean a liver lesion that is present: a few certain rules, then a linear SVM."""

from collections.abc import Iterator
from typing import NamedTuple

from spacy.tokens import Doc

from ...anatomy.normalizer import PLACES, Place
from ...anatomy.organs import LIVER, ORGANS, OrganScope
from ...assertion import CUES
from ...core import kinds as K
from ...core.kinds import grammar
from ...core.lexicon import is_plural
from ...core.matcher import TERMS
from ...sections import STATING
from ...sentences import BOUNDS, SENTENCES, Sentence
from .phrases import TUMOR_NOUNS, Parse, Phrase, parse_sentence, phrase_at

_MAY_MATTER = grammar("[LESION VAGUE SITE DIAGNOSIS RANK UNIT CATEGORY READING VIABILITY ENHANCEMENT SEGMENT PLACE LOBE TREATMENT NUMBER EXTENT SUBCENTIMETER]")
_PLACED_AFTER = grammar("[^NEAR INVASION SEMICOLON LESION DIAGNOSIS BUT ORGAN PLACE]{0,16}? (?:[IN OF TO OPEN] [ARTICLE WORD SIDE OF LOBE TRAIT QUANTITY]{0,7} ([ORGAN PLACE]))")
_ALSO = grammar("[ORGAN PLACE]* [WORD LOBE]? [COMMA AND]{1,2} [IN ARTICLE SIDE QUANTITY]{0,3} ([ORGAN PLACE])")
_LIST_ENTRY = grammar("(?:^ | SEMICOLON | COLON) [^MEASURE LESION DIAGNOSIS SITE SEMICOLON]{0,14}? (MEASURE)")
_HEADS = TUMOR_NOUNS + K.RANK + K.NUMBER + K.MEASURE + K.QUANTITY + K.ENHANCEMENT


class Passage(NamedTuple):
    """A sentence that may be about the liver, parsed, with its share of the assertion cues."""

    number: int
    sentence: Sentence
    scope: OrganScope
    parse: Parse
    cues: dict[str, list[int | None]]

    def cue(self, status: str, index: int) -> int | None:
        """The term, counted from the sentence's start, that gives a term a status."""
        cue = self.cues[status][self.parse.offset + index]
        return None if cue is None else max(cue - self.parse.offset, 0)

    def has(self, status: str, index: int) -> bool:
        return self.cues[status][self.parse.offset + index] is not None


def liver_passages(doc: Doc) -> Iterator[Passage]:
    terms, bounds, cues, places = TERMS.get(doc), BOUNDS.get(doc), CUES.get(doc), PLACES.get(doc)
    at = 0
    for number, (sentence, scope) in enumerate(zip(SENTENCES.get(doc), ORGANS.get(doc), strict=True)):
        first, stop = bounds[number], bounds[number + 1]
        if scope.organ != LIVER or sentence.section not in STATING or not _MAY_MATTER.search(terms.kinds, first, stop):
            continue
        own: list[Place] = []
        while at < len(places) and places[at].start < sentence.end:
            if places[at].start >= sentence.start:
                own.append(places[at])
            at += 1
        parse = parse_sentence(terms, first, stop, own)
        _add_list_entries(parse)
        yield Passage(number, sentence, scope, parse, cues)


def _add_list_entries(parse: Parse) -> None:
    """An entry with no noun, such as "Segment 5: 2.1 cm", has its size for a head."""
    if parse.sizes and K.PLACE in parse.shape:
        for entry in _LIST_ENTRY.finditer(parse.shape):
            head = entry.start(1)
            if not any(p.first <= head < p.head and parse.shape[p.head] in TUMOR_NOUNS for p in parse.phrases):
                parse.phrases.append(phrase_at(parse, head))
        parse.phrases.sort(key=lambda phrase: phrase.head)


def own_organs(parse: Parse, phrase: Phrase) -> set[str]:
    """The organs that a phrase itself names, before its head ("renal cyst") or after it ("cysts in the liver")."""
    shape, places = parse.shape, parse.places
    found = [index for index in places if phrase.first <= index < phrase.head]
    if not found and (after := _PLACED_AFTER.match(shape, phrase.head + 1)):
        while after and len(found) < 6:
            found.append(after.start(1))
            after = _ALSO.match(shape, after.end())
    return {place.organ for index in found for place in places.get(index, ()) if not place.organ.endswith("vein")}


def is_denied(passage: Passage, phrase: Phrase) -> bool:
    """ "No recurrence at the ablation site" denies the recurrence, and takes the site for granted."""
    cue = passage.cue("negated", phrase.head)
    if cue is None:
        return False
    terms = passage.parse.terms
    if cue > phrase.head:
        return not phrase.is_oblique
    taken_for_granted = terms.values[phrase.first] in ("definite", "one", "many") or terms.words[phrase.governor] == "either"
    taken_for_granted |= phrase.is_oblique and K.TREATMENT in passage.parse.shape[phrase.first : phrase.head]
    return not (taken_for_granted and phrase.first > cue + 1 or phrase.head in passage.parse.names)


def candidates(passages: list[Passage]) -> Iterator[tuple[Phrase, Passage, list[str]]]:
    """Each phrase that no rule settles, with its features. Settled ones get their role here.

    The caller sets a candidate's role before taking the next, whose features look back at it.
    """
    last: tuple[Passage, Phrase] | None = None
    for passage in passages:
        parse = passage.parse
        for phrase in parse.phrases:
            kind = parse.shape[phrase.head]
            if kind not in _HEADS or kind == K.NUMBER and not _is_small_count(parse, phrase.head):
                continue
            organs = own_organs(parse, phrase)
            if is_denied(passage, phrase):
                phrase.role = "denied"
            elif organs and LIVER not in organs:
                phrase.role = "elsewhere"
            elif kind != K.ENHANCEMENT or parse.sizes and K.PLACE in parse.shape and parse.terms.words[phrase.head].endswith("ment"):
                yield phrase, passage, _features(passage, phrase, bool(organs), last)
                if phrase.role == "tumor":
                    last = passage, phrase


def _is_small_count(parse: Parse, index: int) -> bool:
    word = parse.terms.words[index]
    return word.isalpha() or len(word) == 1 and parse.shape[index + 1 : index + 2] in (K.IN, K.OF, K.BE)


def _features(passage: Passage, phrase: Phrase, in_liver: bool, last: tuple[Passage, Phrase] | None) -> list[str]:
    parse, head, first = passage.parse, phrase.head, phrase.first
    shape, words, values = f"{parse.shape}{K.STOP}{K.STOP}", [*parse.terms.words, "", ""], parse.terms.values
    names = K.NAMES
    kind, word = names[shape[head]], words[head] if shape[head] not in K.MEASURE + K.NUMBER else names[shape[head]]
    before = names[shape[phrase.governor]] if first else "start"
    determiner = values[first] if shape[first] in K.ARTICLE + K.PRONOUN else "bare"
    if last is None:
        earlier = "none"
    elif last[0] is passage:
        earlier = "in sentence"
    elif last[0].sentence.section != passage.sentence.section:
        earlier = "other section"
    else:
        earlier = "just before" if passage.number - last[0].number <= 2 and passage.sentence.opens in ("", "line") else "before"
    after = shape[head + 1 : head + 12].split(K.LESION)[0]
    others = any(organ != LIVER for organ in passage.scope.named)
    placed = K.PLACE in shape[first:head] or K.PLACE in after
    features = [
        f"before={before}", f"determiner={determiner}", f"earlier={earlier}", f"next={names[shape[head + 1]]}",
        f"before={before}&{determiner}", f"before={before}&earlier={earlier}", f"placed={placed}&earlier={earlier}",
        f"scope={passage.scope.source}&own={in_liver}&others={others}", f"plural={is_plural(words[head])}",
        f"section={passage.sentence.section}&earlier={earlier}", f"opens={passage.sentence.opens}&{not first or before == 'bullet'}",
        f"next two={names[shape[head + 1]]} {names[shape[head + 2]]}", f"sized={K.MEASURE in shape[first:head] or K.MEASURE in after}",
        f"governor={words[phrase.governor] if first else ''}", f"next word={words[head + 1] if shape[head + 1] != K.MEASURE else ''}",
        *(f"has={names[code]}" for code in set(shape[first:head])),
        *(f"modifier={words[i]}" for i in range(first, head) if shape[i] not in K.MEASURE + K.PLACE),
        *(f"status={status}" for status in passage.cues if passage.has(status, head)),
    ]  # fmt: skip
    if head in parse.names:
        features.append("named")
    if K.FAVOR in shape[:first] and earlier == "in sentence" and last and K.FAVOR in shape[last[1].head : first]:
        features.append("after a favored reading")
    if last and earlier in ("in sentence", "just before"):
        lead, lead_parse = last[1], last[0].parse
        features.append(f"lead treated={K.TREATMENT in lead_parse.shape}&{earlier}&{determiner}")
        features.append(f"lead plural={is_plural(lead_parse.terms.words[lead.head])}&{earlier}")
    if earlier != "in sentence" and any(other.role in ("denied", "elsewhere") for other in parse.phrases if other.head < head):
        features.append("after another subject")
    value = values[head] if shape[head] in TUMOR_NOUNS + K.RANK else ""
    own = [f"word={word}", f"value={value}", f"{word}&{determiner}", f"{word}&before={before}", f"{value}&earlier={earlier}"]
    return ["bias", kind, *own, *features, *(f"{kind}:{feature}" for feature in features)]
