import json
import random
from pathlib import Path

import pytest
from spacy.tokens import DocBin

from radspan.errors import InputError
from radspan.liver.labels import Labels, read_labels, write_labels
from radspan.liver.labels.standoff import Entity, Standoff, format_standoff, parse_standoff
from radspan.liver.running import drafted, run_on

ASSETS = Path(__file__).parents[2] / "assets/liver"
TEXT = (
    "Liver: Several lesions, suspicious for HCC.\r\nSegment 8: 3.0 x 2.1 cm, previously 2.2 cm.\r\n"
    "Segments 2 and 3: 14 mm.\r\nNo cyst. The spleen is 15 cm. A left renal mass.\r\nImpression: A right lobe\r\nmass."
)
LINE = {"id": "a", "text": "Liver: A 2 cm cyst.", "clusters": [[[14, 18]]]}


def entity(number, kind, words, text=TEXT):
    start = text.index(words)
    return f"T{number}\t{kind} {start} {start + len(words)}\t{words}"


# As the paper marks a report: sizes as heads, nested relations, whole phrases, and no notes
ANNOTATIONS = [
    "R1\thasCount Arg1:T1 Arg2:T2\t",
    entity(1, "Tumor_reference", "lesions"),
    entity(2, "Tumor_count", "Several"),
    entity(3, "Tumorhood_evidence", "suspicious for HCC"),
    entity(4, "Anatomy", "Segment 8"),
    entity(5, "Measurement", "3.0 x 2.1 cm"),
    entity(6, "Measurement", "2.2 cm"),
    entity(7, "Anatomy", "Segments 2 and 3"),
    entity(8, "Measurement", "14 mm"),
    entity(9, "Negation", "No"),
    entity(10, "Tumor_reference", "cyst"),
    entity(11, "Anatomy", "spleen"),
    entity(12, "Measurement", "15 cm"),
    entity(13, "Anatomy", "left renal"),
    entity(14, "Tumor_reference", "mass"),
    entity(15, "Anatomy", "Liver"),
    f"T16\tTumor_reference {len(TEXT) - 11} {len(TEXT) - 7};{len(TEXT) - 5} {len(TEXT) - 1}\tlobe mass",
    "A1\tisCancer T3",
    "A2\tOrgan T13 NonLiver",
    "#1\tAnnotatorNotes T5\tchecked twice",
    "R2\thasTumEvid Arg1:T1 Arg2:T3",
    "R3\tlocatedIn Arg1:T5 Arg2:T4",
    "R4\thadMeasurement Arg1:T5 Arg2:T6",
    "R5\tlocatedIn Arg1:T8 Arg2:T7",
    "R6\tisNegated Arg1:T10 Arg2:T9",
    "R7\trefersTo Arg1:T12 Arg2:T11",
    "R8\tlocatedIn Arg1:T14 Arg2:T13",
    "R9\tlocatedIn Arg1:T1 Arg2:T15",
    "R10\tparticularization Arg1:T1 Arg2:T5",
    "R11\tparticularization Arg1:T1 Arg2:T8",
    "*\tEquiv T5 T16",
]


def read_annotations(folder, nlp, lines, text=TEXT):
    (folder / "a.txt").write_bytes(text.encode())
    (folder / "a.ann").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    return read_labels([folder], nlp)[0]


def read_lines(folder, nlp, *lines):
    (folder / "a.jsonl").write_text("\n\n".join(map(json.dumps, lines)), "utf-8-sig")
    return read_labels([folder / "a.jsonl"], nlp)


def essence(labels):
    templates = [(template.start, template.kind, set(template.attributes)) for template in labels.templates]
    pairs = {(min(labels.clusters[a]), min(labels.clusters[b])) for a, b in labels.particularizations}
    return labels.text, templates, sorted(map(sorted, labels.clusters)), pairs


def test_the_papers_annotations_give_lesions(tmp_path, nlp):
    labels = read_annotations(tmp_path, nlp, ANNOTATIONS)
    kinds = [template.kind for template in labels.templates]
    assert kinds == ["tumor", "tumor", "tumor", "negation", "anatomy", "elsewhere", "tumor"]
    clusters = [[TEXT[start:end] for start, end in cluster] for cluster in labels.clusters]
    assert clusters == [["lesions"], ["3.0", "lobe\r\nmass"], ["14"]]
    assert labels.particularizations == [(0, 1), (0, 2)]
    assert [attribute.mm for attribute in labels.templates[1].attributes] == [(), (30, 21), (22,)]
    doc = run_on(nlp, labels, ["templates", "references"])
    assert doc._.tumor_summary.largest_malignant_mm == 30
    assert {segment for lesion in doc._.lesions for segment in lesion.segments} == {"2", "3", "8"}

    write_labels([labels], tmp_path / "again", nlp)
    assert essence(read_labels([tmp_path / "again"], nlp)[0]) == essence(labels)


