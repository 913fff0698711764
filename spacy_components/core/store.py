"""Each step's result on the Doc: typed while in memory, plain data once serialized."""

from collections.abc import Callable
from functools import cache
from types import UnionType
from typing import Any, Generic, TypeVar, get_args, get_origin, get_type_hints
from weakref import finalize

from spacy.tokens import Doc

from ..errors import InputError
from .batching import Batched

FORMAT = 1  # results are saved by position: add fields at the end with defaults, or raise this and migrate
KEY = "radspan"

T = TypeVar("T")
_in_memory: dict[int, dict[str, Any]] = {}  # by the id of each living Doc
_hints = cache(get_type_hints)


def restore(shape: Any, data: Any) -> Any:
    """Turn serialized lists back into the named tuples, tuples and lists that a type describes."""
    origin, parts = get_origin(shape), get_args(shape)
    if not isinstance(data, list | tuple | dict):
        return data
    if origin is UnionType:
        return restore(parts[0], data)
    if isinstance(data, dict):
        return {key: restore(parts[1], value) for key, value in data.items()}
    if origin is list or Ellipsis in parts:
        return origin([restore(parts[0], item) for item in data])
    if origin is tuple:
        return tuple(map(restore, parts, data))
    return shape(*map(restore, _hints(shape).values(), data))


class Slot(Generic[T]):
    """Where one step keeps its result. Reading an empty slot runs the step with its defaults, so any step works alone.

    A slot with no shape is working memory: it is not saved, and is computed again when needed. On macOS and Windows,
    `n_process` pickles each step and getter for its workers, so none of them may hold a lambda.
    """

    def __init__(self, name: str, compute: Callable[..., T], shape: Any = None) -> None:
        self.name, self.compute, self.shape = name, compute, shape

    def get(self, doc: Doc) -> T:
        try:
            return _in_memory[id(doc)][self.name]
        except KeyError:
            saved = doc.user_data.get(KEY, {})
        if saved.get("format", FORMAT) > FORMAT:
            raise InputError(f"This Doc has radspan results in format {saved['format']}; upgrade radspan to read it.")
        value = restore(self.shape, saved[self.name]) if self.name in saved else self.compute(doc)
        self.set(doc, value)
        return value

    def take(self, doc: Doc) -> T:
        """Read working memory for the last time."""
        self.get(doc)
        return _in_memory[id(doc)].pop(self.name)

    def set(self, doc: Doc, value: T) -> None:
        if (results := _in_memory.get(id(doc))) is None:
            results = _in_memory[id(doc)] = {}
            finalize(doc, _in_memory.pop, id(doc))
        results[self.name] = value
        if self.shape:
            doc.user_data.setdefault(KEY, {"format": FORMAT})[self.name] = value

    def expose(self, extension: str = "") -> None:
        """Make the result readable and writable as `doc._.radspan_<name>`, or under another name."""
        Doc.set_extension(extension or f"{KEY}_{self.name}", getter=self.get, setter=self.set, force=True)


class Step(Batched):
    """A spaCy component that fills one slot."""

    def __init__(self, slot: Slot[Any], extension: str = "", **settings: Any) -> None:
        self.slot, self.settings = slot, settings
        slot.expose(extension)

    def __call__(self, doc: Doc) -> Doc:
        self.slot.set(doc, self.slot.compute(doc, **self.settings))
        return doc
