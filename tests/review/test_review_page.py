"""The page in real Chromium, from the command that writes it to the command that reads what it saves."""

import json
import shutil

import pytest
from typer.testing import CliRunner

from radspan.cli import app

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=30_000)  # for busy machines

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no chromium on PATH")

MARKUP = '</script><img src=x onerror="document.title=1"><!-- $script'
REPORTS = {
    "two": "😀 FINDINGS:\r\nLiver: A 2.4 cm LR-5 lesion in segment 7. A 9 mm cyst in segment 2. A shadow.\r\n"
    "IMPRESSION: Segment 7 mass, consistent with HCC.",
    MARKUP: f"Liver: normal. {MARKUP}",
    "hedged": "6 cm HCC in segment 5. Invasion of the right portal vein cannot be excluded.",
    "treated": "The 7 cm chemoembolized mass in segment 8 has a 1.8 cm enhancing nodule, LR-TR viable.",
    "empty": "",
}


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)


@pytest.fixture
def stage(tmp_path):
    def run(name, *options, reports=REPORTS):
        source = tmp_path / "reports.jsonl"
        source.write_text("".join(json.dumps({"id": id, "text": text}) + "\n" for id, text in reports.items()))
        result = CliRunner().invoke(app, ["stage", str(source), "-o", str(tmp_path / name), *map(str, options)])
        assert result.exit_code == (3 if "empty" in reports else 0), result.output
        return tmp_path / name

    return run


@pytest.fixture
def page(browser, stage):
    page = browser.new_page(viewport={"width": 1500, "height": 950})
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: request.url.startswith(("file:", "blob:")) or faults.append(request.url))
    visit(page, stage("review.html"))
    yield page
    page.close()
    assert not faults


def visit(page, path):
    page.goto(path.as_uri())
    expect(page.locator("#list")).to_be_focused()


def show(page, id):
    page.locator("#rows b").get_by_text(id, exact=True).click()
    expect(page.locator("#title")).to_have_text(id)


def confirm_and_save(page, path):
    page.fill("#reviewer", "A. Tester")
    page.click("#confirm")
    return save(page, path)


def save(page, path):
    with page.expect_download() as download:
        page.keyboard.press("s")
    download.value.save_as(path)
    return lines(path)


def lines(path):
    return {row["id"]: row for row in map(json.loads, path.read_text("utf-8").splitlines())}


def test_flagged_reports_come_first_and_filters_narrow_the_list(page):
    ids = page.locator("#rows b")
    expect(ids).to_have_text(["hedged", "empty", "two", MARKUP, "treated"])
    page.fill("#search", "CYST segment")
    expect(ids).to_have_text(["two"])
    page.fill("#search", "")
    page.get_by_label("within: 2 reports, 1 after treatment").click()
    expect(ids).to_have_text(["two", "treated"])
    page.select_option("#show", "flagged")
    expect(page.locator("#report")).to_be_hidden()


def test_a_report_shows_its_mentions_segments_and_stages(page):
    show(page, "two")
    expect(page.locator('.mention[data-number="1"]')).to_have_text(["lesion", "mass"])
    expect(page.locator('.mention[data-number="2"]')).to_have_text(["cyst"])
    expect(page.locator("#liver")).to_have_attribute("aria-label", "Liver segments with lesions: 2, 7")
    expect(page.locator("[data-system=milan]")).to_contain_text("within1 tumor of 24 mm")
    expect(page.locator("#stale")).to_be_hidden()
    show(page, "treated")
    expect(page.locator("#basis")).to_contain_text("not a stage at diagnosis")


def test_report_text_stays_text(page):
    show(page, MARKUP)
    assert page.locator("#text").text_content() == REPORTS[MARKUP]
    assert (page.locator("img").count(), page.title()) == (0, "radspan review")


def test_a_correction_by_keyboard_restages(page, stage, tmp_path):
    keys = page.keyboard
    keys.type("/cyst")
    expect(page.locator("#title")).to_have_text("two")
    keys.press("Enter")
    keys.type("c")
    keys.type("A. Tester")
    for key in ("Enter", "e", "Tab", "Tab", "Tab", "5", "5"):
        keys.press(key)
    expect(page.locator("#stale")).to_be_visible()
    keys.press("Enter")
    saved = save(page, tmp_path / "corrections.jsonl")["two"]
    assert (saved["reviewer"], saved["text"], saved["largest_malignant_mm"]) == ("A. Tester", REPORTS["two"], 55)

    restaged = lines(stage("out.jsonl", "--corrections", tmp_path / "corrections.jsonl"))
    assert (restaged["two"]["stages"]["milan"], restaged["two"]["stages"]["ucsf"]) == (["beyond"], ["within"])
    assert restaged["two"]["corrected"] == {"reviewer": "A. Tester", "date": saved["date"]}
    assert "corrected" not in restaged["hedged"]


