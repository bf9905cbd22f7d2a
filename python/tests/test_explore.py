import os
import signal
import sys

import pandas
import pytest
from support import command, mixed, saved, sound

import ninefold


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, ""),
        ({"same_pattern": True, "drop": 2, "grade": "hard"}, "--same-pattern --drop 2 --grade hard"),
        (
            {"drop": 0, "sort": "er:desc", "limit": 5, "status": "solved"},
            "--drop 0 --sort er:desc --limit 5 --status solved",
        ),
    ],
)
def test_neighbours_are_the_commands(tmp_path, options, flags):
    path = saved(tmp_path / "list.txt", sound()[:6])
    expected = command("explore", path, *flags.split()).split()
    assert expected
    assert ninefold.explore(sound()[:6], **options).to_pylist() == expected
    assert ninefold.explore(path, **options).to_pylist() == expected


def test_faults_are_named():
    with pytest.warns(RuntimeWarning, match="position 1"):
        assert len(ninefold.explore([sound()[0], "123"], drop=1, add=0)) == 0
    with pytest.raises(ninefold.NinefoldError, match="budget= needs .* sort='er:desc'"):
        ninefold.explore(sound()[0], budget=1)


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_an_interrupted_climb_returns_its_finds():
    shown = []

    def interrupt_once(puzzle, value):
        shown.append((puzzle, value))
        if len(shown) == 1:
            os.kill(os.getpid(), signal.SIGINT)

    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.warns(RuntimeWarning, match="interrupted"):
        finds = ninefold.explore(sound()[0], sort="er:desc", budget=600, on_best=interrupt_once)
    signal.signal(signal.SIGINT, usual)
    ratings = ninefold.rate(finds)["er"].to_pylist()
    assert ratings == sorted(ratings, reverse=True)
    assert ratings[0] >= float(shown[0][1])


def test_all_solutions_and_minimals_are_the_commands_with_their_rows(tmp_path):
    rows = mixed()[148:155]
    path = saved(tmp_path / "list.txt", rows)
    with pytest.warns(RuntimeWarning, match="position 3: the solutions stop at 3"):
        solved = ninefold.solve(pandas.Series(rows, index=list("abcdefg")), all=True, max_solutions=3)
    assert solved["solution"].to_pylist() == command("solve", path, "--all", "--max-solutions", 3).split()
    assert "".join(solved.to_pandas().index) == "abcdddefg"
    assert solved["row"].to_pylist() == [0, 1, 2, 3, 3, 3, 4, 5, 6]
    minimals = ninefold.minimize(rows, all=True)
    assert minimals["puzzle"].to_pylist() == command("minimize", path, "--all").split()
