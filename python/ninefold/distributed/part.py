"""One range of one file: the task that a worker runs."""

from __future__ import annotations

import json
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import ninefold


@contextmanager
def write_whole(path: Path, drafts: Path) -> Iterator[Path]:
    """Yield the path of a draft, which becomes `path` in one step if it was written."""
    draft = drafts / f"draft-{uuid.uuid4().hex}{path.suffix}"
    try:
        yield draft
        if draft.exists():
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@dataclass(frozen=True)
class Part:
    file: Path
    file_size: int
    shard: tuple[int, int]
    options: dict[str, Any]
    version: str
    records: Path | None
    # In the job's private folder, and without an extension.
    stem: Path

    @property
    def report(self) -> Path:
        """Written last. Its name holds the size of the records, so it vouches only for whole ones."""
        size = self.records.stat().st_size if self.records and self.records.exists() else "none"
        return self.stem.with_name(f"{self.stem.name}-{size}.json")

    def is_finished(self) -> bool:
        return self.report.exists()

    def run(self) -> None:
        """Safe to run twice, even at once, as Dask may after losing a worker."""
        if ninefold.__version__ != self.version:
            raise ninefold.NinefoldError(f"a worker has ninefold {ninefold.__version__}, not {self.version}")
        if not (self.stem.parent.is_dir() and self.file.is_file()):
            raise ninefold.NinefoldError(f"a worker cannot see {self.file} and {self.stem.parent}")
        if self.file.stat().st_size != self.file_size:
            raise ninefold.NinefoldError(f"{self.file} has changed, or a worker sees another file there")
        if self.is_finished():
            return
        report = self._classify({**self.options, "shard": self.shard, "threads": 1})
        with write_whole(self.report, self.stem.parent) as draft:
            draft.write_text(json.dumps(report))

    def _classify(self, options: dict[str, Any]) -> dict[str, Any]:
        if self.records is None:
            return ninefold.classify_batches(self.file, **options)
        with write_whole(self.records, self.stem.parent) as draft:
            return ninefold.write_records(self.file, draft, **options)
