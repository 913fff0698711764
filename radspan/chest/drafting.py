"""From image files to drafts. A study that cannot be read gets an error, and the others go on."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain, pairwise
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from hf_models.images import stack_studies
from hf_models.view_check import arrangement
from radspan.chest.acceleration import fast_backbone
from radspan.chest.checkpoints import load_checkpoint, processor_for
from radspan.chest.radiographs import read_pixels
from radspan.chest.studies import Study
from radspan.errors import InputError
from radspan.writers.tables import batched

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


class Drafter:
    """`model` is a folder or Hub id, by default the installed package. `search` is as for `RadspanModel.generate`.

    `optimize` spends a few seconds now to make every image quicker.
    """

    def __init__(
        self, model: str | Path | None = None, device: str | None = None, optimize: bool = True, **search: Any
    ):
        self.model = load_checkpoint(model)
        self.processor = processor_for(self.model.config)
        try:
            self.model.to(device or ("cuda" if torch.cuda.is_available() else "cpu"))
        except (AssertionError, RuntimeError):
            raise InputError(f"torch has no device called {device!r} here") from None
        self.search = search
        self.on_cpu = self.model.device.type == "cpu"
        self.backbone = fast_backbone(self.model) if optimize and self.on_cpu else self.model.encoder.backbone

    def __call__(self, studies: Iterable[Study]) -> Iterator[Draft]:
        """Drafts in the order given. The next batch's images are read while this one's text is written."""
        threads = torch.get_num_threads()
        # One image to a core is quicker than all cores on each image, and holds up when the cores are shared.
        torch.set_num_threads(1)
        pool = ThreadPoolExecutor(threads, initializer=torch.set_num_threads, initargs=(1,))
        try:
            batches = (
                [(study, [pool.submit(self.look_at, file) for file in study.files]) for study in batch]
                for batch in batched(studies, BATCH_SIZE)
            )
            for batch, _ in pairwise(chain(batches, [[]])):
                yield from self.draft(batch)
        finally:
            pool.shutdown(cancel_futures=True)
            torch.set_num_threads(threads)

    @torch.inference_mode()
    def look_at(self, file: Path) -> tuple[Tensor, Tensor | None]:
        """An image's pixels and, on a CPU, its backbone maps. A GPU makes those for a whole batch."""
        pixels = read_pixels(file, self.model.config.image_size)
        return pixels, self.backbone(pixels[None, None])[0] if self.on_cpu else None

    def draft(self, batch: list[tuple[Study, list[Future]]]) -> list[Draft]:
        drafts, seen = [Draft(study) for study, _ in batch], []
        for draft, (_, futures) in zip(drafts, batch, strict=True):
            try:
                seen.append((draft, self.arranged(draft, [future.result() for future in futures])))
            except InputError as error:
                draft.error = str(error)
        if seen:
            self.write(*zip(*seen, strict=True))
        return drafts

    @torch.inference_mode()
    def arranged(self, draft: Draft, views: list[tuple[Tensor, Any]]) -> list[tuple[Tensor, Any]]:
        if not views:
            raise InputError(f"study {draft.study.id} names no image")
        kinds = self.model.view_check.kinds(torch.stack([pixels for pixels, _ in views]).to(self.model.device))
        try:
            order, draft.note = arrangement(kinds)
        except ValueError as error:
            raise InputError(f"{', '.join(map(str, draft.study.files))}: {error}") from None
        return [views[number] for number in order]

    @torch.inference_mode()
    def write(self, drafts: Sequence[Draft], studies: Sequence[list[tuple[Tensor, Any]]]) -> None:
        model, inputs = self.model, stack_studies([[pixels for pixels, _ in views] for views in studies])
        view_mask = inputs["view_mask"].to(model.device)
        if self.on_cpu:
            encoded = model.encoder(torch.stack([maps for views in studies for _, maps in views]), view_mask)
        else:
            encoded = model.encode(inputs["pixel_values"].to(model.device), view_mask)
        output = model.write(encoded, view_mask, **self.search)
        rows = zip(self.processor.batch_decode(output["sequences"]), output["probabilities"].tolist(), strict=True)
        for row, (report, chances) in enumerate(rows):
            draft, views = drafts[row], len(studies[row])
            draft.report, draft.findings = report, rounded(model.config.findings, chances)
            draft.pixels, draft.attention = inputs["pixel_values"][row, :views], output["attentions"][row, :views].cpu()


def rounded(names: list[str], chances: list[float]) -> dict[str, float]:
    return {name: round(chance, 5) for name, chance in zip(names, chances, strict=True)}
