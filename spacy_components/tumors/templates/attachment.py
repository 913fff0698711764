"""Which lesion each size, place and reading belongs to, within a sentence and across sentences."""

from ...core import kinds as K
from ...core.kinds import grammar
from ...core.lexicon import is_plural
from .entities import counts, entities
from .passages import Passage
from .phrases import TUMOR_NOUNS, Parse, Phrase
from .types import Attribute, Template

_SUBJECTS = K.ORGAN + K.VEIN + K.STRUCTURE + K.THROMBUS
_PARTS = K.PART + K.ENHANCEMENT + TUMOR_NOUNS
_FRONTED = grammar(
    "(?:[AND SEMICOLON COMMA BUT] IN [ARTICLE WORD SIDE]{0,3}) (PLACE+) [^AND MEASURE OPEN LESION]{0,4}? (?:THERE | BE | ARTICLE | RANK)"
)
_SIZE_OF_PART = grammar("MEASURE+ (?:OF [WORD TRAIT]?)? VIABILITY | MEASURE+ OF [WORD TRAIT]{0,3} ENHANCEMENT")
_ANOTHER_CLAIM = grammar("MEASURE [^MEASURE NOW]* [CHANGE ORGAN] [^MEASURE NOW]* $")
_NEW_FEATURE = grammar("[WORD TRAIT ENHANCEMENT INVASION TREATMENT PART]")
_SHARED = grammar(
    "(?:^ | [COMMA SEMICOLON DASH OPEN]) (PRONOUN | QUANTITY) (?=[BE VERB FAVOR CATEGORY WORD ENHANCEMENT WITH DIAGNOSIS READING])"
)


