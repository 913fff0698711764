"""Organ scope, conjunctions, concepts and the part-of graph."""

import networkx as nx
import pytest

from spacy_components.anatomy.graph import anatomy_graph


@pytest.mark.parametrize(
    ("text", "organs"),
    [
        ("Liver: Nodular. A mass in the left lobe.", ["liver", "liver"]),
        ("Thyroid: Enlarged. A nodule in the left lobe.", ["thyroid gland", "thyroid gland"]),
        ("Lungs: Emphysema. A nodule in segment 6.", ["lung", "lung"]),
        ("A mass in the left frontal lobe. It measures 3 cm.", ["brain", "brain"]),
        ("The liver is normal. The left kidney has a cyst. It measures 2 cm.", ["liver", "kidney", "kidney"]),
        ("A liver mass. It abuts the right kidney. It measures 4 cm.", ["liver", "liver", "liver"]),
        ("The spleen is normal. An LR-5 observation.", ["spleen", "liver"]),
        ("A mass in segment 7.", ["liver"]),
        ("A 3 cm mass.", [""]),
    ],
)
def test_organ_scope(nlp, text, organs):
    assert [scope.organ for scope in nlp(text)._.radspan_organs] == organs


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("segments 2, 4A/B and 5", "2 4a 4b 5"),
        ("segments V-VIII", "5 6 7 8"),
        ("segments 5 through 8", "5 6 7 8"),
        ("segments II, III, and IVa", "2 3 4a"),
        ("S5/8", "5 8"),
        ("S5/S8", "5 8"),
        ("seg. IV b", "4b"),
        ("segment six", "6"),
        ("the seventh segment", "7"),
        ("VI and VII segments", "6 7"),
        ("segment 6, 3 cm", "6"),
        ("segment 6 and 2 cysts", "6"),
        ("segment 7, 2 x 3 cm", "7"),
        ("segment 8 (series 4, image 2)", "8"),
        ("segment 9", ""),
        ("the patient's 3 cm mass", ""),
    ],
)
def test_segments_branch_right(nlp, text, numbers):
    assert phrases(nlp(f"Lesions in {text}.")) == [f"segment {number}" for number in numbers.split()]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("main, right and proximal left portal veins", ["main portal vein", "right portal vein", "left portal vein"]),
        ("right and middle hepatic veins", ["right hepatic vein", "middle hepatic vein"]),
        ("right and left lobes", ["right lobe", "left lobe"]),
        ("left lateral segment", ["lateral section"]),
        ("right posterior portal vein", ["branch of portal vein"]),
    ],
)
def test_veins_and_lobes_branch_left(nlp, text, expected):
    assert phrases(nlp(f"Involving the {text}.")) == expected


@pytest.mark.parametrize(
    ("text", "name", "fma", "radlex"),
    [
        ("Liver: a mass in segment VII.", "segment 7 of liver", "FMA15745", "RID67"),
        ("Liver: a mass in segment 4b.", "segment 4b of liver", "", "RID13116"),
        ("Liver: a mass in the left lobe.", "left lobe of liver", "FMA13363", "RID69"),
        ("Liver: a mass in the caudate.", "caudate lobe of liver", "FMA13365", "RID77"),
        ("Thrombus in the MPV.", "main portal vein", "FMA50735", "RID34467"),
        ("A renal cyst.", "kidney", "FMA7203", "RID205"),
        ("Liver: a mass in segement 7.", "segment 7 of liver", "FMA15745", "RID67"),
        ("A hepatci cyst.", "liver", "FMA7197", "RID58"),
        ("Normal pancraes.", "pancreas", "FMA7198", "RID170"),
    ],
)
def test_places_have_ids(nlp, text, name, fma, radlex):
    place = nlp(text)._.radspan_places[-1]
    assert (place.name, place.fma, place.radlex) == (name, fma, radlex)


@pytest.mark.parametrize("text", ["segment VIIII", "segment XII", "the light lobe", "the lift lobe"])
def test_a_typo_is_never_a_numeral_or_a_side(nlp, text):
    assert [place.name for place in nlp(f"Liver: a mass in {text}.")._.radspan_places] == ["liver"]


def test_the_same_words_name_a_part_of_the_organ_in_scope(nlp):
    doc = nlp("Thyroid: a nodule in the left lobe.\nLiver: a mass in the left lobe.")
    assert [place.organ for place in doc._.radspan_places if "lobe" in place.name] == ["thyroid gland", "liver"]


def test_graph():
    graph = anatomy_graph()
    assert nx.is_directed_acyclic_graph(graph)
    assert nx.shortest_path(graph, "segment 4a of liver", "liver")[1:-1] == [
        "segment 4 of liver",
        "medial section of liver",
        "left lobe of liver",
    ]
    right = {name.split()[1] for name in nx.ancestors(graph, "right lobe of liver") if name.startswith("segment")}
    assert right == set("5678")
    assert not nx.has_path(graph, "segment 1 of liver", "left lobe of liver")


@pytest.mark.parametrize("ontology", ["fma", "radlex"])
def test_ids_exist_in_the_ontologies(shared, ontology):
    rows = (shared / "ontology" / f"{ontology}.tsv").read_text(encoding="utf-8").splitlines()
    ours = {identifier for _, identifier in anatomy_graph().nodes(data=ontology) if identifier}
    assert ours
    assert ours - {row.split("\t")[0] for row in rows} == set()


def phrases(doc):
    return [phrase for conjunction in doc._.radspan_conjunctions for phrase in conjunction.phrases]
