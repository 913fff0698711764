"""Sizes, and the templates that hold them."""

import pytest


def related(doc, relation, kind="tumor"):
    templates = (template for template in doc._.radspan_templates if template.kind == kind)
    return [attribute for template in templates for attribute in template.attributes if attribute.relation == relation]


@pytest.mark.parametrize(
    ("size", "mm", "bound"),
    [
        ("24 mm", (24,), ""),
        ("2.4cm", (24,), ""),
        (".8 cm", (8,), ""),
        ("2,4 cm", (24,), ""),
        ("2.4\u00a0cm", (24,), ""),
        ("2.4 x 3.1 cm", (24, 31), ""),
        ("24×31×18 mm", (24, 31, 18), ""),
        ("2.4 cm x 31 mm", (24, 31), ""),
        ("2.4 by 3.1 centimeters", (24, 31), ""),
        ("2.4 cm (AP) x 3.1 cm (CC)", (24, 31), ""),
        ("three point two by two centimeters", (32, 20), ""),
        ("twenty three millimeters", (23,), ""),
        ("approximately 24 mm", (24,), ""),
        ("2-3 cm", (30,), "most"),
        ("2–3 cm", (30,), "most"),
        ("between 2 and 3 cm", (30,), "most"),
        ("up to 3 cm", (30,), "most"),
        ("at least 5 cm", (50,), "least"),
        ("more than 5 cm", (50,), "more"),
        ("<1 cm", (10,), "less"),
    ],
)
def test_sizes(nlp, size, mm, bound):
    doc = nlp(f"A liver mass measures {size}.")
    assert [(found.mm, found.value) for found in related(doc, "hasMeasurement")] == [(mm, bound)]


@pytest.mark.parametrize(
    ("text", "relation", "words", "value"),
    [
        ("A 3 cm liver mass, previously 2 cm.", "hasMeasurement", "3 cm", ""),
        ("A 3 cm liver mass, previously 2 cm.", "hadMeasurement", "2 cm", ""),
        ("Three liver lesions.", "hasCount", "Three", "3"),
        ("At least 3 liver lesions.", "hasCount", "At least 3", "3+"),
        ("Three or four liver lesions.", "hasCount", "Three or four", "3-4"),
        ("Innumerable liver lesions.", "hasCount", "Innumerable", "4+"),
        ("A liver mass consistent with HCC.", "hasTumEvid", "HCC", "hcc"),
        ("A liver observation, LI-RADS 4.", "hasTumEvid", "LI-RADS 4", "LR-4"),
        ("A liver lesion, OPTN 5B.", "hasTumEvid", "OPTN 5B", "OPTN 5B"),
        ("Liver: a mass in segment VII.", "locatedIn", "segment VII", "segment 7 of liver"),
        ("Liver: Lesion 2 measures 3 cm.", "hasName", "2", "2"),
        ("Liver: an ablated lesion.", "hasTreatment", "ablated", "treated"),
        ("Liver: the treated lesion is nonviable.", "hasViability", "nonviable", "nonviable"),
        ("A mass replacing most of the liver.", "hasExtent", "most of the liver", "most"),
        ("A hypodense liver lesion.", "hasTrait", "hypodense", "low"),
    ],
)
def test_relations(nlp, text, relation, words, value):
    assert [(text[found.start : found.end], found.value) for found in related(nlp(text), relation)] == [(words, value)]


def test_a_denied_lesion_is_a_negation_template(nlp):
    doc = nlp("No focal liver lesion.")
    assert [template.kind for template in doc._.radspan_templates] == ["negation"]
    assert [cue[1:3] for cue in related(doc, "isNegated", "negation")] == [(0, 2)]


def test_an_organ_size_refers_to_the_organ(nlp):
    doc = nlp("The liver measures 17 cm.")
    assert [organ.value for organ in related(doc, "refersTo", "anatomy")] == ["liver"]
    assert [size.mm for size in related(doc, "hasMeasurement", "anatomy")] == [(170,)]
    assert doc._.lesions == []


@pytest.mark.parametrize(
    ("reading", "certainty"),
    [
        ("is HCC", "stated"),
        ("is likely HCC", "favored"),
        ("may be HCC", "possible"),
        ("; HCC cannot be excluded", "doubtful"),
    ],
)
def test_evidence_keeps_its_certainty(nlp, reading, certainty):
    assert [found.detail for found in related(nlp(f"A liver mass {reading}."), "hasTumEvid")] == [certainty]


@pytest.mark.parametrize(
    ("text", "heads"),
    [
        ("Several liver lesions, the largest 3 cm, consistent with HCC.", ["lesions", "largest"]),
        ("Two liver cysts, one in segment 2 and one in segment 6.", ["cysts", "one", "one"]),
        ("The segment 7 HCC is stable. It measures 3 cm.", ["HCC"]),
        ("Liver lesions:\nSegment 5: 2.1 cm, LR-5\nSegment 8: 1.4 cm, LR-4", ["lesions", "2.1", "1.4"]),
        ("Indication: liver mass.\nFindings: Normal liver.", []),
    ],
)
def test_mentions(nlp, text, heads):
    assert [text[found.start : found.end] for found in nlp(text)._.radspan_templates if found.kind == "tumor"] == heads