class Attacher:
    """Reads passages in order, remembering which lesions the text is talking about."""

    def __init__(self) -> None:
        self.found: list[tuple[Parse, Phrase]] = []
        self.topic: Phrase | None = None
        self.topic_is_diagnosis = False
        self.recent: list[tuple[Phrase, bool]] = []  # the lesions of this paragraph, and whether each is plural
        self.previous: Passage | None = None

    def read(self, passage: Passage) -> None:
        parse = passage.parse
        self._forget(passage)
        tumors = [phrase for phrase in parse.phrases if phrase.role == "tumor"]
        for phrase in parse.phrases:
            if phrase.role == "denied" and parse.shape[phrase.head] in K.LESION + K.DIAGNOSIS:
                cue = passage.cue("negated", phrase.head) or 0
                phrase.attributes.append(Attribute("isNegated", *parse.terms.offsets(cue, cue + 1)))
                self.found.append((parse, phrase))
        for phrase in tumors:
            labels = parse.names.get(phrase.head) or (parse.names.get(-1, []) if phrase is tumors[0] else [])
            phrase.attributes += [
                Attribute(
                    "hasName",
                    *parse.terms.offsets(i, i + 1),
                    parse.terms.values[i] if parse.terms.kinds[i] != K.ARTICLE else "a",
                )
                for i in labels
            ]
            phrase.attributes += counts(parse, phrase)
            self.found.append((parse, phrase))
            self.recent.append((phrase, is_plural(parse.terms.words[phrase.head])))
        for index, attribute in entities(passage):
            self._attach(passage, tumors, index, attribute)
        if tumors:
            self.topic = self._subject(parse, tumors, len(parse.shape)) or tumors[-1]
            self.topic_is_diagnosis = parse.shape[self.topic.head] == K.DIAGNOSIS
        self.previous = passage

    def _forget(self, passage: Passage) -> None:
        before, (_, _, section, opens) = self.previous, passage.sentence
        if before is None or section != before.sentence.section or passage.number - before.number > 4:
            self.topic, self.recent = None, []
        elif passage.parse.shape[0] == K.CATEGORY and K.COLON in passage.parse.shape[:6]:  # a heading over what follows
            self.topic = None
        elif opens == "paragraph" or opens == "item" and passage.parse.terms.kinds[0] in K.NUMBER + K.HASH:
            if passage.parse.shape[0] not in K.PRONOUN + K.CATEGORY + K.QUANTITY:
                self.topic = None
            self.recent = self.recent if opens == "item" or self.topic else []

    def _attach(self, passage: Passage, tumors: list[Phrase], index: int, attribute: Attribute) -> None:
        parse, relation = passage.parse, attribute.relation
        holder = next((p for p in parse.phrases if p.first <= index <= p.head), None)
        if holder is not None and holder.role == "tumor":
            holder.attributes.append(attribute)
            return
        is_of_a_feature = attribute.value == "new" and (
            holder is not None or _NEW_FEATURE.match(parse.shape, index + 1)
        )
        if parse.shape[index] == K.RANK or is_of_a_feature:  # "the largest part" and "new washout" are not the lesion
            return
        if relation == "hasTumEvid" and _only_describes(parse, holder, index, attribute, bool(tumors)):
            return
        is_size = relation.endswith("Measurement")
        if relation == "locatedIn" and (fronted := self._fronted(parse, tumors, index)):
            fronted.attributes.append(attribute)
            return
        owner = self._subject(parse, parse.phrases, index)
        if (
            relation == "hasTumEvid"
            and tumors
            and owner
            and owner.role != "tumor"
            and _is_joint_subject(parse, tumors[-1], owner, index)
        ):
            owner = self._subject(parse, tumors, index)
        if holder and (
            holder.role == "elsewhere"
            or parse.shape[holder.head] in _SUBJECTS
            and (is_size or relation != "locatedIn")
            and holder.head != index
        ):
            owner = holder
        if is_size:
            owner = self._measured(parse, index, owner)
        if owner is not None and owner.role != "tumor":
            if not self._passes_on(passage, owner, tumors, index, attribute):
                self._give_to_other(parse, owner, attribute)
                return
            owner = self._subject(parse, tumors, index)
        if is_size and self._is_part(parse, holder, owner, index):
            attribute = attribute._replace(detail="part")
        for lesion in self._lesions(passage, tumors, owner, index, attribute):
            lesion.attributes.append(attribute)

    def _subject(self, parse: Parse, phrases: list[Phrase], index: int) -> Phrase | None:
        """The last phrase before a term that the sentence is about: no landmark, and not in a closed bracket."""
        shape = parse.shape
        for phrase in reversed(phrases):
            if phrase.head >= index or _is_bracketed_off(shape, phrase.head, index):
                continue
            if phrase.role == "tumor":
                if (
                    not phrase.is_oblique
                    or not any(p.role == "tumor" and p.head < phrase.head for p in phrases)
                    and shape[phrase.governor] != K.NEAR
                ):
                    return phrase
            elif not phrase.is_oblique and (phrase.role != "other" or shape[phrase.head] in _SUBJECTS):
                follows_lesion = any(p.role == "tumor" and p.head < phrase.head for p in phrases)
                if (
                    not follows_lesion
                    or shape[phrase.governor] in K.SEMICOLON + K.AND + K.COMMA + K.BUT + K.THERE
                    or shape[phrase.governor] == K.NEGATION
                    and parse.terms.values[phrase.governor] == "no"
                    and shape[phrase.head] == K.LESION
                    and K.WITH != shape[phrase.governor - 1]
                ):
                    return phrase
        return None

    def _measured(self, parse: Parse, index: int, owner: Phrase | None) -> Phrase | None:
        """A size right after a noun is that noun's, landmark or not: "the portal vein (14 mm)", "vein, which is"."""
        for phrase in parse.phrases:
            between = parse.shape[phrase.head + 1 : index]
            if phrase.head < index and (
                phrase.role != "other" or parse.shape[phrase.head] in K.VEIN + K.STRUCTURE + K.THROMBUS
            ):
                direct = between == K.OPEN and (phrase.role == "tumor" or parse.shape[phrase.governor] != K.NEAR)
                if (
                    direct
                    or between.startswith(K.COMMA + K.WHICH)
                    and len(between) < 7
                    and (owner is None or owner.head < phrase.head)
                ):
                    owner = phrase
        return owner

    def _fronted(self, parse: Parse, tumors: list[Phrase], index: int) -> Phrase | None:
        """In "..., and in segment 1 there is another", the place looks ahead."""
        if any(match.start(1) == index for match in _FRONTED.finditer(parse.shape, max(index - 5, 0), index + 16)):
            return next((phrase for phrase in tumors if phrase.head > index), None)
        return None

    def _passes_on(
        self, passage: Passage, owner: Phrase, tumors: list[Phrase], index: int, attribute: Attribute
    ) -> bool:
        """Whether something said after another subject is still about the lesion."""
        parse = passage.parse
        kind = parse.shape[index]
        if kind == K.CATEGORY:
            return attribute.value != "LR-TIV" or bool(tumors)
        if owner.role == "denied":
            return (
                attribute.relation == "hasViability"
                or attribute.relation == "hasTumEvid"
                and not passage.has("negated", index)
                or attribute.relation == "locatedIn"
                and any(p.head < index and p.head > owner.head for p in tumors)
            )
        is_liver = parse.terms.values[owner.head] == "liver"
        if is_liver and attribute.relation.endswith("Measurement"):
            return K.PLACE in parse.shape[owner.head :] and any(
                place.name.startswith("segment") for found in parse.places.values() for place in found
            )
        return is_liver and (
            bool(tumors)
            or parse.shape[owner.head + 1 : owner.head + 2] == K.PLACE
            or attribute.relation == "hasTumEvid"
            and attribute.detail != "stated"
        )

    def _give_to_other(self, parse: Parse, owner: Phrase, attribute: Attribute) -> None:
        if owner.role == "denied":
            owner.attributes.append(attribute)
        elif attribute.relation == "hasMeasurement" and parse.shape[owner.head] in _SUBJECTS:
            first, _ = parse.terms.between(attribute.start, attribute.end)
            organ = Attribute(
                "refersTo", *parse.terms.offsets(owner.head, owner.head + 1), parse.terms.values[owner.head]
            )
            self.found.append((parse, Phrase(first, first, -1, False, "anatomy", [attribute, organ])))

    def _is_part(self, parse: Parse, holder: Phrase | None, owner: Phrase | None, index: int) -> bool:
        """Whether a size is of an enhancing nodule, a rim or the like within the lesion."""
        shape = parse.shape
        if (
            holder is not None
            and holder.head > index
            and shape[holder.head] in _PARTS
            or _SIZE_OF_PART.match(shape, index)
        ):
            return True
        since = owner.head if owner else -1
        if K.VIABILITY in shape[max(since, index - 4, 0) : index]:
            return True
        nearest = next(
            (
                p
                for p in reversed(parse.phrases)
                if since < p.head < index and shape[p.head] in _PARTS and not p.is_oblique | (p.role == "denied")
            ),
            None,
        )
        return nearest is not None and "whole" not in parse.terms.values[index : index + 8]

    def _lesions(
        self, passage: Passage, tumors: list[Phrase], owner: Phrase | None, index: int, attribute: Attribute
    ) -> list[Phrase]:
        parse, relation = passage.parse, attribute.relation
        if relation in ("hasTumEvid", "hasViability") and (shared := self._shared(parse, tumors, owner, index)):
            return shared
        if owner is not None:
            is_aside = (
                relation == "hasMeasurement"
                and not attribute.detail
                and (
                    parse.shape[owner.head] == K.MEASURE
                    and K.NOW not in parse.shape
                    or K.SEMICOLON in parse.shape[owner.head : index]
                    or parse.shape[index - 1] == K.OPEN
                    and len(attribute.mm) < 3
                    or _ANOTHER_CLAIM.search(parse.shape, owner.head, index) is not None
                )
            )
            return (
                []
                if is_aside
                and _has_size(owner, attribute.start)
                and not is_plural(parse.terms.words[owner.head])
                and parse.shape[owner.head] != K.NUMBER
                else [owner]
            )
        if following := next((p for p in tumors if p.head > index and parse.shape[p.governor] != K.NEAR), None):
            return [following]
        if relation == "hasMeasurement" and parse.terms.words[0] in ("sum", "total"):
            return []
        if (
            relation == "locatedIn"
            and self.topic
            and ("normal" in parse.terms.values or K.NEGATION in parse.shape[index:] and K.BE in parse.shape)
        ):
            return []
        if (
            relation == "locatedIn"
            and self.topic
            and any(
                a.relation == relation and a.value.startswith("segment") and a.start < parse.terms.starts[0]
                for a in self.topic.attributes
            )
        ):
            return []
        if (
            attribute.value == "procedure" and parse.shape[0] != K.PRONOUN and len(parse.shape) > 12
        ):  # advice, or history
            return []
        if (
            self.topic is not None
            and relation == "hasTumEvid"
            and parse.shape[0] != K.PRONOUN
            and self.topic_is_diagnosis
            and attribute.value[:2] != "LR"
        ):
            return []
        if self.topic is not None:
            is_stray = (
                relation == "hasMeasurement"
                and not attribute.detail
                and _has_size(self.topic, parse.terms.starts[0])
                and K.PRONOUN not in parse.shape[:index]
            )
            return [] if is_stray and K.COLON not in parse.shape else [self.topic]
        if tumors:
            return tumors[:1]
        if relation == "hasTumEvid" or relation == "hasExtent":
            self.found.append((parse, loose := Phrase(index, index, -1, False, "evidence")))
            return [loose]
        if relation == "hasMeasurement" and K.PLACE in parse.shape:
            self.found.append((parse, loose := Phrase(index, index, -1, False, "measurement")))
            return [loose]
        return []

    def _shared(self, parse: Parse, tumors: list[Phrase], owner: Phrase | None, index: int) -> list[Phrase]:
        """The lesions that share a reading: after "both" or "they", or after an aside on the largest."""
        shape, values = parse.shape, parse.terms.values
        for match in _SHARED.finditer(shape, 0, index + 1):
            if values[match.start(1)] in ("many", "each", "2") and (owner is None or owner.head < match.start(1)):
                here = [(phrase, plural) for phrase, plural in self.recent if phrase in tumors and phrase.head < index]
                known = here or self.recent
                sets = [phrase for phrase, plural in known if plural]
                if here and not (sets and sets[0] is here[0][0] and shape[here[-1][0].head] == K.RANK):
                    return [phrase for phrase, _ in here]
                return sets[-1:] or [phrase for phrase, _ in known[-2 if values[match.start(1)] == "2" else 0 :]]
        if (
            owner
            and len(tumors) > 1
            and owner is tumors[1]
            and len(tumors) == 2
            and "largest" in values[owner.first : owner.head + 1]
        ):
            is_aside = shape[owner.governor] in K.COMMA + K.WITH + K.OPEN and K.BE not in shape[owner.head : index]
            if is_aside and is_plural(parse.terms.words[tumors[0].head]):
                return tumors[:1]
        if (
            owner
            and shape[index] == K.DIAGNOSIS
            and is_plural(parse.terms.words[index])
            and not is_plural(parse.terms.words[owner.head])
        ):
            return [
                p
                for p in tumors
                if p is owner or p.head < index and not any(a.relation == "hasTumEvid" for a in p.attributes)
            ]
        if (
            owner
            and owner is tumors[-1]
            and len(tumors) > 1
            and shape[owner.head] != K.DIAGNOSIS
            and K.BE not in shape[tumors[-2].head : owner.head]
        ):
            is_joined = K.AND in shape[owner.first - 2 : owner.first] or shape[owner.governor] == K.WITH
            if is_joined and not any(
                a.relation == "hasTumEvid" and a.value != "tumor"
                for a in tumors[-2].attributes + owner.attributes
                if a.start < parse.terms.starts[owner.head]
            ):
                return tumors[-2:]
        return []

    def templates(self) -> list[Template]:
        kinds = {"denied": "negation"}
        made = [
            Template(
                *parse.terms.offsets(phrase.head, phrase.head + 1),
                tuple(phrase.attributes),
                kinds.get(phrase.role, phrase.role),
            )
            for parse, phrase in self.found
        ]
        return sorted(made, key=lambda template: template.start)


