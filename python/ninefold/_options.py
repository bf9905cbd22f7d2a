"""Options as the native module takes them, and the table of fields that some of them follow from."""

import os
import secrets
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from . import _native
from ._job import NinefoldError
from ._rules import Rule, parts_of, rules_in

StrPath = str | os.PathLike[str]
Paths = StrPath | Iterable[StrPath]
Names = str | Iterable[str]
Order = str | Iterable[str | Rule]
Scale = StrPath | None
Clues = int | tuple[int | None, int | None] | str | None


class Field(NamedTuple):
    """A field of a record, as `ninefold fields` lists it."""

    name: str
    type: str
    description: str
    # Whether records have it without being asked.
    standard: bool
    # For a number that is only counted up to the option `max_NAME`, the default of that.
    limit: int | None


def fields() -> list[Field]:
    """Every field but `moves.NAME` and `kept.NAME`, in the order of a record."""
    return [Field(*row) for row in _native.fields()]


NAMES = [field.name for field in fields()]
# Each of these is a keyword too, and so is the limit of each that has one.
FURTHER = [field.name for field in fields() if not field.standard]
LIMITS = {f"max_{field.name}": field.name for field in fields() if field.limit is not None}


def scales() -> dict[str, str]:
    """The TOML text of each built-in scale, by its name."""
    return dict(_native.scales())


def named_scale(scale: Scale, order: Order | None = None) -> tuple[str, str] | None:
    """The name and the text of a built-in scale, of a file, or of a text that has a line break."""
    if scale is None:
        return None
    if isinstance(scale, str) and "\n" in scale:
        return "<scale>", scale
    return _native.open_scale(scale, rules_in(order))


def portable_scale(scale: Scale, order: Order | None = None) -> str | None:
    """The same scale, for a process that may not see its file."""
    named = named_scale(scale, order)
    return None if named is None else named[0] if named[0] in scales() else named[1].rstrip() + "\n"


def is_given(value: object) -> bool:
    return value is not None and value is not False


def text(value: object) -> str | None:
    return str(value) if is_given(value) else None


def listed(names: Order) -> list[str]:
    """Names given one by one or, as for the command, with commas between them."""
    return [part for name in parts_of(names) for part in str(name).split(",")]


def whole(option: str, value: object, least: int, most: int) -> int:
    """A whole number of any type, or its text."""
    try:
        if least <= (number := int(str(value))) <= most:
            return number
    except ValueError:
        pass
    raise NinefoldError(f"{option}= takes a whole number from {least} to {most}, not {value!r}")


def clue_range(option: str, clues: object) -> tuple[int, int]:
    ends = list(clues) if isinstance(clues, tuple | list) else str(clues).split("..")
    if len(ends) not in (1, 2):
        raise NinefoldError(f"{option}= takes a number or (least, most), not {clues!r}")
    least = 0 if ends[0] in (None, "") else whole(option, ends[0], 0, 81)
    most = 81 if ends[-1] in (None, "") else whole(option, ends[-1], 0, 81)
    if most < least:
        raise NinefoldError(f"{option}= goes from the least to the most, not {clues!r}")
    return least, most


def seed_or_random(seed: object) -> int:
    return whole("seed", seed, 0, 2**64 - 1) if is_given(seed) else secrets.randbits(64)


def seconds(option: str, value: object) -> float:
    try:
        return float(str(value))
    except ValueError:
        raise NinefoldError(f"{option}= takes a number of seconds, not {value!r}") from None


class Conditions(NamedTuple):
    symmetry: str | None
    clues: tuple[int, int] | None
    grade: list[str]
    hardest: list[str]
    uses: list[str]
    needs: list[str]
    without: list[str]
    tests: list[str]


def conditions(symmetry: object, clues: Clues, names: Iterable[Names], where: Names) -> Conditions:
    """`names` holds `grade`, `hardest`, `uses`, `needs` and `without`."""
    grade, hardest, uses, needs, without = (listed(each or ()) for each in names)
    tests = [where] if isinstance(where, str) else list(where or ())
    limits = clue_range("clues", clues) if is_given(clues) else None
    return Conditions(text(symmetry), limits, grade, hardest, uses, needs, without, tests)


def file_names(paths: Paths) -> list[str]:
    return [
        os.fsdecode(path) for path in ([paths] if isinstance(paths, str | bytes | os.PathLike) else paths)
    ]


class Workers(NamedTuple):
    threads: int | None
    time_limit: float | None


def workers(threads: object, time_limit: object = None) -> Workers:
    limit = seconds("time_limit", time_limit) if is_given(time_limit) else None
    if limit is not None and not 0 < limit <= 1e9:
        raise NinefoldError(f"time_limit= takes a number of seconds above 0, not {time_limit!r}")
    return Workers(whole("threads", threads, 1, 1024) if is_given(threads) else None, limit)


def refuse_unknown(options: Mapping[str, object], known: Iterable[str]) -> None:
    choices = sorted({*known})
    if unknown := sorted(options.keys() - choices):
        raise TypeError(f"there is no option {unknown[0]!r}, only {', '.join(choices)}")


def refuse_all_but_limits(options: Mapping[str, object]) -> None:
    """For the `**limits` of a function whose other options are named in its signature."""
    if unknown := sorted(options.keys() - LIMITS.keys()):
        raise TypeError(f"there is no option {unknown[0]!r}")


def asked_fields(options: Mapping[str, Any]) -> list[str]:
    """Those of `fields`, `keep` and `counts`, and those that are keywords themselves."""
    asked = [name for name in FURTHER if options.get(name)] + ["sweeps"] * bool(options.get("counts"))
    kept = [f"kept.{name}" for name in listed(options.get("keep") or ())]
    return asked + kept + listed(options.get("fields") or ())


def classifier(
    order: Order | None, options: Mapping[str, Any], asked: Iterable[str] = ()
) -> _native.Classifier:
    """`options` may hold `scale`, `backend`, `assume_unique` and limits."""
    limits = [
        (field, whole(option, options[option], 1, 10**9))
        for option, field in LIMITS.items()
        if is_given(options.get(option))
    ]
    backend, assume_unique = text(options.get("backend")) or "auto", bool(options.get("assume_unique"))
    parts = parts_of(order)
    ordering = None if order is None else ",".join(listed(parts))
    scale = named_scale(options.get("scale"), parts)
    return _native.Classifier(ordering, scale, rules_in(parts), backend, assume_unique, list(asked), limits)
