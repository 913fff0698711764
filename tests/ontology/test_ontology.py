import gzip

import pytest
from typer.testing import CliRunner

import radspan
from radspan.cli import app
from radspan.ontology.dictionaries import organ_dictionaries, terms_file
from radspan.ontology.official import read_official
from spacy_components.core.ontology import Term, read_table

RDF = """<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:owl="http://www.w3.org/2002/07/owl#"
  xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:RID="http://www.radlex.org/RID/"
  xmlns:oboInOwl="http://www.geneontology.org/formats/oboInOwl#" xmlns:fma="http://purl.org/sig/ont/fma/">{}</rdf:RDF>"""
RID, FMA = "http://www.radlex.org/RID/RID", "http://purl.org/sig/ont/fma/"
RADLEX_OWL = RDF.format(f"""
<owl:Class rdf:about="{RID}1"><rdfs:label>RadLex entity</rdfs:label>
  <rdfs:subClassOf rdf:resource="http://www.w3.org/2002/07/owl#Thing"/></owl:Class>
<owl:Class rdf:about="{RID}3"><rdfs:label>anatomical entity</rdfs:label>
  <rdfs:subClassOf rdf:resource="{RID}1"/></owl:Class>
<owl:Class rdf:about="{RID}58"><rdfs:subClassOf rdf:resource="{RID}3"/></owl:Class>
<owl:Class rdf:about="{RID}78"><rdfs:subClassOf rdf:resource="{RID}3"/>
  <rdfs:label>bare area of liver</rdfs:label></owl:Class>
<owl:Class rdf:about="{RID}9"><rdfs:label>retired</rdfs:label><owl:deprecated>true</owl:deprecated></owl:Class>
<owl:Class rdf:about="{RID}15849"><rdfs:label>Obsolete RadLex Term</rdfs:label></owl:Class>
<owl:Class rdf:about="{RID}10"><rdfs:subClassOf rdf:resource="{RID}15849"/></owl:Class>
<owl:Class rdf:about="{RID}11"><rdfs:subClassOf rdf:resource="{RID}10"/><rdfs:label>liver</rdfs:label></owl:Class>
<owl:Axiom><owl:annotatedSource rdf:resource="{RID}58"/><RID:Synonym>about a statement</RID:Synonym></owl:Axiom>
<rdf:Description rdf:about="{RID}58">
  <RID:ExternalRefID>FMA:7197</RID:ExternalRefID><RID:ExternalRefID>Talairach:888</RID:ExternalRefID>
  <oboInOwl:hasExactSynonym xml:lang="en">jecur</oboInOwl:hasExactSynonym>
  <rdfs:label xml:lang="de">Leber</rdfs:label><rdfs:label xml:lang="en">liver</rdfs:label>
  <RID:Synonym>hepar</RID:Synonym><RID:Has_Regional_Part rdf:resource="{RID}78"/></rdf:Description>""")
RADLEX_CSV = f"""Class ID,Preferred Label,Synonyms,Definitions,Obsolete,CUI,Semantic Types,Parents,\
http://www.radlex.org/RID/ExternalRefID,http://www.radlex.org/RID/Part_Of
{RID}1,RadLex entity,,,FALSE,,,http://www.w3.org/2002/07/owl#Thing,,
{RID}3,anatomical entity,,,FALSE,,,{RID}1,,
{RID}58,liver,hepar|liver|jecur,"An organ,
a large one",FALSE,,,{RID}3,FMA:7197|UMLS:C0023884,
{RID}78,bare area of liver,,,FALSE,,,{RID}3,,{RID}58
{RID}9,retired,,,TRUE,,,,,
{RID}10,RID10,,,FALSE,,,{RID}15849,,
{RID}11,liver,,,FALSE,,,{RID}10,,
"""
FMA_OWL = RDF.format(f"""
<owl:Class rdf:about="{FMA}fma13362"><fma:preferred_name>Right lobe of liver</fma:preferred_name>
  <fma:RadLex_ID>RID74</fma:RadLex_ID><rdfs:subClassOf rdf:resource="{FMA}fma13361"/>
  <rdfs:subClassOf><owl:Restriction><owl:onProperty rdf:resource="{FMA}regional_part_of"/>
    <owl:someValuesFrom rdf:resource="{FMA}fma7197"/></owl:Restriction></rdfs:subClassOf>
  <rdfs:subClassOf><owl:Restriction><owl:onProperty rdf:resource="{FMA}adjacent_to"/>
    <owl:someValuesFrom rdf:resource="{FMA}fma7204"/></owl:Restriction></rdfs:subClassOf></owl:Class>""")


def term(number, label, is_a=None, part_of=None):
    return Term(f"FMA{number}", label, [], [f"FMA{is_a}"] * bool(is_a), [f"FMA{part_of}"] * bool(part_of), "", [], [])


