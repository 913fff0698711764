"""What installs, and who may import whom."""

import ast
import subprocess
import sys
from configparser import ConfigParser
from fnmatch import fnmatch
from pathlib import Path

import pytest
import spacy

ROOT = Path(__file__).parents[1]
TOP_LEVEL = ("radspan", "spacy_components", "hf_models", "packages/radspan_liver")
FILES = [
    path.relative_to(ROOT / "packages" if top.startswith("packages") else ROOT)
    for top in TOP_LEVEL
    for path in (ROOT / top).rglob("*")
    if path.is_file() and "__pycache__" not in path.parts
]


@pytest.fixture(scope="module")
def setup():
    config = ConfigParser()
    config.read(ROOT / "setup.cfg")
    return config


def test_every_package_installs(setup):
    assert {".".join(path.parent.parts) for path in FILES if path.suffix == ".py"} == set(
        setup["options"]["packages"].split()
    )


def test_every_data_file_installs(setup):
    packages = setup["options"]["packages"].split()
    patterns = [
        f"{package.replace('.', '/')}/{pattern}"
        for name, listed in setup["options.package_data"].items()
        for package in (packages if name == "*" else [name])
        for pattern in listed.replace(",", " ").split()
    ]
    data = [path for path in FILES if path.suffix != ".py"]
    depth = lambda pattern: pattern.count("/") + 1  # noqa: E731
    assert [path for path in data if not any(fnmatch(path, p) and depth(p) == len(path.parts) for p in patterns)] == []


def test_every_factory_has_an_entry_point(setup, nlp):
    listed = {line.split()[0] for line in setup["options.entry_points"]["spacy_factories"].split("\n") if line}
    assert listed == {name for name in spacy.registry.factories.get_all() if name.startswith("radspan")}


def imports(path):
    """The absolute name of each import in a file, those inside functions included."""
    for node in ast.walk(ast.parse((ROOT / path).read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = path.parts[: -node.level] if node.level else ()
            yield from (".".join([*base, *filter(None, [node.module]), alias.name]) for alias in node.names)


@pytest.mark.parametrize(
    ("folder", "forbidden"),
    [
        ("spacy_components", "torch transformers radspan hf_models"),
        ("spacy_components/staging", "spacy spacy_components.core spacy_components.tumors"),
        ("spacy_components/core", "spacy_components.anatomy spacy_components.tumors spacy_components.chest"),
        ("spacy_components/anatomy", "spacy_components.tumors spacy_components.chest"),
        ("spacy_components/chest", "spacy_components.tumors"),
        ("spacy_components/tumors/templates", "spacy_components.tumors.references spacy_components.tumors.lesions"),
        ("radspan/readers", "spacy radspan.writers radspan.cohort radspan.liver radspan.review radspan.cli"),
        ("radspan/writers", "radspan.cohort radspan.review radspan.tracking radspan.cli"),
        ("radspan/liver", "radspan.cohort radspan.review radspan.tracking radspan.cli"),
        ("radspan/review", "radspan.cohort radspan.tracking radspan.cli"),
        ("radspan/tracking", "radspan.cohort radspan.review radspan.cli"),
        ("hf_models", "spacy radspan spacy_components"),
    ],
)
def test_imports_flow_one_way(folder, forbidden):
    sources = [path for path in FILES if path.suffix == ".py" and path.is_relative_to(folder)]
    prefixes = tuple(f"{name}." for name in forbidden.split())
    assert sources
    assert [(path, name) for path in sources for name in imports(path) if f"{name}.".startswith(prefixes)] == []


def test_staging_a_report_imports_nothing_heavy():
    code = """import sys
sys.modules["torch"] = None  # as if not installed: spaCy imports it where it can
import radspan
assert radspan.load()("Liver: a 3 cm mass, LR-5.")._.lesions
print(*sys.modules)"""
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {"sklearn", "networkx", "scipy", "pandas", "transformers"}.isdisjoint(loaded)
