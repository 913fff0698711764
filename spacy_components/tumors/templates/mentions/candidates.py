"""The order in which the rules are tried, and the phrases that they leave to the classifier."""

from collections.abc import Iterator

from ....anatomy.organs import LIVER
from ....core import kinds as K
from ....core.linear import Feature
from ..passages import Passage
from ..phrases import Parse, Phrase
from .exclusions import describes_the_last, may_name_a_lesion
from .features import Last, mention_features
from .plain import is_plainly_a_lesion
from .presence import denies_every_lesion, is_denied, own_organs


def candidates(passages: list[Passage]) -> Iterator[tuple[Phrase, Passage, list[Feature]]]:
    """Each phrase that no rule settles, with its features. Settled ones get their role here.

    The caller sets a candidate's role before taking the next, whose features look back at it.
    """
    last: Last = None
    is_clear = False  # whether the liver has been said to have no lesion
    after_treatment = False  # whether a treatment or its site has been named
    for passage in passages:
        parse = passage.parse
        after_treatment = after_treatment or K.TREATMENT in parse.shape or K.SITE in parse.shape
        for phrase in parse.phrases:
            if not may_name_a_lesion(passage, phrase) or describes_the_last(passage, phrase, last, after_treatment):
                continue
            organs = own_organs(parse, phrase)
            if is_denied(passage, phrase):
                phrase.role = "denied"
                is_clear = is_clear or denies_every_lesion(passage, phrase)
            elif organs and LIVER not in organs or "outside" in parse.values[phrase.first : phrase.head]:
                phrase.role = "elsewhere"
            elif phrase.kind != K.ENHANCEMENT or _is_focal_enhancement(parse, phrase):
                if is_plainly_a_lesion(passage, phrase, bool(organs), last):
                    phrase.role = "tumor"
                else:
                    yield phrase, passage, mention_features(passage, phrase, bool(organs), last, is_clear)
                if phrase.role == "tumor":
                    last = passage, phrase


def _is_focal_enhancement(parse: Parse, phrase: Phrase) -> bool:
    """In "12 mm enhancement in segment 5" it stands for a lesion."""
    return bool(parse.sizes) and K.PLACE in parse.shape and parse.words[phrase.head].endswith("ment")
