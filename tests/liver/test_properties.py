"""Seeded properties of the size and segment parsers, and of the pipeline on any text."""

from hypothesis import given, settings
from hypothesis import strategies as st

from radspan.liver.records import stage_record
from spacy_components.core.matcher import shipped_lexicon
from spacy_components.core.words import split_pieces

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)
ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII"]
WORDS = """liver segment S lobe right left portal vein mass lesions HCC cyst largest the a no not without possible
previously now from to and or with of in is was by x point two 1 4a 8 2.5 0 VII cm mm LR-5 LR-TR viable treated
thrombus invades metastases node kidney respectively it both other up-to between FINDINGS: IMPRESSION: ADDENDUM:
History: BCLC-A T2N0M0 Milan within . , ; : ( ) - / ? # > -> % ² ٣ İ"""


@st.composite
def sizes(draw):
    mm = draw(st.lists(st.integers(1, 300), min_size=1, max_size=3))
    unit = draw(st.sampled_from(["mm", "MM", "millimeters", "cm", "centimetres"]))
    point, space = draw(st.sampled_from(".,")), draw(st.sampled_from(["", " ", "\u00a0"]))
    numbers = [f"{n // 10}{point}{n % 10}" if unit[0] == "c" else str(n) for n in mm]
    times = draw(st.sampled_from([" x ", "x", " X ", "×", " × ", " by ", "*"]))
    return (draw(st.sampled_from(["", space + unit + " "])) + times).join(numbers) + space + unit, tuple(mm)


@seeded
@given(sizes())
def test_a_written_size_reads_back(nlp, size):
    written, mm = size
    assert [lesion.dimensions_mm for lesion in nlp(f"A liver mass measures {written}.")._.lesions] == [mm]


@seeded
@given(
    st.lists(st.integers(1, 8), min_size=1, max_size=4, unique=True),
    st.sampled_from(["segments ", "Segment ", "seg. ", "S", "Couinaud segments "]),
    st.sampled_from([", ", "/", " and ", " & "]),
    st.booleans(),
)
def test_written_segments_read_back(nlp, numbers, head, joint, roman):
    written = joint.join(ROMAN[n - 1] if roman and head != "S" else str(n) for n in numbers)
    (found,) = nlp(f"A liver mass in {head}{written}.")._.radspan_conjunctions
    assert found.phrases == [f"segment {n}" for n in numbers]


@seeded
@given(st.integers(1, 7), st.integers(1, 7), st.sampled_from(["-", "–", " to ", " through "]), st.booleans())
def test_a_range_of_segments_is_filled(nlp, first, more, joint, roman):
    last = min(first + more, 8)
    written = joint.join(ROMAN[n - 1] if roman else str(n) for n in (first, last))
    (found,) = nlp(f"A liver mass in segments {written}.")._.radspan_conjunctions
    assert found.phrases == [f"segment {n}" for n in range(first, last + 1)]


salad = st.lists(st.sampled_from([word + gap for word in WORDS.split() for gap in (*"   \n", "")]), min_size=8)


@seeded
@given(st.text("ab4. ,-–=>_'\n×\u200b") | salad.map("".join))
def test_pieces_add_up_and_terms_lie_in_order(text):
    assert "".join(split_pieces(text)) == text
    terms = shipped_lexicon().match(text)
    offsets = [offset for pair in zip(terms.starts, terms.ends, strict=True) for offset in pair]
    assert offsets == sorted(offsets)
    assert all(
        text[start:end] == text[start:end].strip() != "" for start, end in zip(terms.starts, terms.ends, strict=True)
    )


@settings(seeded, max_examples=300)
@given(st.text() | salad.map("".join))
def test_any_text_gives_a_sound_result(nlp, text):
    doc = nlp(text)
    record = stage_record(doc)
    assert doc.text == text
    for lesion in doc._.lesions:
        assert 1 <= lesion.count[0] <= (lesion.count[1] or 999)
        assert lesion.mentions
        assert all(0 <= start < end <= len(text) for start, end in lesion.mentions + lesion.evidence)
    assert bool(record["stages"]["milan"]) == (record["stage_basis"] in ("untreated", "after treatment"))
