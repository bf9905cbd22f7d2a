"""Runs a task in the native module. Its threads do the work; this one waits without the GIL."""

import json
import warnings
from collections.abc import Callable, Iterator
from typing import Any

from ._native import Job

# Whether the rows are numbers, their bytes end to end, their bounds, and the mark of each.
Chunk = tuple[bool, bytes, bytes, bytes]


class NinefoldError(ValueError):
    """A bad option, or an input or output that cannot be used. A bad row is no error."""


def run(
    job: Job,
    chunks: Iterator[Chunk] | None = None,
    on_frame: Callable[[bytes], object] | None = None,
    stacklevel: int = 3,
) -> Any:
    """The task's result."""
    return json.loads(run_for_text(job, chunks, on_frame, stacklevel + 1))


def run_for_text(
    job: Job,
    chunks: Iterator[Chunk] | None = None,
    on_frame: Callable[[bytes], object] | None = None,
    stacklevel: int = 3,
) -> bytes:
    """The result as JSON. Any exception here, KeyboardInterrupt included, abandons the task."""
    try:
        return serve(job, chunks, on_frame, stacklevel + 1)
    finally:
        job.close()


def serve(
    job: Job, chunks: Iterator[Chunk] | None, on_frame: Callable[[bytes], object] | None, stacklevel: int
) -> bytes:
    """The same, but an exception leaves the task running."""
    while True:
        kind, content = job.wait()
        if kind == "hungry" and chunks is not None and (chunk := next(chunks, None)):
            job.feed(*chunk)
        elif kind == "frame" and on_frame is not None:
            on_frame(content)
        elif kind == "warning":
            warnings.warn(content.decode(), RuntimeWarning, stacklevel=stacklevel)
        elif kind == "done":
            return content
        elif kind == "failed":
            raise NinefoldError(content.decode())
        elif kind == "panicked":
            raise RuntimeError(f"this is a bug in ninefold: {content.decode()}")
