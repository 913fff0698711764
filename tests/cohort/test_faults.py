import errno
import multiprocessing
import os
import signal
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import pytest
import spacy

from radspan.cohort import process, tasks
from radspan.cohort.files import run_files
from radspan.cohort.journal import journal_for
from radspan.errors import InputError
from radspan.readers import Layout, Report
from radspan.writers.tables import write_jsonl

needs_fork = pytest.mark.skipif(multiprocessing.get_start_method() != "fork", reason="workers use this module's task")


@dataclass(frozen=True)
class CountWords(tasks.Task):
    """A task that fails when a report tells it to."""

    def load(self):
        def recorder(report, doc):
            if doc.text == "crash":
                os.kill(os.getpid(), signal.SIGKILL)
            return {"words": int(doc.text) if doc.text == "Secret" else len(doc)}

        return spacy.blank("xx"), recorder


def reports(count):
    return [Report(str(number), "word " * (number % 7 + 1)) for number in range(count)]


def write(results, path):
    write_jsonl(({"id": report.id, **record} for report, record in results), path, {})


def run(write=write, resume=True):
    return run_files([Path("in.csv")], Layout(), CountWords(), write, Path("out.jsonl"), 1, resume)


@pytest.fixture
def unbroken(export):
    """The output of a whole run, which is also left in place as an earlier file."""
    export([{"id": report.id, "text": report.text} for report in reports(300)])
    run()
    return Path("out.jsonl").read_text()


def full_disk(results, path):
    write(islice(results, 150), path)
    raise OSError(errno.ENOSPC, "No space left on device")


def test_an_unexpected_error_costs_one_report_and_shows_no_text():
    first, second = (record for _, record in process([Report("1", "Secret"), Report("2", "fine")], CountWords()))
    assert first["error"].startswith("internal error: ValueError") and "Secret" not in first["error"]
    assert second == {"words": 1}


@needs_fork
def test_a_report_that_kills_its_worker_costs_only_itself():
    given = reports(600)
    expected = list(process(given, CountWords()))
    given[70] = Report("70", "crash")
    expected[70] = (given[70], {"error": "the worker process died on this report"})
    assert list(process(given, CountWords(), jobs=2)) == expected


@needs_fork
def test_a_killed_run_keeps_the_earlier_output_and_resumes(unbroken):
    def killed_halfway(results, path):
        write(islice(results, 150), path)
        os.kill(os.getpid(), signal.SIGKILL)

    child = multiprocessing.Process(target=run, args=[killed_halfway])
    child.start()
    child.join()
    assert child.exitcode == -signal.SIGKILL and Path("out.jsonl").read_text() == unbroken
    assert run().resumed >= 150
    assert Path("out.jsonl").read_text() == unbroken
    assert sorted(path.name for path in Path().iterdir()) == ["in.csv", "out.jsonl"]


def test_a_full_disk_is_one_line_and_harms_nothing(unbroken):
    with pytest.raises(InputError, match="out.jsonl: cannot be written: No space"):
        run(full_disk)
    assert Path("out.jsonl").read_text() == unbroken and not Path("out.jsonl.partial").exists()
    assert run(resume=False).resumed == 0


def test_reports_edited_since_the_interruption_are_done_again(unbroken, export):
    with pytest.raises(InputError):
        run(full_disk)
    export([{"id": report.id, "text": "a b c" if report.id == "0" else report.text} for report in reports(300)])
    assert run().resumed > 0
    assert Path("out.jsonl").read_text() == unbroken.replace('"words": 1', '"words": 3', 1)


def test_a_journal_holds_no_words_of_a_report_and_gives_them_back(tmp_path):
    given, task = [Report("1", "6 cm HCC. Invasion of the portal vein cannot be excluded.")], tasks.StageTask()
    with pytest.raises(KeyboardInterrupt), journal_for(tmp_path / "out.csv", task) as journal:
        [result] = process(given, task, journal=journal)
        raise KeyboardInterrupt
    [words] = result.record["review"][0]["words"]
    assert words.encode() not in (tmp_path / "out.csv.resume").read_bytes()
    with journal_for(tmp_path / "out.csv", task) as journal:
        assert list(process(given, task, journal=journal)) == [result] and journal.reused == 1


def test_two_runs_cannot_share_an_output(unbroken):
    with journal_for(Path("out.jsonl"), CountWords()), pytest.raises(InputError, match="another run"):
        run()


@pytest.mark.skipif(os.name != "posix", reason="file modes")
def test_a_private_output_stays_private(unbroken):
    Path("out.jsonl").chmod(0o600)
    run()
    assert Path("out.jsonl").stat().st_mode & 0o777 == 0o600


def test_the_vocabulary_does_not_grow_without_bound(monkeypatch):
    monkeypatch.setattr(tasks, "NEW_WORDS", 500)
    for _ in process((Report("", f"word{number}") for number in range(3000)), CountWords()):
        pass
    nlp, _, at_first = tasks.loaded(CountWords())
    assert len(nlp.vocab.strings) <= at_first + 500
