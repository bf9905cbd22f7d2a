from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.typing import NDArray
from support import sound

import ninefold

ARROW_TEXT = [pa.string(), pa.large_string(), pa.string_view(), pa.binary(), pa.binary_view(), pa.binary(81)]
TEXT: list[Callable[[list[Any]], Any]] = [
    tuple,
    iter,
    lambda rows: np.array(rows, object),
    *(lambda rows, kind=kind: pd.Series(rows, dtype=kind) for kind in (None, object, "string", "category")),
    *(lambda rows, kind=kind: pl.Series(rows, dtype=kind) for kind in (pl.String, pl.Categorical)),
    *(lambda rows, kind=kind: pa.array(rows, kind) for kind in ARROW_TEXT),
    lambda rows: pa.array(["x"] * 3 + rows)[3:],
    lambda rows: pa.chunked_array([rows[:1], [], rows[1:]], pa.string()),
    lambda rows: pa.chunked_array([pa.array(part).dictionary_encode() for part in (rows[:9], rows[9:])]),
]


def read(puzzles: Any) -> list[str | None]:
    return list(ninefold.classify(puzzles, "singles")["puzzle"].to_pylist())


def matrix() -> NDArray[np.int64]:
    return np.array([[int(cell) for cell in puzzle.replace(".", "0")] for puzzle in sound()])


@pytest.mark.parametrize("hold", TEXT)
def test_text_in_any_container(hold: Callable[[list[Any]], Any]) -> None:
    rows = [*sound()[:5], None, *sound()[5:20]]
    assert read(hold(rows)) == rows


def test_numpy_strings_and_single_puzzles() -> None:
    assert (
        read(np.array([sound()[0], "\u0131" * 81])) == read(np.array([sound()[0], "1"])) == [sound()[0], None]
    )
    assert read(pa.array(sound())[0]) == sound()[:1]
    assert read(np.array(sound())) == read(np.array(sound(), "S")) == sound()
    cells = matrix()[0]
    for one in sound()[0], f" {sound()[0]}\r\n", cells, cells.reshape(9, 9), cells.reshape(9, 9).tolist():
        assert read(one) == sound()[:1]


def test_rows_keep_their_places_across_chunks() -> None:
    rows = [None if row % 1001 == 0 else sound()[row % 300] for row in range(70_000)]
    assert read(rows) == read(pa.array(rows)) == rows


@pytest.mark.parametrize("kind", ["i1", "u1", "i2", ">i4", "i8", "u8"])
def test_integers_of_any_type_and_stride(kind: str) -> None:
    cells = matrix().astype(kind)
    assert read(cells) == read(cells.reshape(-1, 9, 9)) == read(np.asfortranarray(cells)) == sound()
    assert read(cells.astype(object)) == sound()
    assert read(cells[::-2]) == sound()[::-2]


@pytest.mark.parametrize("value", [-1, 10, 256, 257, -255, 2**32 + 1])
def test_a_number_that_is_no_digit_spoils_its_row(value: int) -> None:
    cells = matrix()[:3]
    cells[1, 7] = value
    for held in cells, cells.tolist(), pa.array(cells.tolist()), pl.Series(cells), pd.Series(list(cells)):
        assert read(held) == [sound()[0], None, sound()[2]]
    assert ninefold.classify(cells)["error"][1].as_py() == "cell 8 is not a number from 0 to 9"


def test_lists_may_be_short_missing_or_nested() -> None:
    cells = matrix()[0].tolist()
    rows = [cells, cells[1:], None, [None, *cells[1:]], cells]
    assert read(pa.array([cells, *rows])[1:]) == read(rows) == [sound()[0], None, None, None, sound()[0]]
    assert read(pa.array(matrix().reshape(-1, 9, 9).tolist())) == sound()


def test_odd_objects_are_malformed() -> None:
    odd = [
        7,
        1.5,
        float("nan"),
        pd.NA,
        "",
        "\ud800",
        b"\xff" * 81,
        {"a": sound()[0]},
        10**5000,
        f"{sound()[0]}\n{sound()[1]}",
    ]
    result = ninefold.classify([*odd, sound()[0]])
    assert result["status"].to_pylist()[:-1] == ["malformed"] * len(odd)
    assert [error is None for error in result["error"].to_pylist()] == [False] * len(odd) + [True]


@pytest.mark.parametrize(
    "wrong",
    [np.zeros((2, 81)), np.zeros((2, 80), int), np.zeros((2, 81), bool), pa.array([1]), pd.Series([1] * 81)],
)
def test_other_types_and_shapes_are_refused(wrong: Any) -> None:
    with pytest.raises(ninefold.NinefoldError, match="81"):
        ninefold.classify(wrong)


def test_a_whole_table_is_refused() -> None:
    with pytest.raises(TypeError, match="give the column"):
        ninefold.classify(pd.DataFrame({"puzzle": sound()}))
