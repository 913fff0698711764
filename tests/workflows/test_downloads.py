"""`assets`, `unpack` and `ontology`, on small stand-ins in the layouts of the official files."""

import io
import tarfile
import zipfile
from pathlib import Path

import pytest
import yaml
from weasel.cli.assets import project_assets
from weasel.cli.run import project_run
from weasel.util import load_project_config

from radspan.chest.corpora import load_corpus

PROJECT = (Path(__file__).parents[2] / "project.yml").read_text()
IMAGES = ["CXR1_1_IM-0001", *(f"CXR{study}_IM-0002" for study in range(2, 6))]
REPORT = """<eCitation><IUXRId id="{}"/><AbstractText Label="FINDINGS">The lungs are clear.</AbstractText>
<MeSH><major>normal</major></MeSH></eCitation>"""
RID = "http://www.radlex.org/RID/"


def write_tgz(path, files):
    with tarfile.open(path, "w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))


@pytest.fixture
def project(tmp_path):
    """A project whose URLs are paths in a mirror."""
    (tmp_path / "project.yml").write_text(PROJECT.replace("url: https://", f"url: {tmp_path}/mirror/"))
    urls = [Path(asset["url"]) for asset in load_project_config(tmp_path)["assets"] if "url" in asset]
    mirror = {url.name: url for url in urls}
    for url in urls:
        url.parent.mkdir(parents=True, exist_ok=True)
    write_tgz(mirror["NLMCXR_reports.tgz"], {f"ecgen-radiology/{n}.xml": REPORT.format(n) for n in range(1, 6)})
    write_tgz(mirror["NLMCXR_png.tgz"], {f"./{name}-{view}.png": "" for name in IMAGES for view in (1001, 2001)})
    for fold, name in enumerate(IMAGES):
        line = f"{fold + 1} /openi/front/{name}-2001.png /openi/left/{name}-1001.png\r\n"
        mirror[f"fold{fold}.txt"].write_bytes(line.encode())
    with zipfile.ZipFile(mirror["glove.6B.zip"], "w") as archive:
        for size in (50, 100, 200, 300):
            archive.writestr(f"glove.6B.{size}d.txt", "the" + " 0.1" * size)
    return tmp_path


def test_the_downloads_unpack_to_where_the_variables_point(project):
    pytest.importorskip("datasets")
    project_assets(project)
    project_run(project, "unpack")
    variables = load_project_config(project)["vars"]
    corpus = load_corpus(project / variables["iu"])
    assert corpus.num_rows == {"train": 3, "validation": 1, "test": 1}
    assert corpus["train"][0]["frontal"].endswith("CXR1_1_IM-0001-2001.png")
    assert len((project / variables["glove"]).read_text().split()) == 201


def test_ontology_reads_the_users_copy(project):
    rows = [f"Class ID,Preferred Label,{RID}Part_Of", f"{RID}RID58,liver,", f"{RID}RID78,bare area of liver,{RID}RID58"]
    (project / "my RADLEX.csv").write_text("\n".join(rows))
    project_run(project, "ontology", overrides={"vars.radlex": "my RADLEX.csv"})
    places = yaml.safe_load((project / "work/anatomy.yaml").read_text())["place"]
    assert list(places.values()) == [["bare area", "bare area of liver"]]
