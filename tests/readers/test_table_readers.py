import csv
import io
import json
from datetime import date, datetime
from decimal import Decimal

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from radspan.errors import InputError
from radspan.readers import Layout, Report, read_reports
from radspan.readers.delimited import csv_rows

HEADER = ["id", "patient", "date", "text", "afp"]
ROWS = [
    ["007", "P1", "2024-03-14", 'FINDINGS: 2.4 cm "LR-5" mass, segment 7; 2 × 1 cm cyst.\nIMPRESSION: HCC.', "1,200"],
    ["008", "P1", "2024-06-02", "Normal liver.", ""],
]
CLEAN = [
    Report("007", ROWS[0][3], "P1", "2024-03-14", {"afp": 1200}),
    Report("008", "Normal liver.", "P1", "2024-06-02"),
]


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(content, name="in.csv", **layout):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_reports([tmp_path / name], Layout(**layout)))

    return read


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        if sheet["A2"].value == 7:
            sheet["A2"].number_format = "000"
    book.save(file)
    return file.getvalue()


def parquet(records):
    file = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(records), file)
    return file.getvalue()


RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
SAVED_AS = {
    "plain.csv": as_csv([HEADER, *ROWS]),
    "EXCEL.CSV": "\ufeffsep=;\r\n" + as_csv([HEADER, *ROWS], delimiter=";"),
    "tabs.tsv": as_csv([HEADER, *ROWS], delimiter="\t"),
    "excel_tabs.txt": as_csv([HEADER, *ROWS], delimiter="\t"),
    "dated_tabs.txt": as_csv([["Exported: today"], HEADER, *ROWS], delimiter="\t"),
    "open_rows.csv": as_csv([HEADER, *([*row, ""] for row in ROWS)]),
    "open_header.csv": as_csv([[*HEADER, ""], *ROWS]),
    "pipes.csv": as_csv([HEADER, *ROWS], delimiter="|", quoting=csv.QUOTE_ALL),
    "titled.csv": as_csv([["Radiology report"], [], ["Run", "today"], HEADER, [""] * 5, *ROWS, []]),
    "joined.csv": as_csv([HEADER, ROWS[0], HEADER, ROWS[1], ["(2 rows affected)"]]),
    "names.csv": as_csv([["Accession No.", " MRN", "Exam Date", "REPORT_TEXT", "AFP (ng/mL)"], *ROWS]),
    "postgres.tsv": "".join("\t".join(c.replace("\n", "\\n") or "\\N" for c in r) + "\n" for r in [HEADER, *ROWS]),
    "lines.jsonl": "\n\n".join(map(json.dumps, RECORDS)),
    "list.json": json.dumps(RECORDS, indent=2),
    "typed.xlsx": workbook(
        notes=[["Exported today"]], data=[HEADER, [7, "P1", date(2024, 3, 14), ROWS[0][3], 1200, "see"], ROWS[1]]
    ),
    "table.parquet": parquet(RECORDS),
    "typed.parquet": parquet(
        [
            RECORDS[0] | {"date": datetime(2024, 3, 14), "text": ROWS[0][3].encode(), "afp": Decimal("1200.000")},
            RECORDS[1] | {"date": datetime(2024, 6, 2), "text": ROWS[1][3].encode(), "afp": None},
        ]
    ),
}


@pytest.mark.parametrize("name", SAVED_AS)
def test_everyday_forms_give_the_same_reports(read, name):
    assert read(SAVED_AS[name], name, timeline="need") == CLEAN


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_other_encodings_are_named_by_the_user(read, encoding):
    assert read(SAVED_AS["plain.csv"].encode(encoding), timeline="need", encoding=encoding) == CLEAN


def test_a_database_decimal_that_is_whole_reads_as_a_whole_number(read):
    cells = {"id": Decimal("71.0000000000"), "line": Decimal("1.0000000000"), "ecog": Decimal("0E-10"), "text": "Cyst."}
    assert read(parquet([cells]), "a.parquet") == [Report("71", "Cyst.", clinical={"ecog": 0})]


def test_a_bad_byte_spoils_only_its_report(read):
    bad, good = read(SAVED_AS["plain.csv"].encode("cp1252"))
    assert "--encoding" in bad.error and bad.id == "007"
    assert good.error is None


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "empty"),
        ("a.txt", " \n", "empty"),
        ("a.csv", "id,text\n", "empty"),
        ("a.csv", "id,words\n1,Secret mass.\n", "no text column.*'id', 'words'"),
        ("a.csv", "1,Secret liver mass.\n2,Secret cyst.\n", "no header row"),
        ("a.csv", "A123,Secret liver\nA124,Secret cyst\n", "no header row"),
        ("a.csv", ",id,words\n0,A,Secret mass\n", "no text column.*'id', 'words'"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.csv", "id,report,narrative\n1,a,b\n", "'report' and 'narrative' could each be the text"),
        ("a.csv", "id,findings,note\n1,a,b\n", "'note' and 'findings' could each be the text"),
        ("a.csv", "id,text,text\n1,a,b\n", "two columns"),
        ("a.csv", 'id,text\n1,"Secret mass.\n2,Cyst.\n', "quotation mark"),
        ("a.csv", "id,text\n1,a\n".encode("utf-16"), "--encoding"),
        ("a.txt", b"Secret 2 \xd7 1 cm", "--encoding"),
        ("a.jsonl", "Secret mass.", "line 1 is not valid JSON"),
        ("a.xlsx", "Secret", "not an Excel workbook"),
        ("a.xlsx", workbook(a=[HEADER, *ROWS], b=[HEADER, *ROWS]), "--sheet"),
        ("a.parquet", "Secret", "not a Parquet file"),
        ("a.pdf", "Secret", "cannot read .pdf"),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "bytes",
)
def test_unusable_input_names_the_file_and_cause_but_no_text(read, name, content, cause):
    with pytest.raises(InputError, match=f"{name}: .*{cause}") as refusal:
        read(content, name)
    assert "Secret" not in str(refusal.value) and "\n" not in str(refusal.value)


