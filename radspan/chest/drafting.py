"""From image files to drafts. A study that cannot be read gets an error, and the others go on."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor

from hf_models.folded_densenet import FoldedDenseNet
from hf_models.generator import RadspanOutput, ReportGenerator
from hf_models.view_check import arrangement
from hf_models.wording import as_text
from radspan.chest.loading import load_as
from radspan.chest.radiographs import read_pixels
from radspan.chest.studies import Study
from radspan.errors import InputError
from radspan.streams import batched

BATCH_SIZE = 32


@dataclass
class Draft:
    study: Study
    report: str | None = None
    findings: dict[str, float] | None = None
    note: str | None = None
    error: str | None = None
    # For the views that were read: view, row, column; and view, finding, row, column
    pixels: Tensor | None = None
    attention: Tensor | None = None

    def record(self) -> dict[str, Any]:
        fields = {"report": self.report, "findings": self.findings, "note": self.note, "error": self.error}
        return {"id": self.study.id} | {name: value for name, value in fields.items() if value is not None}


class View(NamedTuple):
    pixels: Tensor
    kind: int
    maps: Tensor | None  # the backbone's, on a CPU. A GPU makes those for a whole batch.


class Drafter:
    """`model` is a folder or Hub id, by default the installed package. `search` is as for `RadspanModel.generate`."""

    def __init__(self, model: str | Path | None = None, device: str | None = None, **search: Any):
        self.model, self.search = load_as(ReportGenerator, model), search
        try:
            self.device = torch.device(device or ("cuda" if torch.cuda.is_available() else "cpu"))
            self.model.to(self.device).view_check.cpu()
        except (AssertionError, RuntimeError):
            raise InputError(f"torch has no device called {device!r} here") from None
        if search.get("cuda_graphs") and self.device.type != "cuda":
            raise InputError("CUDA graphs need a CUDA device")
        self.cores = torch.get_num_threads()
        # The threads are kept between calls, as each has its own cache of prepared convolutions.
        self.pool = ThreadPoolExecutor(self.cores)
        with torch_threads(1):
            self.backbone = FoldedDenseNet(self.model.encoder.backbone, self.model.config.image_size)

    def __call__(self, studies: Iterable[Study]) -> Iterator[Draft]:
        """Drafts in the order given. The next batch's images are read while this one's text is written."""
        batches = map(self.begin, batched(studies, BATCH_SIZE))
        for batch, following in pairwise(chain(batches, [[]])):
            try:
                with torch_threads(1):
                    drafts = self.finish(batch)
                yield from drafts
            except BaseException:
                for _, futures in (*batch, *following):
                    for future in futures:
                        future.cancel()
                raise

    def begin(self, studies: Sequence[Study]) -> list[tuple[Study, list[Future[View]]]]:
        # One image to a core is quicker than all cores on each image. Cores left over are shared out.
        threads = max(self.cores // max(sum(len(study.files) for study in studies), 1), 1)
        return [(study, [self.pool.submit(self.look_at, file, threads) for file in study.files]) for study in studies]

    @torch.inference_mode()
    def look_at(self, file: Path, threads: int) -> View:
        if torch.get_num_threads() != threads:
            torch.set_num_threads(threads)
        pixels = read_pixels(file, self.model.config.image_size)
        [kind] = self.model.view_check.kinds(pixels[None])
        return View(pixels, kind, self.backbone(pixels[None, None]) if self.device.type == "cpu" else None)

    def finish(self, batch: list[tuple[Study, list[Future[View]]]]) -> list[Draft]:
        drafts, seen = [Draft(study) for study, _ in batch], []
        for draft, (_, futures) in zip(drafts, batch, strict=True):
            try:
                seen.append((draft, arranged(draft, [future.result() for future in futures])))
            except InputError as error:
                draft.error = str(error)
        if seen:
            self.write(*zip(*seen, strict=True))
        return drafts

    @torch.inference_mode()
    def write(self, drafts: Sequence[Draft], studies: Sequence[list[View]]) -> None:
        views = [view for study in studies for view in study]
        if made := [view.maps for view in views if view.maps is not None]:
            maps = torch.cat(made)
        else:
            maps = self.backbone(torch.stack([view.pixels for view in views])[:, None].to(self.device))
        view_mask = torch.tensor([[True, len(study) == 2] for study in studies], device=self.device)
        output = self.model.write(self.model.encoder(maps, view_mask), view_mask, **self.search)
        results = zip(drafts, studies, readings(self.model, output), output["attentions"].cpu(), strict=True)
        for draft, study, (report, findings), attention in results:
            draft.report, draft.findings = report, findings
            draft.pixels, draft.attention = torch.stack([view.pixels for view in study]), attention[: len(study)]


def arranged(draft: Draft, views: list[View]) -> list[View]:
    """The views to read, frontal first. The draft gets a note if that is not as they were given."""
    if not views:
        raise InputError(f"study {draft.study.id} names no image")
    try:
        order, draft.note = arrangement([view.kind for view in views])
    except ValueError as error:
        raise InputError(f"{', '.join(map(str, draft.study.files))}: {error}") from None
    return [views[number] for number in order]


def readings(model: ReportGenerator, output: RadspanOutput) -> Iterator[tuple[str, dict[str, float]]]:
    """Each study's report, and its probability of each finding."""
    words, findings = model.config.words, model.config.findings
    for ids, chances in zip(output["sequences"].tolist(), output["probabilities"].tolist(), strict=True):
        rounded = {name: round(chance, 5) for name, chance in zip(findings, chances, strict=True)}
        yield as_text(words[number] for number in ids), rounded


@contextmanager
def torch_threads(count: int) -> Iterator[None]:
    before = torch.get_num_threads()
    torch.set_num_threads(count)
    try:
        yield
    finally:
        torch.set_num_threads(before)
