"""Runs a task in the native module. Its threads do the work; this one waits without the GIL."""

import json
import os
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ._native import Job

StrPath = str | os.PathLike[str]
Names = str | Iterable[str]
# Whether the rows are numbers, their bytes end to end, their bounds, and which are missing.
Chunk = tuple[bool, bytes, bytes, bytes]


class NinefoldError(ValueError):
    """A bad option, or an input or output that cannot be used. A bad row is no error."""


def listed(names: Names) -> list[str]:
    """Names given one by one or, as for the command, with commas between them."""
    return [
        part for name in ([names] if isinstance(names, str | int) else names) for part in str(name).split(",")
    ]


def flags(**options: object) -> list[str]:
    """Options as the command's arguments. None and False leave one out; a list repeats it."""
    arguments = []
    for name, given in options.items():
        flag = "--" + name.rstrip("_").replace("_", "-")
        for value in given if isinstance(given, list) else [given]:
            if value is not None and value is not False:
                arguments.append(flag if value is True else f"{flag}={value}")
    return arguments


def file_name(path: StrPath) -> str:
    """A name that the command would not take for a standard stream."""
    name = os.fsdecode(path)
    return os.path.join(os.curdir, name) if name == "-" else name


def _in_python_terms(message: str) -> str:
    flag = r"(?:(?<=\s)|(?<=\s'))--([a-z][a-z-]*)(?: <[^>]*>)?(?=[\s',;]|$)"
    message = message.replace("'--records ", "'--output ").replace(", or - for standard output", "")
    return re.sub(flag, lambda found: found[1].replace("-", "_") + "=", message)


def run(
    arguments: list[str],
    chunks: Iterator[Chunk] | None = None,
    on_frame: Callable[[bytes], object] | None = None,
    stacklevel: int = 3,
) -> Any:
    """The task's result."""
    return json.loads(run_for_text(arguments, chunks, on_frame, stacklevel + 1))


def run_for_text(
    arguments: list[str],
    chunks: Iterator[Chunk] | None = None,
    on_frame: Callable[[bytes], object] | None = None,
    stacklevel: int = 3,
) -> bytes:
    """The result as JSON. Any exception here, KeyboardInterrupt included, abandons the task."""
    job = Job(arguments)
    try:
        while True:
            kind, content = job.wait()
            if kind == "hungry" and chunks is not None and (chunk := next(chunks, None)):
                job.feed(*chunk)
            elif kind == "frame" and on_frame is not None:
                on_frame(content)
            elif kind == "warning":
                warnings.warn(_in_python_terms(content.decode()), RuntimeWarning, stacklevel=stacklevel)
            elif kind == "done":
                return content
            elif kind == "failed":
                raise NinefoldError(_in_python_terms(content.decode()))
            elif kind == "panicked":
                raise RuntimeError(f"this is a bug in ninefold: {content.decode()}")
    finally:
        job.close()