def test_a_labelled_class_and_a_note_outrank_the_words(tmp_path, nlp):
    lines = [line.replace("isCancer", "isBenign").replace("checked twice", "= 41 x 9 mm") for line in ANNOTATIONS]
    doc = run_on(nlp, read_annotations(tmp_path, nlp, lines), ["templates", "references"])
    assert {lesion.malignancy for lesion in doc._.lesions} == {"benign"}
    assert max(lesion.size_mm for lesion in doc._.lesions) == 41


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("T20\tAnatomy 0 5\tSmith", "offsets do not give its words"),
        ("T20 Anatomy 0 5 Liver", "separated by tabs"),
        ("T20\tPerson 0 5\tLiver", "entities are TumorReference"),
        ("T1\tAnatomy 0 5\tLiver", "used twice"),
        ("T20\tMeasurement 0 5\tLiver", "cannot read this Measurement"),
        ("R20\tlocatedIn Arg1:T1 Arg2:T99", "not there"),
        ("R20\tlocatedIn Arg1:T1 Arg2:T2", "must lead to"),
        ("R20\tnear Arg1:T1 Arg2:T2", "relations are"),
        ("E1\tTumor:T1", "not events"),
        ("#2\tAnnotatorNotes T4\t= Smith", "cannot read this Anatomy"),
        ("#2\tAnnotatorNotes T3\t= Smith", "cannot read this TumorhoodEvidence"),
        ("A3\tCertainty T3 Smith", "Certainty is"),
    ],
)
def test_bad_annotations_are_named_without_their_words(tmp_path, nlp, line, cause):
    with pytest.raises(InputError, match=f"a.ann: .*{cause}") as raised:
        read_annotations(tmp_path, nlp, [*ANNOTATIONS, line])
    assert "Smith" not in str(raised.value)


@pytest.mark.parametrize("name", ["labels.jsonl", "labels.spacy", "brat"])
def test_each_format_gives_back_what_was_written(tmp_path, nlp, name):
    reports = [drafted(nlp, labels) for labels in read_labels([ASSETS / "corpus/00.jsonl"], nlp)[::6]]
    write_labels(reports, tmp_path / name, nlp)
    again = read_labels([tmp_path / name], nlp)
    assert {labels.id: essence(labels) for labels in again} == {labels.id: essence(labels) for labels in reports}
    if name != "brat":
        assert [labels.given_fields() for labels in again] == [labels.given_fields() for labels in reports]


def test_a_docbin_has_span_groups(tmp_path, nlp):
    write_labels([Labels(**LINE)], tmp_path / "a.spacy", nlp)
    (doc,) = DocBin().from_disk(tmp_path / "a.spacy").get_docs(nlp.vocab)
    assert [span.text for span in doc.spans["coref_clusters_1"]] == ["cyst"]


def test_standoff_keeps_any_span():
    chance = random.Random(0)
    for _ in range(200):
        text = "a" + "".join(chance.choices("ab ;\t\r\n\u2028😀", k=20)) + "b"
        marks = [index for index, character in enumerate(text) if character in "ab😀"]
        start, last = sorted(chance.choices(marks, k=2))
        (read,) = parse_standoff(format_standoff(Standoff([Entity("X", start, last + 1)]), text), text).entities
        assert (read.start, read.end) == (start, last + 1)


def test_references_alone_are_no_templates_and_any_id_is_a_file_name(tmp_path, nlp):
    write_labels([Labels(**LINE | {"id": "../a/b.c"})], tmp_path / "brat", nlp)
    (labels,) = read_labels([tmp_path / "brat"], nlp)
    assert (labels.id, labels.clusters, labels.templates) == ("../a/b.c", [[(14, 18)]], None)
    with pytest.raises(InputError, match="not empty"):
        write_labels([labels], tmp_path / "brat", nlp)


def test_the_bundled_templates_belong_to_the_corpus(nlp):
    corpus = {labels.id: labels for labels in read_labels([ASSETS / "corpus"], nlp)}
    joined = read_labels([ASSETS / "corpus", ASSETS / "brat"], nlp)
    templated = [labels for labels in joined if labels.templates]
    assert (len(joined), len(templated)) == (len(corpus), 40)
    for labels in templated:
        assert labels.lesions == corpus[labels.id].lesions
        assert labels.clusters == sorted(map(sorted, corpus[labels.id].clusters))


def test_a_later_line_replaces_an_earlier_one_and_counts_follow_lesions(tmp_path, nlp):
    cyst = {"class": "benign", "count": [1, 1], "size_mm": 20, "segments": []}
    later = LINE | {"lesions": [cyst | {"class": "malignant"}], "reviewer": "B"}
    (labels,) = read_lines(tmp_path, nlp, LINE | {"lesions": [cyst]}, later)
    assert (labels.counts["benign"], labels.counts["malignant"], labels.largest_malignant_mm) == ((0, 0), (1, 1), 20)
    assert labels.given_fields()["reviewer"] == "B"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"clusters": [[[14, 99]]]}, "hold no word"),
        ({"clusters": [[[14, 18]], [[14, 18]]]}, "listed twice"),
        ({"particularizations": [[0, 1]]}, "not there"),
        ({"lesions": [], "counts": {"benign": [1, 1]}}, "not the sum"),
        ({"text": None}, "has no text"),
        ({"text": "cyst" * 30_000}, "over the limit"),
        ({"templates": [{"start": 14, "end": 18, "attributes": [["hasMeasurement", 9, 13]]}]}, "no mm"),
        ({"templates": [{"start": 14, "end": 18, "attributes": [["hasCount", 7, 8, "cyst"]]}]}, "count is"),
        ({"templates": [{"start": 14, "end": 18, "kind": "cyst"}]}, "kind is"),
    ],
)
def test_bad_labels_are_named_without_their_text(tmp_path, nlp, change, cause):
    with pytest.raises(InputError, match=f"a.jsonl.*{cause}") as raised:
        read_lines(tmp_path, nlp, LINE | change)
    assert "cyst" not in str(raised.value)


@pytest.mark.parametrize("name", ["a.spacy", "a.jsonl", "a.ann", "a.csv"])
@pytest.mark.parametrize("content", [b"", b"\xff\xfe\x00 nonsense", b"id,text"])
def test_a_file_that_holds_no_labels_is_named(tmp_path, nlp, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=r"a\.(spacy|jsonl|txt|csv)"):
        read_labels([tmp_path / name], nlp)
