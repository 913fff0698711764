"""What the mention classifier knows of a noun phrase."""

from ....anatomy.organs import LIVER
from ....core import kinds as K
from ....core.kinds import any_of, grammar
from ....core.lexicon import is_plural
from ....core.linear import Feature
from ..passages import Passage
from ..phrases import Phrase

_AT_A_TREATED_EDGE = grammar("[^LESION DIAGNOSIS]{1,20}? [TREATMENT SITE]")  # "at the edge of the ablation zone"
_ANATOMY = grammar(".* ([ORGAN PLACE STRUCTURE VEIN])")  # the last one
_VARYING = any_of("MEASURE PLACE NUMBER")  # their values would not carry over to another report
Last = tuple[Passage, Phrase] | None  # the latest phrase that was a mention

_NOUN_CLASSES = {K.LESION: "lesion", K.VAGUE: "vague", K.SITE: "site", K.DIAGNOSIS: "diagnosis", K.MEASURE: "size"}
_NOUN_CLASSES |= dict.fromkeys(K.WORD + K.POINTER + K.ENHANCEMENT + K.CATEGORY, "vague") | dict.fromkeys(
    K.RANK + K.NUMBER + K.QUANTITY, "stand-in"
)
_LINKS = dict.fromkeys(K.FAVOR + K.HEDGE + K.OR + K.QUERY + K.ARROW, "reading")
_LINKS |= dict.fromkeys(K.BULLET + K.THERE + K.SEMICOLON + K.BUT, "start")
_LINKS |= dict.fromkeys(K.IN + K.NEAR + K.TO + K.FROM + K.PREPOSITION + K.TIMES + K.INVASION, "oblique")


def mention_features(passage: Passage, phrase: Phrase, names_liver: bool, last: Last, is_clear: bool) -> list[Feature]:
    parse, head, first = passage.parse, phrase.head, phrase.first
    shape, words, values = parse.shape + K.STOP, parse.words, parse.values
    noun = _NOUN_CLASSES[shape[head]]
    link = _LINKS.get(phrase.governor) or K.NAMES[phrase.governor] if first else "start"
    determiner = values[first] if shape[first] in (K.ARTICLE, K.PRONOUN) else "bare"
    earlier = _earlier(passage, last)
    inside, after = shape[first:head], shape[head + 1 : head + 14].partition(K.LESION)[0].partition(K.DIAGNOSIS)[0]
    is_sized, is_placed = K.MEASURE in inside or K.MEASURE in after, K.PLACE in inside or K.PLACE in after
    is_second, has_verb = earlier == "in sentence", K.BE in shape or K.VERB in shape
    scope, is_anchored, is_first = passage.scope, names_liver or is_placed, last is None
    _, _, section, opens = passage.sentence
    features: list[Feature] = [
        ("link", noun, link, is_second),
        ("noun determiner earlier", noun, determiner, earlier),
        ("sized placed", noun, is_sized, is_placed, is_second),
        ("own", noun, names_liver, is_second),
        ("next", noun, K.NAMES[shape[head + 1]]),
        ("noun section earlier opens", noun, section, earlier, opens),
        ("plural", noun, is_plural(words[head]), determiner),
        ("link link determiner", link, determiner),
        ("scope", scope.source, is_first, is_anchored, determiner == "definite"),
        ("organ before", _organ_before(parse.shape, values, first), is_anchored),
        ("others", scope.named.count(LIVER) < len(scope.named), is_anchored),
        ("clear", is_clear, is_anchored),
        ("word", words[head] if noun != "size" else ""),
        ("value", values[head] if noun == "diagnosis" else "", is_second),
        ("governor", words[first - 1] if first else ""),
        ("outer", words[first - 2] if first > 1 and link in ("of", "oblique") else ""),
        ("anchored sized", is_anchored, is_sized, earlier, link == "reading"),
        ("anchored", noun, is_anchored, is_first, determiner),
        ("value link", values[head] if noun == "diagnosis" else noun, link, is_second),
        ("opening", passage.number < 2, link, determiner, is_sized),
        ("after a procedure", K.TREATMENT in shape[:first], link, is_first),
        ("fragment", noun, has_verb or is_sized or is_placed, earlier, section),
        noun,
    ]
    for index in range(first, head):
        if (kind := shape[index]) not in shape[first:index]:
            features.append(("has", noun, K.NAMES[kind]))
        if kind not in _VARYING:
            features.append(("modifier", values[index]))
    for status in passage.cues[head]:
        features.append(("noun status", noun, status))
    if shape[head + 1] == K.OF and head + 2 < len(words):
        features.append(("of", noun, K.NAMES[shape[head + 2]]))
        features.append(("of word", noun, values[head + 2] if shape[head + 2] != K.MEASURE else ""))
    if "edge" in values[head : head + 12] and _AT_A_TREATED_EDGE.match(shape, head + 1):
        features.append("at the edge of a treated site")
    if head in parse.names or -1 in parse.names:
        features.append("named")
    if not is_second and any(other.head < head and other.role in ("denied", "elsewhere") for other in parse.phrases):
        features.append("after another subject")
    if not is_second and K.LESION in shape[head + 1 :]:
        features.append(("before a lesion noun label", noun, shape[head + 1] == K.COLON))
    if last and earlier in ("in sentence", "just before"):
        features += _against_last(passage, phrase, last, noun, determiner == "definite")
    return features


def _earlier(passage: Passage, last: Last) -> str:
    if last is None:
        return "none"
    if last[0] is passage:
        return "in sentence"
    if last[0].sentence.section != passage.sentence.section:
        return "other section"
    runs_on = passage.number - last[0].number <= 2 and passage.sentence.opens in ("", "line")
    return "just before" if runs_on or passage.parse.terms.kinds[0] == K.ARROW else "before"


def _organ_before(shape: str, values: list[str], first: int) -> str:
    anatomy = _ANATOMY.match(shape, 0, first)
    return "none" if anatomy is None else LIVER if values[anatomy.start(1)] == LIVER else K.NAMES[anatomy[1]]


def _against_last(
    passage: Passage, phrase: Phrase, last: tuple[Passage, Phrase], noun: str, is_definite: bool
) -> list[Feature]:
    """A reading, a part or a member follows closely on its lesion."""
    shape, lead = passage.parse.shape, last[0].parse
    features: list[Feature] = [("last plural", noun, is_definite, lead.is_plural(last[1]), last[0] is passage)]
    if K.TREATMENT in lead.shape or K.TREATMENT in shape:
        is_new_place = K.PLACE in shape[last[1].head if last[0] is passage else 0 :]
        is_part = shape[phrase.head] != K.SITE and not is_definite and not is_new_place
        features.append(("may be a viable part at an edge", is_part, "edge" in passage.parse.values))
    if last[0] is passage:
        between = shape[last[1].head + 1 : phrase.first]
        features.append(("favored verb", noun, is_definite, K.FAVOR in between or K.HEDGE in between, K.BE in between))
    elif shape[0] == K.PRONOUN or shape[0] == K.HEADER:
        features.append(("after a pronoun", noun, is_definite))
    return features