ANATOMY = [
    term(7197, "liver"),
    term(1, "right lobe of liver", part_of=7197),
    term(2, "hepatic segment VII", part_of=1),
    term(3, "bare area of liver", part_of=1),
    term(4, "outer capsule of liver", part_of=7197),
    term(7203, "kidney"),
    term(5, "left kidney", is_a=7203),
    term(6, "outer capsule of kidney", part_of=5),
]


def run(*arguments):
    return CliRunner().invoke(app, ["ontology", *map(str, arguments)])


@pytest.mark.parametrize("name", ["radlex.owl", "radlex.owl.gz", "RADLEX.csv", "RADLEX.csv.gz"])
def test_every_official_form_gives_one_table(tmp_path, name):
    content = (RADLEX_CSV if "csv" in name else RADLEX_OWL).encode()
    (tmp_path / name).write_bytes(gzip.compress(content) if name.endswith("gz") else content)
    assert run("convert", tmp_path / name, "-o", tmp_path / "radlex.tsv").exit_code == 0
    assert read_table(tmp_path / "radlex.tsv") == [
        Term("RID1", "RadLex entity", [], [], [], "", [], []),
        Term("RID3", "anatomical entity", [], ["RID1"], [], "anatomical entity", [], []),
        Term("RID58", "liver", ["hepar", "jecur"], ["RID3"], [], "anatomical entity", ["FMA7197"], []),
        Term("RID78", "bare area of liver", [], ["RID3"], ["RID58"], "anatomical entity", [], []),
    ]


def test_the_fma_states_parts_as_restrictions(tmp_path):
    (tmp_path / "fma.owl").write_text(FMA_OWL)
    lobe = Term("FMA13362", "Right lobe of liver", [], ["FMA13361"], ["FMA7197"], "", [], ["RID74"])
    assert read_official(tmp_path / "fma.owl") == [lobe]


def test_bioportal_names_columns_by_labels_that_may_repeat(tmp_path):
    header = "Export\n\nClass ID,Preferred Label,FMAID,RadLex ID,regional part of,synonym,synonym\n"
    (tmp_path / "FMA.csv").write_text(f"{header}{FMA}fma13362,Right lobe of liver,13362,RID74,{FMA}fma7197,a,b\n,,\n")
    lobe = Term("FMA13362", "Right lobe of liver", ["a", "b"], [], ["FMA7197"], "", [], ["RID74"])
    assert read_official(tmp_path / "FMA.csv") == [lobe]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("cut.owl", RADLEX_OWL[:-40], "neither complete OWL"),
        ("other.csv", "a,b\n1,2", "as BioPortal writes it"),
        ("plain.csv.gz", RADLEX_CSV, "not a gzip file"),
        ("fma.zip", "PK", "unzip it"),
        ("empty.owl", RDF.format(""), "no RadLex or FMA term"),
    ],
)
def test_a_bad_release_is_named_and_writes_nothing(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    result = run("convert", tmp_path / name, "-o", tmp_path / "out.tsv")
    assert result.exit_code == 1
    assert name in result.output and message in result.output
    assert not (tmp_path / "out.tsv").exists()


def test_dictionaries_follow_parts_and_add_the_papers_variants():
    dictionaries = organ_dictionaries(ANATOMY)
    assert dictionaries["liver"]["FMA1"] == {"right lobe of liver", "right lobe"}
    assert dictionaries["liver"]["FMA2"] == {"hepatic segment vii", "hepatic segment 7", "segment vii", "segment 7"}
    assert list(dictionaries["kidney"]) == ["FMA6"]


def test_the_terms_file_leaves_out_what_is_ambiguous_or_read_by_the_grammar():
    assert terms_file(ANATOMY, organ_dictionaries(ANATOMY, ["liver"]))["place"] == {
        "bare area of liver | liver | FMA3 | ": ["bare area", "bare area of liver"],
        "outer capsule of liver | liver | FMA4 | ": ["outer capsule of liver"],
    }


def test_from_a_release_to_the_pipeline(tmp_path):
    (tmp_path / "radlex.owl").write_text(RADLEX_OWL)
    run("convert", tmp_path / "radlex.owl", "-o", tmp_path / "radlex.tsv")
    assert run("terms", tmp_path / "radlex.tsv", "-o", tmp_path / "terms.yaml").exit_code == 0
    [place] = radspan.load(terms=tmp_path / "terms.yaml")("A 2 cm cyst in the bare area.")._.radspan_places
    assert (place.organ, place.radlex) == ("liver", "RID78")
    assert "the organs are" in run("terms", tmp_path / "radlex.tsv", "-o", tmp_path / "x", "--organ", "livre").output
