"""What a job is, how its files are cut, and the folder in which it can be resumed."""

from __future__ import annotations

import json
import math
import re
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal, TypedDict

import ninefold
from ninefold import NinefoldError
from ninefold._rules import rules_in

from .part import Part, write_whole

JOB_VERSION: Literal[1] = 1
PART_BYTES = 32 << 20
PARTS_PER_THREAD = 3
# A part counts the lines before its range, so more than this only pay if threads would idle.
MOST_PARTS = 16
MOST_STREAM_PARTS = 8
ONLY_FOR_FILES = ("answer", "no_mmap", "input_format", "encoding")
# gzip, zstd, the skippable frame with which pzstd starts, and UTF-16.
STREAM = re.compile(rb"\x1f\x8b|\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18|\xff\xfe|\xfe\xff")


@dataclass(frozen=True)
class Options:
    order: str | None
    column: str | None
    keep: list[str]
    counts: bool
    essential: bool
    assume_unique: bool
    solution: bool
    canon: bool


class InputFile(TypedDict):
    """A file by its absolute path, its size, and its time of change in nanoseconds."""

    path: str
    bytes: int
    modified: int


class Identity(TypedDict):
    """All that the parts depend on."""

    version: str
    format: str | None
    options: dict[str, Any]
    input: list[InputFile]


class Sharding(TypedDict, total=False):
    # Whether the parts share a large row group of a Parquet file. Without this key, one part took it whole.
    divides_row_groups: bool


class Manifest(Identity, Sharding):
    """The file `_ninefold/job.json` of a Dask job. `cuts` holds the number of parts of each input."""

    schema_version: Literal[1]
    cuts: list[int]


