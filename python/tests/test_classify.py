import json
from pathlib import Path
from typing import Any

import pandas as pd
import polars as pl
import pytest
from support import command, json_lines, mixed, outside_run, saved, sound

import ninefold

EVERYTHING: dict[str, Any] = {"counts": True, "essential": True, "solution": True, "canon": True}
EVERY_FLAG = ["--counts", "--essential", "--with", "solution,canon"]


def as_records(columns: ninefold.Columns) -> list[dict[str, Any]]:
    """Rows as JSON Lines has them."""
    table = columns.to_arrow()
    table.validate(full=True)
    rows: list[dict[str, Any]] = table.to_pylist()
    for row in rows:
        if row["error"] is None:
            del row["error"]
        if row.get("sweeps"):
            row["sweeps"] = {name: count for name, count in row["sweeps"].items() if count}
    return rows


@pytest.mark.parametrize("order", ["human", "singles,x-wing", "expert"])
@pytest.mark.parametrize("threads", [1, 3])
def test_records_and_report_are_the_commands(tmp_path: Path, order: str, threads: int) -> None:
    file, report = saved(tmp_path / "list.txt", mixed()), tmp_path / "report.json"
    printed = command("classify", file, "--order", order, *EVERY_FLAG, "--records", "-", "--report", report)
    expected = json_lines(printed)
    from_file = ninefold.classify_file(file, order, threads=threads, **EVERYTHING)
    assert as_records(from_file) == expected
    from_list = ninefold.classify(mixed(), order, threads=threads, **EVERYTHING)
    origin = ("file", "line", "index")
    assert as_records(from_list) == [{k: v for k, v in row.items() if k not in origin} for row in expected]
    for result in from_file, from_list:
        assert outside_run(result.report) == outside_run(json.loads(report.read_text()))


def test_the_schema_depends_only_on_the_options() -> None:
    lists: list[list[Any]] = [[], [None], mixed()]
    assert len({ninefold.classify(rows, **EVERYTHING).to_arrow().schema for rows in lists}) == 1


def test_pandas_and_polars_take_the_result(tmp_path: Path) -> None:
    rows = pd.Series([None, *sound()[:2]], index=["a", "b", "c"])
    result = ninefold.classify(rows, **EVERYTHING)
    frames: list[Any] = [pd.DataFrame(result), result.to_pandas(), pl.DataFrame(result), result.to_polars()]
    for frame in frames:
        assert list(frame.columns) == list(result)
        assert frame["status"].to_list() == result["status"].to_pylist()
        assert list(frame["used"].to_list()[1]) == result["used"][1].as_py()
    frames[1].to_parquet(tmp_path / "frame.parquet")
    assert pd.read_parquet(tmp_path / "frame.parquet")["sweeps"]["b"] == frames[1]["sweeps"]["b"]
    assert isinstance(frames[1]["sweeps"]["b"]["naked-single"], int)
    assert list(frames[1].index) == ["a", "b", "c"]
    assert frames[1]["clues"].dtype == "Int32" and frames[1]["clues"].isna().to_list() == [True, False, False]


def test_columns_are_chosen_and_kept(tmp_path: Path) -> None:
    rows = [f"é{number},{puzzle}" for number, puzzle in enumerate(mixed())]
    result = ninefold.classify_file(
        [saved(tmp_path / "t.csv", ["id,q", *rows])], column="q", keep=["id", "id"]
    )
    assert result["kept.id"].to_pylist() == [f"é{number}" for number in range(len(rows))]


def test_batches_add_up_to_the_whole(tmp_path: Path) -> None:
    file, batches = saved(tmp_path / "list.txt", mixed()), list[ninefold.Columns]()
    whole, report = (
        ninefold.classify_file(file),
        ninefold.classify_batches(file, on_batch=batches.append, threads=2),
    )
    assert len(batches) > 1
    assert [row for batch in batches for row in as_records(batch)] == as_records(whole)
    assert outside_run(report) == outside_run(whole.report) == outside_run(ninefold.classify_batches(file))
    with pytest.raises(ZeroDivisionError):
        ninefold.classify_batches(file, on_batch=lambda _: 1 / 0)


@pytest.mark.parametrize("kind", ["jsonl", "csv", "tsv"])
def test_written_records_are_the_commands(tmp_path: Path, kind: str) -> None:
    file, ours, theirs = saved(tmp_path / "list.txt", mixed()), tmp_path / f"a.{kind}", tmp_path / f"b.{kind}"
    ninefold.write_records(file, ours, **EVERYTHING)
    command("classify", file, *EVERY_FLAG, "--records", theirs)
    assert ours.read_bytes() == theirs.read_bytes()


def test_a_failed_run_writes_nothing_and_an_input_is_not_overwritten(tmp_path: Path) -> None:
    good, empty = saved(tmp_path / "good.csv", sound()), saved(tmp_path / "empty.txt", [])
    with pytest.raises(ninefold.NinefoldError, match="holds no puzzle"):
        ninefold.write_records([good, empty], tmp_path / "out.csv")
    with pytest.raises(ninefold.NinefoldError, match="is an input too"):
        ninefold.write_records(good, good)
    assert sorted(tmp_path.iterdir()) == [empty, good]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"order": "x-wnig"}, "x-wing"),
        ({"threads": 0}, "threads="),
        ({"threads": -1}, "threads="),
        ({"backend": "gpu"}, "gpu"),
    ],
)
def test_a_bad_option_is_named(options: dict[str, Any], message: str) -> None:
    with pytest.raises(ninefold.NinefoldError, match=message):
        ninefold.classify(sound(), **options)


def test_shards_merge_into_the_whole(tmp_path: Path) -> None:
    file = saved(tmp_path / "list.txt", mixed())
    whole, shards = (
        ninefold.classify_file(file),
        [ninefold.classify_file(file, shard=(i, 3)) for i in (1, 2, 3)],
    )
    assert [row for shard in shards for row in as_records(shard)] == as_records(whole)
    command("classify", file, "--shard", "3/3", "--report", tmp_path / "3.json")
    reports = [shard.report for shard in shards[:2]]
    assert outside_run(ninefold.merge([*reports, tmp_path / "3.json"])) == outside_run(whole.report)
    with pytest.raises(ninefold.NinefoldError, match="partial="):
        ninefold.merge(reports)
    merged = ninefold.merge([ninefold.merge(reports, partial=True), shards[2].report])
    assert outside_run(merged) == outside_run(whole.report)


def test_reports_of_rows_merge() -> None:
    first, second = ninefold.classify(mixed()[:152]).report, ninefold.classify(mixed()[152:]).report
    assert outside_run(ninefold.merge([first, second])) == outside_run(ninefold.classify(mixed()).report)
    refused: list[list[Any]] = [
        [first, first],
        [first, ninefold.classify(sound(), "singles").report],
        [{}],
        [],
    ]
    for wrong in refused:
        with pytest.raises(ninefold.NinefoldError):
            ninefold.merge(wrong)
