"""Saving a pipeline without the words of the reports that it has read, which include patients' names.

spaCy's own `to_disk` and `to_bytes` would save every word that it has seen.
"""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

import srsly
from spacy.language import Language
from spacy.strings import StringStore


def save_discreetly(nlp: Language) -> Language:
    vars(nlp).update(to_disk=partial(_to_disk, nlp), to_bytes=partial(_to_bytes, nlp))
    return nlp


def _to_disk(nlp: Language, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
    exclude = set(exclude)
    Language.to_disk(nlp, path, exclude=[*exclude, "strings"])
    if exclude.isdisjoint(("vocab", "strings")):
        _needed_strings(nlp).to_disk(Path(path, "vocab", "strings.json"))


def _to_bytes(nlp: Language, *, exclude: Iterable[str] = ()) -> bytes:
    parts = srsly.msgpack_loads(Language.to_bytes(nlp, exclude=exclude))
    if "vocab" in parts and "strings" in (vocab := srsly.msgpack_loads(parts["vocab"])):
        parts["vocab"] = srsly.msgpack_dumps(vocab | {"strings": _needed_strings(nlp).to_bytes()})
    return srsly.msgpack_dumps(parts)


def _needed_strings(nlp: Language) -> StringStore:
    """A word is learned anew when it is next read. Other components may need it only as a label or a vector's key."""
    strings, with_vectors = nlp.vocab.strings, getattr(nlp.vocab.vectors, "key2row", ())
    read = {form for word in nlp.vocab for form in (word.text, word.lower_, word.norm_, word.prefix_, word.suffix_)}
    read.difference_update(*nlp.pipe_labels.values())
    return StringStore([string for string in strings if string not in read or strings[string] in with_vectors])
