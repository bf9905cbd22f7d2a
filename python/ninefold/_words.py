"""The language and the pages of what players and readers are shown."""

import os
import warnings
from functools import cache
from typing import NamedTuple, TypeAlias

from . import _native
from ._options import StrPath

# A code such as "fr", the path of a Fluent file, or the text of one.
Language: TypeAlias = StrPath | None


def languages() -> dict[str, str]:
    """The Fluent text of each built-in language, by its code. A model translated the French."""
    return {code: _built_in(code).to_fluent() for code in _native.languages()}


@cache
def _built_in(code: str) -> _native.Language:
    return _native.Language(code)


def opened(language: Language) -> _native.Language:
    if language is None or language in _native.languages():
        return _built_in(str(language or "en"))
    own = _native.Language(language)
    if lacking := own.untranslated():
        message = f"English stands in for {len(lacking)} of the messages, such as {lacking[0]}"
        warnings.warn(message, RuntimeWarning, stacklevel=3)
    return own


class Pages(NamedTuple):
    paper: str
    gutter: str
    line_width: str
    font: str | None
    large_print: bool


def pages(
    *,
    paper: str = "a4",
    gutter: str = "0",
    line_width: str = "0.75pt",
    font: StrPath | None = None,
    large_print: bool = False,
) -> Pages:
    return Pages(
        str(paper), str(gutter), str(line_width), os.fsdecode(font) if font else None, bool(large_print)
    )
