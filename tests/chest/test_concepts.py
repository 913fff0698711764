import pytest
import spacy

from spacy_components import factories  # noqa: F401
from spacy_components.chest.classes import CLASSES
from spacy_components.chest.drawing import draw_graph
from spacy_components.chest.graph import expert_graph, mentioned_concepts, mine_graph
from spacy_components.chest.lemmas import lemma
from spacy_components.errors import InputError

TABLE = """id\tlabel\tsynonyms\tcategory
RID1\tlungs\t\tanatomical entity
RID2\tlung\t\tanatomical entity
RID3\tnodule\t\timaging observation
RID4\tlung nodule\tnodule|coin lesion\timaging observation
RID5\tcirrhosis-associated nodule\tCAN|spot\timaging observation
RID6\trash\tspot\tclinical finding
RID7\tleft\t\tRadLex descriptor
"""
REPORTS = [
    *["Nodule, likely a granuloma."] * 3,
    *["Rib fracture."] * 2,
    *["No lymphadenopathy. Small pleural effusion."] * 5,
    "HISTORY: tuberculosis.\nFINDINGS: Kyphosis and a nodule.",
]


@pytest.fixture
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("radspan_concepts")
    return nlp


def found(doc):
    return [(span.text, span.kb_id_) for span in doc.spans["concepts"]]


FORMS = """opacities:opacity pneumothoraces:pneumothorax apices:apex metastases:metastasis stenoses:stenosis
diseases:disease bases:base masses:mass sinuses:sinus bullae:bulla granulomata:granuloma hila:hilum bronchi:bronchus
branches:branch headaches:headache spaces:space atelectasis:atelectasis"""


@pytest.mark.parametrize("forms", FORMS.split())
def test_lemmas(forms):
    word, singular = forms.split(":")
    assert lemma(word) == lemma(singular) == singular


def test_the_default_lexicon(nlp):
    doc = nlp("Small PLEURAL EFFUSIONS.")
    [span] = doc.spans["concepts"]
    assert (span.text, span.id_, span.label_) == ("PLEURAL EFFUSIONS", "pleural effusion", "clinical finding")


def test_a_users_table_is_matched_and_saved(nlp, tmp_path):
    table = tmp_path / "radlex.tsv"
    table.write_text(TABLE)
    nlp.get_pipe("radspan_concepts").load_table(table)
    nlp.to_disk(tmp_path / "pipeline")
    table.unlink()
    text = "Left lung nodules, a nodule, coin lesions and a spot can be in the lungs."
    expected = [("lung nodules", "RID4"), ("nodule", "RID3"), ("coin lesions", "RID4"), ("lungs", "RID2")]
    assert found(nlp(text)) == found(spacy.load(tmp_path / "pipeline")(text)) == expected


@pytest.mark.parametrize(("table", "message"), [("a,b\n1,2", "no tab-separated id"), ("id\tlabel\n1\ta", "categories")])
def test_a_wrong_table_is_named(nlp, tmp_path, table, message):
    (tmp_path / "t.tsv").write_text(table)
    with pytest.raises(InputError, match=f"t.tsv: .*{message}"):
        nlp.get_pipe("radspan_concepts").load_table(tmp_path / "t.tsv")


def test_the_expert_graph():
    graph = expert_graph()
    assert (list(graph), graph.number_of_edges()) == (CLASSES, 26)
    assert mine_graph(REPORTS, 20).edges == graph.edges


def test_mining_takes_frequent_affirmed_concepts_that_are_not_classes():
    graph = mine_graph(REPORTS, 23)
    assert list(graph) == [*CLASSES, "granuloma", "rib", "kyphosis"]
    assert set(graph.edges) - set(expert_graph().edges) == {("lesion", "granuloma"), ("fracture", "rib")}
    assert list(mine_graph(REPORTS[::-1], 23).edges) == list(graph.edges)
    assert mine_graph(REPORTS, 23, min_reports=1, min_lift=0).has_edge("kyphosis", "lesion")


@pytest.mark.parametrize(("size", "message"), [(19, "at least the 20"), (24, "at most 23")])
def test_impossible_sizes(size, message):
    with pytest.raises(InputError, match=message):
        mine_graph(REPORTS, size)


def test_targets_for_auxiliary_nodes():
    assert mentioned_concepts(["Granulomas. No adenopathy."], ["granuloma", "lymphadenopathy"]) == [[1, 0]]


def test_the_picture_names_every_node(tmp_path):
    draw_graph(mine_graph(REPORTS, 22), tmp_path / "graph.svg")
    picture = (tmp_path / "graph.svg").read_text()
    assert all(name in picture for name in ("granuloma", "rib", "abnormal lung volume"))
