import json
import tarfile

import pytest

from radspan.chest.corpora import load_corpus
from radspan.chest.corpora.mesh import mesh_labels
from radspan.chest.corpora.synthetic import write_synthetic
from radspan.errors import InputError
from spacy_components.chest.classes import label_vector

XML = """<eCitation><IUXRId id="{0}"/>
<AbstractText Label="INDICATION">Cough.</AbstractText><AbstractText Label="COMPARISON"/>
<AbstractText Label="FINDINGS">The heart is enlarged.</AbstractText>
<AbstractText Label="IMPRESSION">Cardiomegaly.</AbstractText>
<MeSH><major>Cardiomegaly/mild</major><automatic>pneumonia</automatic></MeSH>
<parentImage id="CXR{0}_IM-1-1"/><parentImage id="CXR{0}_IM-1-2"/></eCitation>"""


def touch(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()


def rows(corpus):
    return sorted(({**row, "split": split} for split in corpus for row in corpus[split]), key=lambda row: row["id"])


@pytest.fixture
def openi(tmp_path):
    for study in range(5):
        (tmp_path / f"{study}.xml").write_text(XML.format(study))
        touch(tmp_path, f"png/CXR{study}_IM-1-1.png", f"png/CXR{study}_IM-1-2.png")
    views = "".join(f"{n},{n}_IM-1-1.dcm.png,Lateral\n{n},{n}_IM-1-2.dcm.png,Frontal\n" for n in range(5))
    (tmp_path / "indiana_projections.csv").write_text(f"uid,filename,projection\n{views}")
    return tmp_path


def test_openi_without_folds_takes_every_study(openi):
    studies = rows(load_corpus(openi))
    assert len(studies) == 5
    assert studies[0]["report"] == "Cardiomegaly. The heart is enlarged."
    assert studies[0]["labels"] == label_vector({"cardiomegaly"})
    assert studies[0]["frontal"].endswith("CXR0_IM-1-2.png")


def test_views_are_never_guessed(openi):
    (openi / "indiana_projections.csv").unlink()
    with pytest.raises(InputError, match="nothing says which images are frontal"):
        load_corpus(openi)


def test_the_folds_give_the_split_and_the_views(openi):
    with tarfile.open(openi / "NLMCXR_reports.tgz", "w:gz") as archive:
        for study in range(5):
            archive.add(openi / f"{study}.xml", f"ecgen-radiology/{study}.xml")
            views = f"/front/CXR{study}_IM-1-1.png /right/CXR{study}_IM-1-2.png"
            (openi / f"fold{study}.txt").write_text(f"{study} {views}\r\n\r\n")
    studies = rows(load_corpus(openi))
    assert [row["split"] for row in studies] == ["train", "train", "validation", "test", "train"]
    assert studies[0]["frontal"].endswith("CXR0_IM-1-1.png")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("0.xml", "<eCitation>", "0.xml: not an Open-i report"),
        ("NLMCXR_reports.tgz", "half", "damaged"),
        ("fold0.txt", "0 CXR0_IM-1-1.png", "fold1.txt: missing"),
        ("fold0.txt", "\n", "fold0.txt: missing or empty"),
        ("indiana_projections.csv", "uid,filename,projection\n0,0_IM-9.png,Frontal", "no image 0_IM-9"),
        ("indiana_projections.csv", "uid,filename,projection\n0,0_IM-1-1.png,PA", "neither frontal nor lateral"),
    ],
)
def test_faults_in_an_openi_folder_are_named(openi, name, content, message):
    (openi / name).write_text(content)
    with pytest.raises(InputError, match=message):
        load_corpus(openi)


def test_kaggle(tmp_path):
    touch(tmp_path, "images/images_normalized/7_IM-1-1.dcm.png", "images/images_normalized/7_IM-1-2.dcm.png")
    (tmp_path / "indiana_projections.csv").write_text(
        "uid,filename,projection\n7,7_IM-1-1.dcm.png,Lateral\n7,7_IM-1-2.dcm.png,Frontal\n8,8_IM-1-1.dcm.png,Lateral\n"
    )
    (tmp_path / "indiana_reports.csv").write_text(
        'uid,MeSH,indication,findings,impression\n7,"Hernia, Hiatal;Opacity/lung",,Hernia.,\n8,normal,,Clear.,\n'
    )
    [study] = rows(load_corpus(tmp_path / "indiana_reports.csv"))
    assert study["frontal"].endswith("7_IM-1-2.dcm.png")
    assert study["labels"] == label_vector({"hernia", "opacity"})


