"""Which column plays which role."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from radspan.errors import InputError
from radspan.readers.model import Layout

# Names are compared without case, spaces or punctuation. A column named as the role itself wins over the others.
REPORT_NAMES = {
    "id": "reportid reportnumber reportno accession accessionnumber accessionnum accessionno accessionid accnum "
    "noteid documentid docid examid studyid orderid orderprocid uid",
    "text": "report reporttext radiologyreport fullreport fulltext reportbody body narrative reportnarrative "
    "note notetext result resulttext content",
    "findings": "finding findingstext",
    "impression": "impressions impressiontext conclusion conclusions",
    "line": "linenumber linenum lineno linenbr noteline reportline",
}
TIMELINE_NAMES = {
    "patient": "patientid patid patientnumber mrn patientmrn patmrnid medicalrecordnumber subject subjectid personid",
    "date": "examdate examinationdate studydate scandate reportdate resultdate servicedate dateofservice "
    "proceduredate notedate datetime examdatetime studydatetime charttime chartdate",
}
CLINICAL_NAMES = {
    "child_pugh": "childpughclass childpughgrade childclass ctp ctpclass",
    "child_pugh_score": "childpughpoints ctpscore",
    "ecog": "ecogps ecogscore ecogstatus ecogperformancestatus performancestatus",
    "afp": "alphafetoprotein serumafp afplevel afpvalue",
    "peak_afp": "afppeak maxafp highestafp",
    "bilirubin": "totalbilirubin bilirubintotal serumbilirubin tbili bili",
    "albumin": "serumalbumin alb",
    "inr": "ptinr",
    "ascites": "",
    "encephalopathy": "hepaticencephalopathy",
    "transplant_candidate": "transplanteligible",
    "distant_metastasis": "distantmetastases",
}
USUAL_NAMES = REPORT_NAMES | TIMELINE_NAMES | CLINICAL_NAMES
KNOWN_NAMES = {name for role, names in USUAL_NAMES.items() for name in (role.replace("_", ""), *names.split())}
TEXT_ROLES = ("text", "findings", "impression")
UNIT = re.compile(r"[(\[].*[)\]]|(?<=[ _,])([nmuµμ]?g|[uµμ]mol|[ik]?u|kiu)[ _/]?[dm]?l\s*$", re.IGNORECASE)
LONGEST_NAME = 64
NOT_A_NAME = re.compile(r"\n|\w \w+\.(\s|$)|\d\d|^[\d\W]+$|(\S\s+\S*){4}")  # a sentence, a number, a date or an id


class Rank(NamedTuple):
    """How much a record looks like the header."""

    has_text: bool = False  # a cell names a column that holds the report
    known: int = 0  # cells with a usual name, or one that the user gave
    names: int = 0  # cells that could be names at all


@lru_cache(maxsize=1024)
def squashed(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower().replace("µ", "u").replace("μ", "u"))


@lru_cache(maxsize=1024)
def name_and_unit(header: str) -> tuple[str, str]:
    """ "AFP (ng/mL)" and "afp_ng_ml" are both ("afp", "ngml")."""
    header = header[: 2 * LONGEST_NAME]
    unit = UNIT.search(header)
    return squashed(UNIT.sub("", header)), squashed(unit[0]) if unit else ""


def named(name: str, headers: Iterable[str]) -> list[str]:
    """The headers that a user means by this name."""
    alike = [header for header in headers if squashed(header) == squashed(name)]
    return [name] if name in alike else alike


def candidates(role: str, headers: Sequence[str], layout: Layout) -> list[str]:
    if role in layout.columns:
        return named(layout.columns[role], headers) if layout.columns[role] else []
    if (role in TEXT_ROLES and layout.columns.get("text")) or (role == "text" and layout.columns.get("findings")):
        return []
    taken = set(map(squashed, layout.columns.values()))
    names = {header: name_and_unit(header)[0] for header in headers if squashed(header) not in taken}
    for wanted in ([squashed(role)], USUAL_NAMES[role].split()):
        if fitting := [header for header, name in names.items() if name in wanted]:
            return fitting
    return []


def is_name(cell: str) -> bool:
    return 0 < len(cell) <= LONGEST_NAME and not NOT_A_NAME.search(cell)


def header_rank(cells: Sequence[str], layout: Layout) -> Rank:
    given = set(map(squashed, filter(None, layout.columns.values())))
    short = [cell for cell in cells if len(cell) <= 2 * LONGEST_NAME]
    known = [cell for cell in short if squashed(cell) in given or name_and_unit(cell)[0] in KNOWN_NAMES]
    return Rank(bool(known and text_columns(known, layout)), len(known), sum(map(is_name, short)))


def text_columns(headers: Sequence[str], layout: Layout) -> list[str]:
    return [header for role in TEXT_ROLES for header in candidates(role, headers, layout)]


def listed(headers: Sequence[str]) -> str:
    """The columns for an error message, unless they may be a first report rather than a header."""
    rank = header_rank(headers, Layout())
    if rank.names < len(headers) and (2 * rank.names <= len(headers) or not rank.known):
        return "the file seems to have no header row"
    return "the columns are " + ", ".join(repr(header) if is_name(header) else "…" for header in headers)


def roles_wanted(layout: Layout) -> list[str]:
    timeline = [role for role in TIMELINE_NAMES if layout.timeline != "skip" or role in layout.columns]
    return [*REPORT_NAMES, *timeline, *(CLINICAL_NAMES if layout.clinical else ())]


def find_columns(headers: Sequence[str], layout: Layout) -> dict[str, str]:
    """Role -> header. Two columns that fit one role are an error, never a guess."""
    found = {}
    for role in roles_wanted(layout):
        fitting = candidates(role, headers, layout)
        if role == "text" and fitting and squashed(fitting[0]) != "text":  # a "note" beside findings may be a remark
            fitting += candidates("findings", headers, layout)
        if len(fitting) > 1:
            choices = " and ".join(map(repr, fitting))
            fix = f"--column {role}=NAME" + (" or findings=NAME" if role == "text" else "")
            raise InputError(f"{choices} could each be the {role}: rename one, or give {fix}; {listed(headers)}")
        if fitting:
            found[role] = fitting[0]
    return found


def used_columns(headers: Sequence[str], layout: Layout) -> set[str]:
    return {*find_columns(headers, layout).values(), *(kept for name in layout.keep for kept in named(name, headers))}


def check_distinct(headers: Sequence[str], layout: Layout) -> None:
    """A row holds one cell for each name, so of two columns with one name the first would be lost."""
    for name, count in Counter(filter(None, headers)).items():
        if count > 1 and name in used_columns(headers, layout):
            raise InputError(f"two columns are called {name!r}")


def check_columns(headers: Sequence[str], layout: Layout) -> None:
    """Refuse an input that lacks a column that the user named or that the job needs."""
    for role in layout.columns.keys() - USUAL_NAMES.keys():
        raise InputError(f"no role is called {role!r}; the roles are {', '.join(USUAL_NAMES)}")
    for name in (*layout.columns.values(), *layout.keep):
        if name and not named(name, headers):
            raise InputError(f"no column is called {name!r}; {listed(headers)}")
    needed = [TEXT_ROLES, ("patient",), ("date",)] if layout.timeline == "need" else [TEXT_ROLES]
    for roles in needed:
        if not any(candidates(role, headers, layout) for role in roles):
            raise InputError(f"found no {roles[0]} column: name it with --column {roles[0]}=NAME; {listed(headers)}")
