"""Workbooks as spreadsheets save them."""

import datetime

import numpy as np
import pandas as pd
import pytest
from support import command, json_lines, sound

import ninefold

pytestmark = pytest.mark.parametrize("name", ["book.xlsx", "book.ods"])


def test_a_sheet_is_a_table(tmp_path, name):
    columns = {
        "id": [7, 8],
        "note": ['a, "b"', "é"],
        "day": [datetime.date(2024, 2, 29)] * 2,
        "grid": sound()[:2],
    }
    pd.DataFrame(columns).to_excel(tmp_path / name, index=False, startrow=2, startcol=1)
    records = json_lines(command("classify", tmp_path / name, "--keep", "id,note,day", "--records", "-"))
    assert [(it["line"], it["puzzle"], *it["kept"].values()) for it in records] == [
        (4, sound()[0], "7", 'a, "b"', "2024-02-29"),
        (5, sound()[1], "8", "é", "2024-02-29"),
    ]
    assert command("filter", tmp_path / name, "--limit", 1).splitlines() == [
        "id,note,day,grid",
        f'7,"a, ""b""",2024-02-29,{sound()[0]}',
    ]


def test_every_sheet_is_read_and_may_draw_grids(tmp_path, name):
    cells = [None if cell == "." else int(cell) for cell in sound()[2]]
    with pd.ExcelWriter(tmp_path / name) as book:
        pd.DataFrame({"text": ["Read me"]}).to_excel(book, sheet_name="About")
        pd.DataFrame({"puzzle": sound()[:2]}).to_excel(book, sheet_name="List")
        grid = pd.DataFrame([cells[start : start + 9] for start in range(0, 81, 9)])
        grid.to_excel(book, sheet_name="Grid", header=False, index=False)
    records = json_lines(command("classify", tmp_path / name, "--records", "-"))
    assert [it["puzzle"] for it in records] == sound()[:3]
    assert [it["file"].removeprefix(str(tmp_path / name)) for it in records] == ["[List]", "[List]", "[Grid]"]


def test_puzzles_that_were_stored_as_numbers_are_refused(tmp_path, name):
    pd.DataFrame({"puzzle": [float(it.replace(".", "0")) for it in sound()[:2]]}).to_excel(tmp_path / name)
    with pytest.raises(ninefold.NinefoldError, match="stored the puzzle as a number"):
        ninefold.classify_file(tmp_path / name)


def test_sheets_of_notes_and_solutions_are_skipped(tmp_path, name):
    with pd.ExcelWriter(tmp_path / name) as book:
        pd.DataFrame({"id": [1, 2], "puzzle": sound()[:2]}).to_excel(book, sheet_name="List", index=False)
        solutions = ninefold.solve(sound()[:2]).to_pylist()
        pd.DataFrame({"id": [1, 2], "solution": solutions}).to_excel(book, sheet_name="Key", index=False)
        pd.DataFrame({"id": [1], "remark": ["x"]}).to_excel(book, sheet_name="Notes", index=False)
    result = ninefold.classify_file(tmp_path / name, keep="id")
    assert (result["puzzle"].to_pylist(), result.report["run"]["skipped"]) == (sound()[:2], 5)


@pytest.mark.parametrize("empty", [np.s_[:, 0], np.s_[:, 8], np.s_[0], np.s_[8]])
def test_a_drawn_grid_may_have_a_margin_and_an_empty_edge(tmp_path, name, empty):
    cells = ninefold.solutions(sound()[:1]).reshape(9, 9).copy()
    cells[empty] = 0
    pd.DataFrame(np.where(cells, cells, None)).to_excel(
        tmp_path / name, header=False, index=False, startrow=1, startcol=1
    )
    puzzle = "".join(map(str, cells.ravel())).replace("0", ".")
    assert ninefold.classify_file(tmp_path / name)["puzzle"].to_pylist() == [puzzle]