@dataclass(frozen=True)
class Job:
    folder: Path
    identity: Identity

    @classmethod
    def describe(
        cls, files: list[Path], folder: Path, options: Options, format: str | None, more: dict[str, Any]
    ) -> Job:
        """Refuse what would only fail on the workers. `more` holds any further fields and limits."""
        if format not in ("parquet", "jsonl", None):
            raise NinefoldError(f"format is 'parquet', 'jsonl' or None, not {format!r}")
        if not files:
            raise NinefoldError("no file of puzzles is named")
        if "resume" in more:
            raise NinefoldError("resume= is not needed: the same call takes up the job in its output folder")
        if rules_in(options.order):
            raise NinefoldError("a Dask job takes no Rule: it could not tell if one changed between two runs")
        on_rows = {
            **{name: value for name, value in more.items() if name not in ONLY_FOR_FILES},
            "fields": [name for name in more.get("fields", ()) if not name.startswith("kept.")],
            "by": [it for it in more.get("by", ()) if not (it.startswith("kept.") or it in options.keep)],
        }
        ordering = ninefold.classify([], options.order, **on_rows).report["ordering"]
        identity: Identity = {
            "version": ninefold.__version__,
            "format": format,
            "options": {**asdict(options), **more, "order": ",".join(ordering)},
            "input": [_describe(file.absolute()) for file in files],
        }
        return cls(folder.absolute(), identity)

    @property
    def private(self) -> Path:
        """Readers of Parquet data sets pass over names that start with an underscore."""
        return self.folder / "_ninefold"

    def open(self, parts: int | None, threads: int, overwrite: bool) -> list[list[Part]]:
        """The parts of each file. A job that is resumed keeps its cuts, whatever the size of the cluster."""
        if parts is not None and parts < 1:
            raise NinefoldError(f"parts is at least 1, not {parts}")
        manifest = self.private / "job.json"
        if overwrite:
            self._clear()
        if manifest.exists():
            cuts, divides_row_groups = self._earlier_cuts(manifest)
            if not divides_row_groups:
                self._redo_unfinished_parquet(cuts)
                self._store(manifest, cuts)
        elif any(self.folder.glob("part-*")):
            raise NinefoldError(f"{self.folder} holds parts of unknown origin; choose another folder")
        else:
            cuts = [
                parts or self._usual_cut(file["path"], file["bytes"], threads)
                for file in self.identity["input"]
            ]
            self.private.mkdir(parents=True, exist_ok=True)
            self._store(manifest, cuts)
        return [
            [self._part(file, (index, count)) for index in range(1, count + 1)]
            for file, count in enumerate(cuts)
        ]

    def remove_drafts(self) -> None:
        """Those that killed workers have left."""
        for draft in self.private.glob("draft-*"):
            draft.unlink(missing_ok=True)

    def _store(self, manifest: Path, cuts: list[int]) -> None:
        stored: Manifest = {
            "schema_version": JOB_VERSION,
            **self.identity,
            "cuts": cuts,
            "divides_row_groups": True,
        }
        with write_whole(manifest, self.private) as draft:
            draft.write_text(json.dumps(stored))

    def _redo_unfinished_parquet(self, cuts: list[int]) -> None:
        """Parts that took whole row groups would overlap with those that are still to come."""
        for place, count in enumerate(cuts):
            parts = [self._part(place, (index, count)) for index in range(1, count + 1)]
            with parts[0].file.open("rb") as stream:
                is_parquet = stream.read(4) == b"PAR1"
            if is_parquet and not all(part.is_finished() for part in parts):
                for part in parts:
                    part.report.unlink(missing_ok=True)

    def _clear(self) -> None:
        """Remove an earlier job's own files. The manifest goes last, so that this can be interrupted."""
        if (self.private / "job.json").exists():
            parts = [*self.private.glob("part-*"), *self.folder.glob(f"part-{'[0-9]' * 5}-{'[0-9]' * 5}*")]
            for path in [self.folder / "_report.json", *parts, self.private / "job.json"]:
                path.unlink(missing_ok=True)

    def _earlier_cuts(self, manifest: Path) -> tuple[list[int], bool]:
        """The cuts of a stored job, and whether they divide row groups."""
        remedy = "choose another folder, or overwrite this one"
        try:
            earlier = json.loads(manifest.read_bytes())
            if earlier["schema_version"] != JOB_VERSION:
                raise ValueError(f"its format version is {earlier['schema_version']}")
            # A later release takes up an earlier one's job. `merge` refuses parts that were cut differently.
            same = {key: value for key, value in self.identity.items() if key != "version"}
            changed = [key for key, value in same.items() if earlier[key] != value]
            cuts = [int(count) for count in earlier["cuts"]]
            if len(cuts) != len(earlier["input"]) or min(cuts) < 1:
                raise ValueError("its cuts do not fit its input")
        except (ValueError, KeyError, TypeError) as error:
            raise NinefoldError(
                f"{manifest} is damaged or from a newer release ({error}); {remedy}"
            ) from None
        if changed:
            raise NinefoldError(
                f"{self.folder} holds a job that differs in its {' and '.join(changed)}; {remedy}"
            )
        return cuts, bool(earlier.get("divides_row_groups"))

    def _usual_cut(self, path: str, size: int, threads: int) -> int:
        share: float = max(threads, 1) * size / sum(other["bytes"] for other in self.identity["input"])
        with open(path, "rb") as stream:
            if STREAM.match(stream.read(4)):
                # Each part decodes all of it. A large one is cut all the same, for workers that join later.
                return math.ceil(max(share, min(size / PART_BYTES, MOST_STREAM_PARTS)))
        return math.ceil(max(PARTS_PER_THREAD * share, min(size / PART_BYTES, MOST_PARTS)))

    def _part(self, place: int, shard: tuple[int, int]) -> Part:
        file, format = self.identity["input"][place], self.identity["format"]
        name = f"part-{place + 1:05}-{shard[0]:05}"
        return Part(
            file=Path(file["path"]),
            file_size=file["bytes"],
            shard=shard,
            options=self.identity["options"],
            version=self.identity["version"],
            records=self.folder / f"{name}.{format}" if format else None,
            stem=self.private / name,
        )


def _describe(file: Path) -> InputFile:
    if not file.is_file():
        raise NinefoldError(f"cannot read {file}: it is missing, or not an ordinary file")
    status = file.stat()
    if status.st_size == 0:
        raise NinefoldError(f"{file} holds no puzzle: it is empty")
    return {"path": str(file), "bytes": status.st_size, "modified": status.st_mtime_ns}
