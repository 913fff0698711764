"""Gives each size, place and reading to its lesion, also across sentences."""

from operator import attrgetter

from ...core import kinds as K
from .counts import counts
from .entities import entities
from .owners import SHARED, SUBJECTS, Owners, has_size
from .passages import Passage
from .phrases import Parse, Phrase
from .types import Attribute, Template

_REMEMBERED_SENTENCES = 4
_PLURAL = ("many", "each", "2")  # the values of "they", "all" and "both"
_LONGEST_NOTE = 12  # terms in a sentence that only says "Status post ablation"


class Attacher:
    """Reads passages in order, remembering which lesions the text is talking about."""

    def __init__(self) -> None:
        self.found: list[tuple[Parse, Phrase]] = []
        self.topic: Phrase | None = None
        self.recent: list[tuple[Phrase, bool]] = []  # the lesions of this paragraph, and whether each is plural
        self.previous: Passage | None = None

    def read(self, passage: Passage) -> None:
        parse, owners = passage.parse, Owners(passage)
        self._forget(passage)
        for phrase in parse.phrases:
            if phrase.role == "denied" and phrase.kind in (K.LESION, K.DIAGNOSIS):
                cue = passage.cue("negated", phrase.head) or 0
                phrase.attributes.append(Attribute("isNegated", *parse.terms.at(cue)))
                self.found.append((parse, phrase))
        for phrase in owners.tumors:
            if parse.names:
                phrase.attributes += _names(parse, phrase, is_first=phrase is owners.tumors[0])
            phrase.attributes += counts(parse, phrase)
            if phrase.kind in (K.RANK, K.NUMBER) and owners.tumors[0].kind == K.DIAGNOSIS:  # "an HCC, and another"
                phrase.attributes.append(Attribute("hasTrait", *parse.terms.at(phrase.head), "similar"))
            self.found.append((parse, phrase))
            self.recent.append((phrase, parse.is_plural(phrase)))
        for index, attribute in entities(passage):
            self._attach(owners, index, attribute)
        if owners.tumors:
            self.topic = owners.subject(owners.tumors, len(parse.shape)) or owners.tumors[-1]
        elif parse.values[0] in _PLURAL and len(meant := self._antecedents([], 0, parse.values[0] == "2")) == 1:
            self.topic = meant[0]  # "Both enhance. LR-3."
        self.previous = passage

    def templates(self) -> list[Template]:
        made = []
        for parse, phrase in self.found:
            kind = "negation" if phrase.role == "denied" else phrase.role
            made.append(Template(*parse.terms.at(phrase.head), tuple(phrase.attributes), kind))
        return sorted(made, key=attrgetter("start"))

    def _forget(self, passage: Passage) -> None:
        before, shape, (_, _, section, opens) = self.previous, passage.parse.shape, passage.sentence
        if not before or section != before.sentence.section or passage.number - before.number > _REMEMBERED_SENTENCES:
            self.topic, self.recent = None, []
        elif shape[0] == K.CATEGORY and K.COLON in shape[:6]:  # a heading over what follows
            self.topic = None
        elif opens == "paragraph" or opens == "item" and passage.parse.terms.kinds[0] in (K.NUMBER, K.HASH):
            if shape[0] not in (K.PRONOUN, K.CATEGORY, K.QUANTITY):
                self.topic = None
            self.recent = self.recent if opens == "item" or self.topic else []

    def _attach(self, owners: Owners, index: int, attribute: Attribute) -> None:
        holder = owners.parse.holder(index)
        if holder and holder.role == "tumor":
            holder.attributes.append(attribute)
            return
        if owners.is_of_no_lesion(holder, index, attribute):
            return
        if attribute.relation == "locatedIn" and (fronted := owners.fronted(index)):
            fronted.attributes.append(attribute)
            return
        owner = owners.owner(holder, index, attribute)
        if owner and owner.role != "tumor":
            if not owners.passes_on(owner, index, attribute):
                self._give_to_other(owners.parse, owner, index, attribute)
                return
            owner = owners.subject(owners.tumors, index)
        if attribute.mm and owners.measures_a_part(holder, owner, index):
            attribute = attribute._replace(detail="part")
        for lesion in self._lesions(owners, owner, index, attribute):
            lesion.attributes.append(attribute)

    def _give_to_other(self, parse: Parse, owner: Phrase, index: int, attribute: Attribute) -> None:
        if owner.role == "denied":
            owner.attributes.append(attribute)
        elif attribute.relation == "hasMeasurement" and owner.kind in SUBJECTS:
            organ = Attribute("refersTo", *parse.terms.at(owner.head), parse.values[owner.head])
            self._add_loose(parse, index, "anatomy").attributes += [attribute, organ]

    def _add_loose(self, parse: Parse, index: int, role: str) -> Phrase:
        """Start a template that is headed by the entity itself."""
        loose = Phrase(index, index, parse.shape[index], governor="", is_oblique=False, role=role)
        self.found.append((parse, loose))
        return loose

    def _lesions(self, owners: Owners, owner: Phrase | None, index: int, attribute: Attribute) -> list[Phrase]:
        parse, relation = owners.parse, attribute.relation
        if relation in ("hasTumEvid", "hasViability") and (shared := self._shared(owners, owner, index)):
            return shared
        if owner:
            return [] if _is_whole_size(attribute) and owners.is_second_size(owner, index, attribute) else [owner]
        for tumor in owners.tumors:
            if tumor.head > index and tumor.governor != K.NEAR:
                return [tumor]
        if _is_general(parse, attribute):
            return []
        if self.topic:
            return [self.topic] if _goes_on_about(self.topic, parse, index, attribute) else []
        if owners.tumors:
            return owners.tumors[:1]
        if relation in ("hasTumEvid", "hasExtent"):
            return [self._add_loose(parse, index, "evidence")]
        if relation == "hasMeasurement" and K.PLACE in parse.shape:
            return [self._add_loose(parse, index, "measurement")]
        return []

    def _shared(self, owners: Owners, owner: Phrase | None, index: int) -> list[Phrase]:
        """The lesions that share a reading, as after "both" or "they"."""
        shape = owners.shape
        for match in SHARED.finditer(shape, 0, index + 1) if K.PRONOUN in shape or K.QUANTITY in shape else ():
            pronoun = owners.parse.values[match.start(1)]
            if pronoun in _PLURAL and (owner is None or owner.head < match.start(1)):
                return self._antecedents(owners.tumors, index, is_pair=pronoun == "2")
        return owners.read_together(owner, index) if owner else []

    def _antecedents(self, tumors: list[Phrase], index: int, is_pair: bool) -> list[Phrase]:
        """The lesions of the same sentence, or else the paragraph's last set, or else its single lesions."""
        here = [(phrase, plural) for phrase, plural in self.recent if phrase in tumors and phrase.head < index]
        known = [phrase for phrase, _ in here or self.recent]
        sets = [phrase for phrase, plural in here or self.recent if plural]
        is_set_and_sample = sets and sets[0] is known[0] and known[-1].kind == K.RANK  # "cysts, the largest ..."
        if here and not is_set_and_sample:
            return known
        return sets[-1:] or (known[-2:] if is_pair else known)


