"""Whose a size, place or reading is, as far as its own sentence tells."""

from ...core import kinds as K
from ...core.kinds import any_of, grammar
from ...core.lexicon import is_plural
from ...core.words import preceding
from .passages import Passage
from .phrases import TUMOR_NOUNS, Phrase
from .types import Attribute

SUBJECTS = any_of("ORGAN VEIN STRUCTURE THROMBUS")  # things other than lesions that have sizes
_PARTS = TUMOR_NOUNS | any_of("PART ENHANCEMENT")
_OPENS_A_CLAUSE = any_of("SEMICOLON AND COMMA BUT THERE")
# ", and in segment 1 there is"
_FRONTED = grammar("""[AND SEMICOLON COMMA BUT] IN [ARTICLE WORD SIDE]{0,3} (PLACE+) [^AND MEASURE OPEN LESION]{0,4}?
    [THERE BE ARTICLE RANK]""")
# "8 mm of viable tumor"
_SIZE_OF_PART = grammar("MEASURE+ (?:OF [WORD TRAIT]?)? VIABILITY | MEASURE+ OF [WORD TRAIT]{0,3} ENHANCEMENT")
_ANOTHER_CLAIM = grammar("MEASURE [^MEASURE NOW]* [CHANGE ORGAN] [^MEASURE NOW]* $")  # "3 cm, and has grown" 5 mm
_ON_ANOTHER_STUDY = grammar("MEASURE+ PREPOSITION WORD AND MEASURE+ PREPOSITION")  # "2 cm on CT and 2.3 cm on MRI"
_NEW_FEATURE = grammar("[WORD TRAIT ENHANCEMENT INVASION TREATMENT PART]")  # after "new"
# ", both consistent with"
SHARED = grammar("""(?:^ | [COMMA SEMICOLON DASH OPEN]) (PRONOUN | QUANTITY)
    (?=[BE VERB FAVOR CATEGORY WORD ENHANCEMENT WITH DIAGNOSIS READING])""")


