"""brat's standoff format (https://brat.nlplab.org/standoff.html), with no knowledge of tumors."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from radspan.errors import InputError


@dataclass(eq=False)
class Entity:
    """An attribute that is only a flag has an empty value."""

    type: str
    start: int
    end: int
    attributes: dict[str, str] = field(default_factory=dict)
    note: str = ""
    id: str = ""


class Relation(NamedTuple):
    type: str
    source: Entity
    target: Entity


@dataclass
class Standoff:
    entities: list[Entity] = field(default_factory=list)
    relations: list[Relation] = field(default_factory=list)
    equivalences: list[tuple[str, list[Entity]]] = field(default_factory=list)


def parse_standoff(annotations: str, text: str) -> Standoff:
    """Equivalences are read as chains of relations. Errors give a line's number, never its words."""
    lines = [(number, line.rstrip("\r")) for number, line in enumerate(annotations.split("\n"), 1) if line.strip()]
    entities: dict[str, Entity] = {}
    relations: list[Relation] = []
    for number, line in sorted(lines, key=lambda item: item[1][0] != "T"):  # a line may refer to a later one
        try:
            name, fields, *rest = line.split("\t", 2)
            kind, *arguments = fields.replace(";", " ").split()
            if name[0] == "T":
                if name in entities:
                    raise InputError("its id is used twice")
                entities[name] = _entity(name, kind, list(map(int, arguments)), "".join(rest), text)
            elif name[0] in "R*":
                members = [entities[argument.split(":")[-1]] for argument in arguments]
                relations += [Relation(kind, *pair) for pair in pairwise(members)]
            elif name[0] in "AM" and arguments[0][0] == "T":
                entities[arguments[0]].attributes[kind] = "".join(arguments[1:])
            elif name[0] == "#" and arguments[0][0] == "T":
                entities[arguments[0]].note = "".join(rest).strip()
            elif name[0] not in "AM#N":
                raise InputError("only entities, relations, attributes and notes are read, not events")
        except InputError as error:
            raise InputError(f"line {number}: {error}") from None
        except KeyError:
            raise InputError(f"line {number}: refers to an entity that is not there") from None
        except (ValueError, IndexError):
            raise InputError(f"line {number}: is not brat standoff, whose fields are separated by tabs") from None
    return Standoff(list(entities.values()), relations)


def _entity(name: str, kind: str, offsets: list[int], words: str, text: str) -> Entity:
    """An entity in several pieces is taken from its first character to its last."""
    pieces = [text[start:end] for start, end in zip(offsets[::2], offsets[1::2], strict=True)]
    if not words.strip() or " ".join(pieces).split() != words.split():
        raise InputError("its offsets do not give its words: has the text file, or its line ends, been changed?")
    return Entity(kind, min(offsets), max(offsets), id=name)


def format_standoff(standoff: Standoff, text: str) -> str:
    entities = sorted(standoff.entities, key=lambda entity: (entity.start, entity.end))
    ids = {entity: f"T{number}" for number, entity in enumerate(entities, 1)}
    groups = {
        "T": [f"{entity.type} {_located(entity, text)}" for entity in entities],
        "A": [f"{name} {ids[e]} {value}".strip() for e in entities for name, value in e.attributes.items()],
        "#": [f"AnnotatorNotes {ids[entity]}\t{entity.note}" for entity in entities if entity.note],
        "R": [f"{kind} Arg1:{ids[source]} Arg2:{ids[target]}" for kind, source, target in standoff.relations],
    }
    lines = [f"{code}{number}\t{line}" for code, group in groups.items() for number, line in enumerate(group, 1)]
    lines += [f"*\t{kind} {' '.join(ids[member] for member in members)}" for kind, members in standoff.equivalences]
    return "".join(f"{line}\n" for line in lines)


def _located(entity: Entity, text: str) -> str:
    """brat wants an entity that runs over a line end in pieces."""
    pieces, start = {}, entity.start
    for line in text[entity.start : entity.end].splitlines(keepends=True):
        if words := line.strip():
            first = start + line.index(words)
            pieces[f"{first} {first + len(words)}"] = words
        start += len(line)
    return f"{';'.join(pieces)}\t{' '.join(pieces.values())}"
