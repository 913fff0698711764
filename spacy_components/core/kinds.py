"""The kinds of term, and grammars over them.

Each kind has a one-letter code, so a report reads as a short string of codes and a token grammar is a regular
expression over that string. A terms file names the kinds in lower case.
"""

import re
import string

_code = iter(string.ascii_letters + string.digits + "".join(map(chr, range(0xE0, 0xF7)))).__next__

WORD = _code()  # any word that no grammar needs

# Punctuation and layout
STOP = _code()
COMMA = _code()
SEMICOLON = _code()
COLON = _code()
OPEN = _code()
CLOSE = _code()
DASH = _code()
SLASH = _code()
QUERY = _code()
BULLET = _code()
HASH = _code()
ARROW = _code()
HEADER = _code()

# Function words
ARTICLE = _code()
AND = _code()
OR = _code()
BUT = _code()
IN = _code()
OF = _code()
WITH = _code()
TO = _code()
FROM = _code()
NEAR = _code()  # its object is a landmark, not the place of the finding
PREPOSITION = _code()
BE = _code()
VERB = _code()
THERE = _code()
PRONOUN = _code()
WHICH = _code()
RESPECTIVELY = _code()

# Numbers
NUMBER = _code()
NUMERAL = _code()  # only ever a label: "VII", "4a"
POINT = _code()
TIMES = _code()
UNIT = _code()
BOUND = _code()
SUBCENTIMETER = _code()
QUANTITY = _code()
RANK = _code()  # picks from a set, and can stand for the noun: "largest", "other"
POINTER = _code()  # the number after it is no size or count: "series", "image"

# Assertion cues. The past participles look back.
NEGATION = _code()
NEGATED = _code()
HEDGE = _code()
HEDGED = _code()
FAVOR = _code()
PRIOR = _code()
HISTORY = _code()
HYPOTHESIS = _code()
NOW = _code()

# Anatomy
ORGAN = _code()
PLACE = _code()  # a named part of an organ
SIDE = _code()
LOBE = _code()
SEGMENT = _code()
VEIN = _code()
STRUCTURE = _code()  # has a size of its own and is no tumor: "duct", "fluid"

# Tumors
LESION = _code()
VAGUE = _code()
SITE = _code()
DIAGNOSIS = _code()
READING = _code()
CATEGORY = _code()
TREATMENT = _code()
VIABILITY = _code()
ENHANCEMENT = _code()
PART = _code()
TRAIT = _code()
CHANGE = _code()
THROMBUS = _code()
INVASION = _code()
EXTENT = _code()
STAGE = _code()
MEASURE = _code()  # a whole size, once its numbers and unit have been read

# Chest
FINDING = _code()
CONCEPT = _code()

CODES = {name: code for name, code in globals().items() if name.isupper()}
NAMES = {code: name.lower() for name, code in CODES.items()}


def grammar(pattern: str) -> re.Pattern[str]:
    """Compile a regular expression that is written in kinds, such as "NUMBER (TIMES NUMBER)* UNIT"."""
    return re.compile(re.sub(r"[A-Z]{2,}|\s+", lambda name: name[0].strip() and CODES[name[0]], pattern))


def any_of(names: str) -> frozenset[str]:
    """The codes of some kinds, such as "AND OR BUT"."""
    return frozenset(CODES[name] for name in names.split())
