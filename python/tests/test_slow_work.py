"""A puzzle that takes too long is given up, and a job is resumed, as by the command."""

import pytest

import ninefold


def test_a_slow_row_keeps_its_place():
    puzzle = ninefold.generate(1, seed=1)[0].as_py()
    records = ninefold.classify(
        [puzzle, "." * 81, puzzle], solutions=True, max_solutions=10**9, time_limit=0.05
    )
    assert records["solutions"].to_pylist() == [1, None, 1]
    assert records["status"][1].as_py() == "timed-out"
    assert records.report["status"]["timed-out"] == 1
    assert ninefold.solve(puzzle, time_limit=60) == ninefold.solve(puzzle)


@pytest.mark.parametrize("limit", [0, -1, "soon", float("nan"), float("inf")])
def test_a_limit_is_some_seconds(limit):
    with pytest.raises(ninefold.NinefoldError, match="time_limit="):
        ninefold.solve("." * 81, time_limit=limit)


def test_a_job_is_resumed_from_its_folder(tmp_path):
    puzzles = ninefold.generate(50, seed=1)
    first = ninefold.classify(puzzles, resume=tmp_path, no_sets=True)
    assert (tmp_path / "journal").stat().st_size > 0 and first.report["sets"] == []
    assert ninefold.classify(puzzles, resume=tmp_path).to_arrow() == first.to_arrow()
    with pytest.raises(ninefold.NinefoldError, match="differs in its puzzle at line 1"):
        ninefold.classify(puzzles[1:], resume=tmp_path)
