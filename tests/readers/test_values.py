import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from radspan.errors import InputError
from radspan.readers import Layout
from radspan.readers.dates import read_date
from radspan.readers.model import Row
from radspan.readers.reports import reports_of_rows


def read(*rows, continental=False, **layout):
    cells = (Row({"text": "Cyst.", **row}, continental=continental) for row in rows)
    return list(reports_of_rows(cells, Layout(timeline="find", **layout)))


@pytest.mark.parametrize(
    ("cells", "clinical"),
    [
        ({"afp": "<5"}, {"afp": (0, 4.999)}),
        ({"afp": "≥ 1 000"}, {"afp": (1000, None)}),
        ({"afp": ">60,500.0 ng/mL"}, {"afp": (60500.001, None)}),
        ({"afp": "1,200"}, {"afp": 1200}),
        ({"afp": "1.200,5"}, {"afp": 1200.5}),
        ({"AFP (µg/L)": "12,5"}, {"afp": 12.5}),
        ({"afp": "1.2E+05"}, {"afp": 120000}),
        ({"afp": "n/a", "ecog": "Unknown", "child_pugh": None, "inr": float("nan")}, {}),
        ({"Child-Pugh": "b7", "ECOG PS": 0.0}, {"child_pugh": "B", "ecog": 0}),
        ({"child_pugh": "Class C (10)", "ecog": "ECOG 1"}, {"child_pugh": "C", "ecog": 1}),
        ({"Child-Pugh score": 6}, {"child_pugh": "A"}),
        (
            {"transplant_candidate": "Y", "distant_metastasis": False},
            {"transplant_candidate": True, "distant_metastasis": False},
        ),
        ({"bilirubin_umol_l": "40", "albumin": "35"}, {"bilirubin_umol_l": 40, "albumin_g_dl": 3.5}),
        (
            {"bilirubin": "2.5 mg/dL", "albumin": "2,8", "inr": "1,700"},
            {"bilirubin_mg_dl": 2.5, "albumin_g_dl": 2.8, "inr": 1.7},
        ),
        ({"albumin": 2.799999952316284, "inr": 1.7000000476837158}, {"albumin_g_dl": 2.8, "inr": 1.7}),  # 32 bits
        ({"bilirubin": "1.9", "ecog": "?"}, {"bilirubin_mg_dl": 1.9}),
        ({"ascites": "None", "encephalopathy": "grade III"}, {"ascites": "none", "encephalopathy": 3}),
    ],
)
def test_clinical_values_as_people_write_them(cells, clinical):
    [report] = read(cells)
    assert (report.error, report.clinical) == (None, clinical)


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"afp": "high"}, "afp: 'high' is not a number"),
        ({"afp": "-5"}, "afp: '-5'"),
        ({"afp": "1,2,3"}, "afp: '1,2,3'"),
        ({"afp": "#DIV/0!"}, "afp: '#div/0!'"),
        ({"AFP (IU/mL)": "20"}, "afp: cannot use the unit 'iuml'"),
        ({"ecog": "0-1"}, "ecog: '0-1'"),
        ({"ecog": "-1"}, "ecog: '-1'"),
        ({"ecog": 5}, "ecog: '5'"),
        ({"child_pugh": "A9"}, "child_pugh: 'a9'"),
        ({"child_pugh": "A", "child_pugh_score": 9}, "disagree"),
        ({"bilirubin": "17", "albumin": "38"}, "mg/dL or µmol/L"),
        ({"bilirubin": "17", "albumin": "3.8"}, "mg/dL or µmol/L"),
        ({"distant_metastasis": "+"}, "distant_metastasis: '+'"),
        ({"Encephalopathy (points)": 1}, "not its Child-Pugh points"),
        ({"albumin (g/dL)": "38"}, "not between"),
        ({"ascites": "yes"}, "ascites: 'yes'"),
        ({"ecog": "Secret report text that slipped into another column"}, "a value of 51 characters"),
    ],
)
def test_a_bad_clinical_value_is_named_and_not_guessed(cells, cause):
    [report] = read(cells)
    assert cause in report.error and report.clinical == {}


def test_a_point_is_doubtful_only_in_text_where_it_may_group_thousands():
    typed, number = read({"afp": "1.234"}, {"afp": 1.234}, continental=True)
    assert "decimals or thousands" in typed.error and number.clinical == {"afp": 1.234}


@settings(derandomize=True, max_examples=50, deadline=None, database=None)
@given(st.dates().map(lambda day: day.replace(year=2000 + day.year % 8 * 4)))
def test_every_spelling_of_a_date_reads_alike(day):
    orders = dict.fromkeys(["%Y-%m-%d", "%Y/%m/%d", "%Y%m%d", "%d %b %Y", "%B %d, %Y", "%d-%b-%Y"])
    orders |= {"%d/%m/%Y": "dmy", "%d.%m.%Y": "dmy", "%m/%d/%Y": "mdy", "%m/%d/%Y 12:00 AM": "mdy"}
    orders |= {"%a, %d/%m/%Y": "dmy", "00:00 %d/%m/%Y": "dmy", "%d-%m-%YT00:00:00": "dmy", "%a %b %d %Y": "dmy"}
    assert {read_date(day.strftime(form), order) for form, order in orders.items()} == {day.isoformat()}


def test_one_clear_date_settles_the_order_of_the_others():
    assert [r.date for r in read({"date": "01/02/2024"}, {"date": "25/02/24"})] == ["2024-02-01", "2024-02-25"]
    assert read({"date": "01/02/2024"}, date_order="mdy")[0].date == "2024-01-02"
    with pytest.raises(InputError, match="--date-order"):
        read({"date": "01/02/2024"})
    with pytest.raises(InputError, match="dmy or mdy, not 'DMY'"):
        Layout(date_order="DMY")


@pytest.mark.parametrize("date", ["2024", "March 2024", "soon", "31/02/2024", "1710412200", "19012012"])
def test_a_partial_or_impossible_date_is_an_error(date):
    assert read({"date": date})[0].error.startswith("date:")


def test_excel_serials_and_hl7_timestamps():
    assert [r.date for r in read({"date": 45365}, {"date": "202403141030"})] == ["2024-03-14", "2024-03-14T10:30:00"]