def test_edits_save_as_labels(page, stage, tmp_path):
    show(page, "two")
    page.get_by_label("Remove lesion 2").click()
    page.evaluate("""() => {
        const node = [...document.getElementById("text").childNodes].find((child) => child.data?.includes("shadow"));
        getSelection().setBaseAndExtent(node, node.data.indexOf(" shadow"), node, node.data.indexOf("shadow") + 6);
    }""")
    page.click("#add")
    page.get_by_label("Lesion 2 category").select_option("LR-5")
    page.get_by_label("Lesion 2 count, at most").fill("")
    page.get_by_label("Lesion 2 segments").fill("4A, 9")
    page.fill("#reviewer", "A. Tester")
    page.click("#confirm")
    expect(page.locator("#verdict")).to_have_text("Edited")
    page.get_by_label("Lesion 2 segments").fill("4A, 8")
    page.select_option("[name=regional_nodes]", "yes")
    page.click("summary")
    page.locator("#mentions label", has=page.get_by_text("mass", exact=True)).locator("select").select_option(
        "lesion 2"
    )
    saved = confirm_and_save(page, tmp_path / "corrections.jsonl")["two"]

    words = [sorted(saved["text"][start:end] for start, end in cluster) for cluster in saved["clusters"]]
    assert words == [["lesion"], ["mass", "shadow"]]
    assert (saved["counts"]["malignant"], saved["lesions"][1]["segments"]) == ([2, None], ["4a", "8"])
    restaged = lines(stage("out.jsonl", "--corrections", tmp_path / "corrections.jsonl"))["two"]
    for field in ("counts", "largest_malignant_mm", "over_half", "extrahepatic_spread", "clusters"):
        assert restaged[field] == saved[field]
    assert restaged["stages"]["ajcc8"] == ["IVA"]


def test_confirming_changes_no_result(page, stage, tmp_path):
    page.fill("#reviewer", "A. Tester")
    for id in ("hedged", "two", "treated"):
        show(page, id)
        page.click("#confirm")
    save(page, tmp_path / "corrections.jsonl")
    before, after = (
        lines(stage("before.jsonl")),
        lines(stage("after.jsonl", "--corrections", tmp_path / "corrections.jsonl")),
    )
    for id in ("hedged", "two", "treated"):
        assert {key for key in after[id] if after[id][key] != before[id].get(key)} <= {
            "corrected",
            "review",
            "settings",
        }


def test_earlier_reviews_are_never_lost(page, stage, tmp_path):
    show(page, "hedged")
    first = confirm_and_save(page, tmp_path / "first.jsonl")
    visit(page, stage("again.html", "--corrections", tmp_path / "first.jsonl"))
    show(page, "two")
    second = confirm_and_save(page, tmp_path / "second.jsonl")
    assert second.keys() == {"hedged", "two"} and second["hedged"] == first["hedged"]

    visit(page, stage("other.html", reports={"two": REPORTS["two"]}))
    page.set_input_files("#file", tmp_path / "reports.jsonl")
    expect(page.locator("#status")).to_contain_text("not a corrections file")
    page.set_input_files("#file", tmp_path / "second.jsonl")
    expect(page.locator("#verdict")).to_contain_text("Reviewed by A. Tester")
    assert save(page, tmp_path / "third.jsonl") == second


def test_a_later_file_replaces_opened_reviews_but_not_unsaved_ones(page, tmp_path):
    show(page, "two")
    confirm_and_save(page, tmp_path / "saved.jsonl")
    show(page, "hedged")
    saved = confirm_and_save(page, tmp_path / "saved.jsonl")
    show(page, "hedged")
    page.click("#confirm")
    for name, change, status in (("newer", {"format_version": 2}, "upgrade"), ("b", {"reviewer": "B"}, "Opened 2")):
        (tmp_path / f"{name}.jsonl").write_text("\n".join(json.dumps(line | change) for line in saved.values()))
        page.set_input_files("#file", tmp_path / f"{name}.jsonl")
        expect(page.locator("#status")).to_contain_text(status)
    reviewers = {id: line["reviewer"] for id, line in save(page, tmp_path / "last.jsonl").items()}
    assert reviewers == {"two": "B", "hedged": "A. Tester"}


def test_a_long_list_draws_only_what_is_in_view(page, stage):
    visit(page, stage("long.html", reports={f"r{at}": f"Liver: {at % 40 + 5} mm cyst." for at in range(450)}))
    page.keyboard.press("End")
    expect(page.locator("#text")).to_have_text("Liver: 14 mm cyst.")
    assert page.get_by_role("listbox").get_by_role("option").count() < 30