def _names(parse: Parse, lesion: Phrase, is_first: bool) -> list[Attribute]:
    """A lesion's own labels, or else that of the list item that it opens."""
    terms, labels = parse.terms, parse.names.get(lesion.head) or (parse.names.get(-1, []) if is_first else [])
    return [Attribute("hasName", *terms.at(i), "a" if terms.kinds[i] == K.ARTICLE else terms.values[i]) for i in labels]


def _is_whole_size(attribute: Attribute) -> bool:
    return attribute.relation == "hasMeasurement" and not attribute.detail


def _is_general(parse: Parse, attribute: Attribute) -> bool:
    """A sum of diameters, or a procedure in advice or history, is of no one lesion."""
    if attribute.relation == "hasMeasurement":
        return parse.words[0] in ("sum", "total")
    return attribute.value == "procedure" and parse.shape[0] != K.PRONOUN and len(parse.shape) > _LONGEST_NOTE


def _goes_on_about(topic: Phrase, parse: Parse, index: int, attribute: Attribute) -> bool:
    """Whether an entity with no lesion in its own sentence belongs to the lesion of an earlier one."""
    shape, start = parse.shape, parse.terms.starts[0]
    if attribute.relation == "locatedIn":
        is_normal = "normal" in parse.values or K.NEGATION in shape[index:] and K.BE in shape
        places = [a.value for a in topic.attributes if a.relation == "locatedIn" and a.start < start]
        return not is_normal and not any(place.startswith("segment") for place in places)
    if attribute.relation == "hasTumEvid":
        return shape[0] == K.PRONOUN or topic.kind != K.DIAGNOSIS or attribute.value.startswith("LR")
    if _is_whole_size(attribute):
        return K.PRONOUN in shape[:index] or K.COLON in shape or not has_size(topic, start)
    return True