def test_kaggles_images_are_found_by_the_names_in_the_folds(tmp_path):
    names = ["1_IM-0001-4001", *(f"{study}_IM-1-1" for study in range(2, 6))]
    touch(tmp_path, *(f"{name}.dcm.png" for name in names))
    for number, name in enumerate(names):
        (tmp_path / f"fold{number}.txt").write_text(f"{number + 1} /openi/front/CXR{name}.png".replace("R1", "R1_1"))
    reports = "".join(f"{study},normal,,Clear.,\n" for study in range(1, 6))
    (tmp_path / "indiana_reports.csv").write_text(f"uid,MeSH,indication,findings,impression\n{reports}")
    assert rows(load_corpus(tmp_path / "indiana_reports.csv"))[0]["frontal"].endswith("1_IM-0001-4001.dcm.png")


def test_r2gen_studies_get_openi_ids_and_the_labelers_labels(tmp_path):
    views = ["CXR12_IM-0133/0.png", "CXR12_IM-0133/1.png"]
    touch(tmp_path / "images", *views)
    entry = {"id": "CXR12_IM-0133", "report": "Small effusion. No pneumothorax.", "image_path": views}
    (tmp_path / "annotation.json").write_text(json.dumps({"val": [entry]}))
    [study] = rows(load_corpus(tmp_path / "annotation.json"))
    assert (study["id"], study["split"], study["labels"]) == ("12", "validation", label_vector({"effusion"}))


def test_a_users_table_keeps_a_patient_in_one_split(tmp_path):
    touch(tmp_path, "a.png")
    lines = [f"{number:03};{number % 10};a.png;;Lungs are clear." for number in range(40)]
    (tmp_path / "own.csv").write_text("\n".join(["Export", "ID;Patient ID;Frontal;Lateral;Report", *lines]))
    studies = rows(load_corpus(tmp_path / "own.csv"))
    assert len({(int(row["id"]) % 10, row["split"]) for row in studies}) == 10
    assert len({row["split"] for row in studies}) == 3
    assert (studies[7]["id"], studies[7]["lateral"], studies[7]["labels"]) == ("007", None, label_vector({"normal"}))


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("id,report\n1,Clear.", "no column is called 'frontal'"),
        ("id,frontal,report\n1,a.png,Clear.\n1,a.png,Clear.", "study 1 is listed 2 times"),
        ("id,frontal,report\n1,b.png,Clear.", "no image file"),
        ("id,frontal,report\n1,a.png,", "no text"),
        ("id,frontal,report\n,a.png,Clear.", "row 1 has no id"),
        ("id,frontal,report,split\n1,a.png,Clear.,holdout", "split of study 1"),
        ("id,mrn,frontal,report,split\n1,7,a.png,Clear.,train\n2,7,a.png,Clear.,test", "patient is in 'train'"),
        ("id,frontal,report\n", "holds no study"),
    ],
)
def test_faults_in_a_table_are_named(tmp_path, table, message):
    touch(tmp_path, "a.png")
    (tmp_path / "own.csv").write_text(table)
    with pytest.raises(InputError, match=f"own.csv: .*{message}"):
        load_corpus(tmp_path / "own.csv")


def test_the_synthetic_corpus_is_labelled_as_drawn(tmp_path):
    corpus = load_corpus(write_synthetic(tmp_path, studies=20))
    assert corpus.num_rows == {"train": 12, "validation": 4, "test": 4}
    assert all(row["labels"][0] == row["impression"].startswith("No acute") for row in rows(corpus))


def test_abnormal_is_not_normal():
    assert mesh_labels(["Pleura/abnormal"]) == label_vector({"other"})


def test_the_papers_split_and_labels(shared):
    corpus = load_corpus(shared / "iu")
    assert corpus.num_rows == {"train": 1747, "validation": 582, "test": 583}
    authors = json.loads((shared / "iu/authors/label_dict.json").read_text())
    assert all(row["labels"][1:-1] == authors[row["id"]][1:-1] for row in rows(corpus))
    assert rows(load_corpus(shared / "iu/indiana_reports.csv")) == rows(corpus)