def test_columns_can_be_named_switched_off_and_kept(read):
    content = "Acc,Words,AFP,Site\n1,Cyst.,high,North\n"
    [report] = read(content, columns={"id": "acc", "text": "words", "afp": ""}, keep=["site"])
    assert report == Report("1", "Cyst.", kept={"site": "North"})
    with pytest.raises(InputError, match="no column is called 'ward'"):
        read(content, columns={"text": "words"}, keep=["ward"])


def test_two_columns_with_one_name_are_refused_only_if_they_are_used(read):
    content = "Words,ecog,ecog,site,site\nCyst.,0,2,a,b\n"
    assert read(content, columns={"text": "Words", "ecog": ""}) == [Report("1", "Cyst.")]
    with pytest.raises(InputError, match="two columns are called 'ecog'"):
        read(content, columns={"text": "Words"})
    with pytest.raises(InputError, match="two columns are called 'site'"):
        read(content, columns={"text": "Words"}, clinical=False, keep=["Site"])


def test_a_row_is_not_taken_for_the_header_above_it(read):
    assert [r.text for r in read(",text,kind\n0,Cyst.,Addendum\n1,Mass.,Report\n2,None.,x")] == [
        "Cyst.",
        "Mass.",
        "None.",
    ]


def test_a_text_file_is_an_export_only_if_it_is_laid_out_as_one(read):
    assert [r.text for r in read("case,text\na,Cyst.\nb,Mass.\n", "a.txt")] == ["Cyst.", "Mass."]
    for report in ("FINDINGS\nCyst.\nMass.", "Liver: as in the last\nreport, stable\ncyst, 2 cm.", "CT, report\nCyst."):
        assert [r.text for r in read(report, "a.txt")] == [report]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("id,text,site\n1,A cyst\nand a mass,North\n2,Normal,South\n", "line break"),
        ("id,text\n1,A cyst\nand a mass\n2,Normal\n", "line break"),
        ("id,text,site\n1,A cyst, and a mass,\n2,Normal,\n3,Normal,\n", "separator"),
    ],
)
def test_unquoted_text_is_not_read_as_the_start_of_its_report(read, content, cause):
    first, *_, last = read(content)
    assert cause in first.error and last.error is None


def test_bad_rows_keep_their_place(read):
    reports = read('{"id": 1, "text": "Cyst."}\nbroken\n{"id": 3}\n{"ID": 4, "Text": "Mass."}', "a.jsonl")
    assert [(r.id, r.error) for r in reports] == [
        ("1", None),
        ("2", "line 2 is not valid JSON"),
        ("3", "no report text"),
        ("4", None),
    ]
    assert "more cells" in read("id,text\n1,Mass, 2 cm\n")[0].error


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("id,impression,findings\n1,HCC.,Mass.", "FINDINGS:\nMass.\n\nIMPRESSION:\nHCC."),
        ("id,findings,impression\n1,NULL,Impression: HCC.", "Impression: HCC."),
        ("id,narrative,impression\n1,Mass.,HCC.", "Mass.\n\nIMPRESSION:\nHCC."),
        ("id,text,impression\n1,Mass. Impression: HCC.,HCC.", "Mass. Impression: HCC."),
        ("id,text\n1,<b>Liver:</b> cyst <1 cm &amp; mass >2 cm<br>HCC.", "Liver: cyst <1 cm & mass >2 cm\nHCC."),
    ],
)
def test_sections_become_one_text(read, content, text):
    assert read(content)[0].text == text


def test_numbered_rows_are_joined_in_order_wherever_they_are(read):
    content = "ORDER_PROC_ID,LINE,NARRATIVE,ecog\nb,10,ten,\na,1,only,0\nb,2,two,1\nb,2,two,1\nc,1,x,\nc,1,y,\nd,2,z,\n"
    b, a, c, d = read(content)
    assert (b, a) == (Report("b", "two\nten", clinical={"ecog": 1}), Report("a", "only", clinical={"ecog": 0}))
    assert "same id and line number" in c.error and "earlier lines are missing" in d.error


def test_a_report_cut_at_a_field_width_is_mended(read):
    text = "x" * 240 + " a mass 12.5 cm wide"
    assert read(as_csv([["id", "line", "text"], [1, 1, text[:250]], [1, 2, text[250:]]]))[0].text == text


def test_a_folder_goes_on_past_an_empty_file(tmp_path):
    (tmp_path / "2024").mkdir()
    for name, text in {"2024/a.txt": "Cyst.", "b.TXT": "", "c.txt": "Mass.", ".d.txt": "x", "e.csv": "x"}.items():
        (tmp_path / name).write_text(text)
    assert [(r.id, bool(r.error)) for r in read_reports([tmp_path])] == [("2024/a", False), ("b", True), ("c", False)]


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(st.lists(st.text('ab ,;|\t"\n\r', max_size=12), min_size=1, max_size=4), st.sampled_from(",;\t|"))
def test_any_text_survives_any_separator(texts, separator):
    rows = [[str(number), "a" + text] for number, text in enumerate(texts)]
    content = io.StringIO(as_csv([["id", "text"], *rows], delimiter=separator), newline="")
    assert [list(row.cells.values()) for row in csv_rows(content, Layout())] == rows