class Owners:
    """One sentence's rules. Each takes the `index` of the term where an entity starts.

    A `holder` is the phrase that the entity lies in, and an `owner` the one that it is said of.
    """

    def __init__(self, passage: Passage) -> None:
        self.passage, self.parse, self.shape = passage, passage.parse, passage.parse.shape
        self.tumors = [phrase for phrase in self.parse.phrases if phrase.role == "tumor"]

    def is_of_no_lesion(self, holder: Phrase | None, index: int, attribute: Attribute) -> bool:
        """Neither "the largest part" nor "new washout" says that the lesion is the largest, or new."""
        if attribute.value == "new":
            return holder is not None or _NEW_FEATURE.match(self.shape, index + 1) is not None
        if attribute.relation == "hasTumEvid" and attribute.value in ("benign", "cyst"):
            return self._only_describes(holder, index, attribute)
        return self.shape[index] == K.RANK

    def _only_describes(self, holder: Phrase | None, index: int, evidence: Attribute) -> bool:
        """A "mass with calcification" is not read as a calcification, nor is the last lesion by "There is shunting"."""
        if holder and holder.kind == K.PART and self.shape[index] == K.READING:  # "a reactive rim"
            return True
        if not self.tumors and any(kind in self.shape[:index] for kind in (K.THERE, K.VEIN, K.STRUCTURE)):
            return True
        lead = self.shape[: holder.first if holder else index].rstrip(K.WORD + K.TRAIT + K.AND + K.PART)
        is_feature = lead.endswith(K.WITH) or lead.endswith(K.VERB) and self.parse.values[len(lead) - 1] == "show"
        return is_feature and evidence.detail == "stated" and self.shape[index] == K.DIAGNOSIS

    def fronted(self, index: int) -> Phrase | None:
        """In "..., and in segment 1 there is another", the place looks ahead."""
        for phrase in self.tumors:
            if phrase.head > index:
                fronted = _FRONTED.finditer(self.shape, index - 5, index + 16)
                return phrase if any(match.start(1) == index for match in fronted) else None
        return None

    def owner(self, holder: Phrase | None, index: int, attribute: Attribute) -> Phrase | None:
        owner: Phrase | None
        is_subject = holder and holder.kind in SUBJECTS and holder.head != index and attribute.relation != "locatedIn"
        if holder and (is_subject or holder.role == "elsewhere"):
            owner = holder
        else:
            owner = self.subject(self.parse.phrases, index)
            if owner and owner.role != "tumor" and attribute.relation == "hasTumEvid" and self._is_joint(owner, index):
                owner = self.subject(self.tumors, index)
        return self._measured(index, owner) if attribute.mm else owner

    def subject(self, phrases: list[Phrase], index: int) -> Phrase | None:
        """The last phrase before a term that the sentence is about: no landmark, and not in a closed bracket."""
        for phrase in reversed(phrases):
            if phrase.head < index and self._is_subject(phrase):
                between = self.shape[phrase.head : index]
                if K.CLOSE not in between or between.count(K.CLOSE) <= between.count(K.OPEN):
                    return phrase
        return None

    def _is_subject(self, phrase: Phrase) -> bool:
        if phrase.role == "tumor":
            return not phrase.is_oblique or phrase is self.tumors[0] and phrase.governor != K.NEAR
        if phrase.is_oblique or phrase.role == "other" and phrase.kind not in SUBJECTS:
            return False
        follows_lesion = self.tumors and self.tumors[0].head < phrase.head
        return not follows_lesion or phrase.governor in _OPENS_A_CLAUSE or self._is_no_lesion(phrase)

    def _is_no_lesion(self, phrase: Phrase) -> bool:
        """A clause opens with "no other lesion", but not with "with no nodule"."""
        is_no = phrase.governor == K.NEGATION and self.parse.values[phrase.first - 1] == "no"
        return is_no and phrase.kind == K.LESION and preceding(self.shape, phrase.first - 1) != K.WITH

    def _is_joint(self, other: Phrase, index: int) -> bool:
        """In "liver lesions and an adrenal nodule, suspicious for metastases" both are read."""
        if not self.tumors:
            return False
        lesion = self.tumors[-1]
        between = self.shape[lesion.head : other.first]
        is_listed = K.AND in between and K.BE not in between and K.VERB not in between and other.role == "elsewhere"
        return is_listed and not lesion.has("hasTumEvid") or bool(SHARED.search(self.shape, other.head, index + 1))

    def _measured(self, index: int, owner: Phrase | None) -> Phrase | None:
        """A size right after a noun is that noun's, landmark or not: "the portal vein (14 mm)", "vein, which is"."""
        for phrase in self.parse.phrases:
            if phrase.head < index and (phrase.role != "other" or phrase.kind in (K.VEIN, K.STRUCTURE, K.THROMBUS)):
                between = self.shape[phrase.head + 1 : index]
                is_bracketed = between == K.OPEN and (phrase.role == "tumor" or phrase.governor != K.NEAR)
                is_relative = len(between) < 7 and between.startswith(K.COMMA + K.WHICH)
                if is_bracketed or is_relative and (owner is None or owner.head < phrase.head):
                    owner = phrase
        return owner

    def passes_on(self, owner: Phrase, index: int, attribute: Attribute) -> bool:
        """Whether something said after another subject is still about the lesion."""
        relation = attribute.relation
        if self.shape[index] == K.CATEGORY:
            return attribute.value != "LR-TIV" or bool(self.tumors)
        if owner.role == "denied":
            if relation == "locatedIn":
                return any(owner.head < tumor.head < index for tumor in self.tumors)
            return relation == "hasViability" or relation == "hasTumEvid" and "negated" not in self.passage.cues[index]
        if self.parse.values[owner.head] != "liver":
            return False
        if attribute.mm:  # "Liver: segment 5, 2 cm" is not the liver's size
            names = (place.name for places in self.parse.places.values() for place in places)
            is_placed = K.PLACE in self.shape[owner.head :] and any(name.startswith("segment") for name in names)
            return is_placed and not any(tumor.first > index for tumor in self.tumors)
        is_hedged_reading = relation == "hasTumEvid" and attribute.detail != "stated"
        return bool(self.tumors) or self.shape.startswith(K.PLACE, owner.head + 1) or is_hedged_reading

    def measures_a_part(self, holder: Phrase | None, owner: Phrase | None, index: int) -> bool:
        """Whether a size is of an enhancing nodule, a rim or the like within the lesion."""
        if holder and holder.head > index and holder.kind in _PARTS or _SIZE_OF_PART.match(self.shape, index):
            return True
        since = owner.head if owner else -1
        if K.VIABILITY in self.shape[max(since, index - 4, 0) : index]:
            return True
        for part in self.parse.phrases:
            if since < part.head < index and part.kind in _PARTS and not part.is_oblique and part.role != "denied":
                if self._is_treated_area(part):
                    continue
                return "whole" not in self.parse.values[index : index + 8] and not self._is_aside(since, part, index)
        return False

    def _is_treated_area(self, phrase: Phrase) -> bool:
        """The size of a "treated area" is that of the whole."""
        return phrase.kind in (K.VAGUE, K.SITE) and preceding(self.shape, phrase.head) == K.TREATMENT

    def _is_aside(self, lesion: int, part: Phrase, index: int) -> bool:
        """In "nodules showing enhancement are seen, measuring 2 cm", the verb takes up the nodules again."""
        lead, rest = self.shape[max(lesion, 0) : part.first], self.shape[part.head : index]
        has_verb = K.BE in lead or K.VERB in lead or K.BE in self.shape[: max(lesion, 0)] or K.THERE in self.shape
        return lesion >= 0 and K.WITH in lead and not has_verb and K.BE + K.VERB in rest and K.WHICH not in rest

    def is_second_size(self, lesion: Phrase, index: int, size: Attribute) -> bool:
        """A further size of one lesion, in brackets or in another clause, is the size of something else."""
        if not has_size(lesion, size.start) or lesion.kind == K.NUMBER or self.parse.is_plural(lesion):
            return False
        return (
            lesion.kind == K.MEASURE
            and K.NOW not in self.shape
            and not _ON_ANOTHER_STUDY.match(self.shape, lesion.head)
            or K.SEMICOLON in self.shape[lesion.head : index]
            or preceding(self.shape, index) == K.OPEN
            and len(size.mm) < 3
            or _ANOTHER_CLAIM.search(self.shape, lesion.head, index) is not None
        )

    def read_together(self, owner: Phrase, index: int) -> list[Phrase]:
        """The lesions that a reading after the last of several goes to, if not to that one alone."""
        tumors = self.tumors
        if len(tumors) < 2:
            return []
        if len(tumors) == 2 and owner is tumors[1] and self._is_aside_on_largest(owner, index):
            return tumors[:1]
        is_plural_reading = self.shape[index] == K.DIAGNOSIS and is_plural(self.parse.words[index])
        if is_plural_reading and owner.kind != K.NUMBER and not self.parse.is_plural(owner):
            return [tumor for tumor in tumors if tumor is owner or tumor.head < index and not tumor.has("hasTumEvid")]
        return tumors[-2:] if owner is tumors[-1] and self._is_unread_pair(*tumors[-2:]) else []

    def _is_aside_on_largest(self, owner: Phrase, index: int) -> bool:
        """As in "nodules, the largest 2 cm, consistent with HCC"."""
        return (
            "largest" in self.parse.values[owner.first : owner.head + 1]
            and owner.governor in (K.COMMA, K.WITH, K.OPEN)
            and K.BE not in self.shape[owner.head : index]
            and self.parse.is_plural(self.tumors[0])
        )

    def _is_unread_pair(self, one: Phrase, other: Phrase) -> bool:
        """As in "a mass in segment 5 and a nodule in segment 6, consistent with HCC"."""
        is_joined = K.AND in self.shape[other.first - 2 : other.first] or other.governor == K.WITH
        if not is_joined or other.kind == K.DIAGNOSIS or K.BE in self.shape[one.head : other.head]:
            return False
        earlier = [a for a in one.attributes + other.attributes if a.start < self.parse.terms.starts[other.head]]
        return not any(a.relation == "hasTumEvid" and a.value != "tumor" for a in earlier)


def has_size(lesion: Phrase, before: int) -> bool:
    """Whether the whole lesion is measured before a character offset."""
    for a in lesion.attributes:
        if a.relation == "hasMeasurement" and not a.detail and a.value != "less" and a.start < before:
            return True
    return False
