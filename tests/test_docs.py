"""Run the manual: every ```python block, and every `$ radspan ...` line of a ```console block.

A page has one namespace and one folder. Blocks with `>>>` are doctests. Use ```py or ```sh for what must not run.
"""

import doctest
import re
import shlex
from importlib.util import find_spec
from pathlib import Path

import pytest
from typer.testing import CliRunner

from radspan.cli import app
from radspan.pipelines import LIVER_STEPS
from spacy_components.tumors.lesions.types import Lesion, TumorSummary
from spacy_components.tumors.review import MESSAGES
from spacy_components.tumors.templates.types import ENTITY_TYPES

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
RUNNABLE = re.compile(r"^```(python|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)
NEEDS_MODEL = re.compile(r"radspan_chest_iu|radspan generate(?!.*--model)")


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page):
    return RUNNABLE.findall(page.read_text(encoding="utf-8"))


def run_console(block):
    for command in re.findall(r"^\$ radspan (.*)", block.replace("\\\n", " "), re.MULTILINE):
        result = CliRunner().invoke(app, shlex.split(command, comments=True), catch_exceptions=False)
        assert result.exit_code == 0, f"radspan {command}\n{result.output}"


def run_python(block, namespace, name):
    if ">>> " not in block:
        exec(compile(block, name, "exec"), namespace)
        return
    examples = doctest.DocTest(doctest.DocTestParser().get_examples(block), namespace, name, None, None, None)
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS)
    failures = []
    assert not runner.run(examples, out=failures.append, clear_globs=False).failed, "".join(failures)
    namespace.update(examples.globs)


@pytest.mark.parametrize("page", list(filter(blocks, PAGES)), ids=name_of)
def test_examples(page, tmp_path, monkeypatch):
    if any(NEEDS_MODEL.search(block) for _, block in blocks(page)) and not find_spec("radspan_chest_iu"):
        pytest.skip("the X-ray model is not installed")
    (tmp_path / "assets").symlink_to(ROOT / "assets")
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "__main__"}
    for language, block in blocks(page):
        if language == "console":
            run_console(block)
        else:
            run_python(block, namespace, name_of(page))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("README", [f"radspan_{step}" for step in LIVER_STEPS]),
        ("templates", ENTITY_TYPES),
        ("lesions", Lesion._fields + TumorSummary._fields),
        ("stages", MESSAGES),
    ],
)
def test_reference_tables_are_complete(page, names):
    text = (ROOT / "docs" / "components" / f"{page}.md").read_text(encoding="utf-8")
    assert [name for name in names if f"| `{name}` |" not in text] == []