def _is_joint_subject(parse: Parse, lesion: Phrase, other: Phrase, index: int) -> bool:
    """ "Liver lesions and an adrenal nodule, suspicious for metastases" reads both."""
    between = parse.shape[lesion.head : other.first]
    is_listed = K.AND in between and K.BE not in between and K.VERB not in between and other.role == "elsewhere"
    is_unread = not any(a.relation == "hasTumEvid" for a in lesion.attributes)
    return is_listed and is_unread or _SHARED.search(parse.shape, other.head, index + 1) is not None


def _only_describes(parse: Parse, holder: Phrase | None, index: int, evidence: Attribute, has_lesion: bool) -> bool:
    """ "A mass with calcification" is not read as a calcification, nor is the last lesion by "There is shunting"."""
    shape = parse.shape
    if evidence.value not in ("benign", "cyst"):
        return False
    if not has_lesion and (K.THERE in shape[:index] or K.VEIN in shape[:index] or K.STRUCTURE in shape[:index]):
        return True
    first = holder.first if holder else index
    lead = shape[:first].rstrip(K.WORD + K.TRAIT + K.AND + K.PART)
    return (
        evidence.detail == "stated"
        and shape[index] == K.DIAGNOSIS
        and (lead.endswith(K.WITH) or lead.endswith(K.VERB) and parse.terms.values[len(lead) - 1] == "show")
    )


def _has_size(phrase: Phrase, before: int) -> bool:
    return any(
        a.relation == "hasMeasurement" and a.detail != "part" and a.value != "less" and a.start < before
        for a in phrase.attributes
    )


def _is_bracketed_off(shape: str, head: int, index: int) -> bool:
    return shape.count(K.CLOSE, head, index) > shape.count(K.OPEN, head, index)
