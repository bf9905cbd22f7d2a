"""Parquet, Arrow and NumPy files between the command and other programs."""

import datetime
import decimal
import os
import subprocess
from pathlib import Path

import duckdb
import numpy as np
import polars
import pyarrow as pa
import pyarrow.feather
import pyarrow.parquet as pq
import pytest
from support import command, json_lines, mixed, saved, sound

import ninefold


def run(*arguments):
    return subprocess.run([os.environ["NINEFOLD"], *map(str, arguments)], capture_output=True)


def read(path: Path, *flags):
    return [record["puzzle"] for record in json_lines(command("classify", path, "--records", "-", *flags))]


def digits():
    return np.array([[int(cell) for cell in line.replace(".", "0")] for line in sound()])


def one_hot():
    return digits()[:, :, None] == np.arange(1, 10)


@pytest.mark.parametrize("compression", ["none", "snappy", "gzip", "brotli", "lz4", "zstd"])
def test_each_compression(tmp_path, compression):
    pq.write_table(pa.table({"quiz": sound()}), tmp_path / "a", compression=compression, row_group_size=70)
    assert read(tmp_path / "a") == sound()
    if compression in ("lz4", "zstd"):
        pyarrow.feather.write_feather(pa.table({"quiz": sound()}), tmp_path / "a", compression, chunksize=70)
        assert read(tmp_path / "a") == sound()


def test_each_kind_of_column_from_each_writer(tmp_path):
    texts, lists, path = [None, *sound()], [None, *digits().tolist()], tmp_path / "a.parquet"
    columns = [pa.array(texts, kind) for kind in (pa.string(), pa.large_string(), pa.binary())]
    columns += [
        pa.array(texts).dictionary_encode(),
        pa.array(lists),
        pa.array(lists, pa.large_list(pa.uint8())),
        pa.array([None, *digits().reshape(-1, 9, 9).astype(float).tolist()]),
        pa.array([None, *one_hot().tolist()]),
        pa.array([text and {"grid": text} for text in texts]),
    ]
    for column in columns:
        table = pa.table({"id": range(len(texts)), "x": column})
        for write in (
            lambda: pq.write_table(table, path),  # noqa: B023
            lambda: polars.DataFrame(table).write_parquet(path),  # noqa: B023
            lambda: polars.DataFrame(table).write_ipc(path),  # noqa: B023
            lambda: polars.DataFrame(table).write_ipc_stream(path),  # noqa: B023
            lambda: duckdb.from_arrow(table).write_parquet(str(path)),  # noqa: B023
        ):
            write()
            assert read(path) == texts, column.type
    pq.write_table(pa.table({f"c{cell}": digits()[:, cell] for cell in range(81)}), path)
    assert read(path) == sound()


def test_kept_values_of_any_type_become_text(tmp_path):
    table = pa.table({"puzzle": sound()[:3], "id": [b"a", b"\xff\x01", None], "n": [1.5, None, 2]})
    pq.write_table(table, tmp_path / "a")
    records = ninefold.classify_file(tmp_path / "a", keep="id,n")
    assert records["kept.id"].to_pylist() == ["a", "ff01", None]
    assert records["kept.n"].to_pylist() == ["1.5", None, "2.0"]


# A long batch takes another way into Parquet.
@pytest.mark.parametrize(("times", "fields"), [(1, "er,minimal"), (16, "solution")])
def test_all_three_read_the_records(tmp_path, times, fields):
    source = saved(tmp_path / "a.txt", mixed() * times)
    expected = ninefold.classify_file(source, counts=True, fields=fields).to_arrow()
    for name in "a.parquet", "a.arrow":
        command(
            "classify", source, "--counts", "--with", fields, "--records", tmp_path / name, "--threads", 1
        )
    for table in (
        pq.read_table(tmp_path / "a.parquet"),
        pyarrow.feather.read_table(tmp_path / "a.arrow"),
        polars.read_parquet(tmp_path / "a.parquet").to_arrow(),
        polars.read_ipc(tmp_path / "a.arrow").to_arrow(),
        pa.table(duckdb.read_parquet(str(tmp_path / "a.parquet"))),
    ):
        assert table.to_pylist() == expected.to_pylist()
    command(
        "compare",
        source,
        "--order",
        "singles",
        "--order",
        "basic",
        "--counts",
        "--records",
        tmp_path / "b.parquet",
    )
    rows = pq.read_table(tmp_path / "b.parquet").to_pylist()
    assert [row["ordering"] for row in rows] == ["singles", "basic"] * len(expected)
    assert rows[0]["sweeps"]["pointing"] == 0 < rows[1]["sweeps"]["pointing"]


@pytest.mark.parametrize("kind", ["parquet", "arrow"])
def test_rows_keep_every_column_and_its_type(tmp_path, kind):
    numbers = range(len(sound()))
    table = pa.table(
        {
            "id": pa.array(numbers, pa.uint16()),
            "question": sound(),
            "source": pa.array([[None, "a", "b"][n % 3] for n in numbers]).dictionary_encode(),
            "note": pa.array([f"a longer note, number {n}" for n in numbers], pa.string_view()),
            "price": [decimal.Decimal(n) / 4 for n in numbers],
            "made": pa.array(
                [datetime.datetime(2020, 1, 1)] * len(numbers), pa.timestamp("us", "Europe/Paris")
            ),
            "more": [{"tags": [n, None], "ok": n % 2 == 0} for n in numbers],
        },
        metadata={"origin": "test"},
    )
    source, rows = tmp_path / f"a.{kind}", table.to_pylist()
    if kind == "parquet":
        pq.write_table(table, source, row_group_size=70)
    else:
        pyarrow.feather.write_feather(table, source, chunksize=70)
    load = pq.read_table if kind == "parquet" else pyarrow.feather.read_table
    for arguments, expected in [
        (["dedupe", source], rows),
        (["filter", "--where", "kept.source=b"], rows[2::3]),
        (["filter", "--sort", "kept.price:desc", "--limit", 100], rows[:-101:-1]),
        (["filter", "--where", "kept.more.ok=true", "--where", "kept.made>2019-12"], rows[::2]),
        (["filter", "--clues", 3], []),
    ]:
        done = run(*arguments, source)
        assert done.returncode == 0, done.stderr
        passed = load(pa.BufferReader(done.stdout))
        assert passed.to_pylist() == expected
        assert passed.schema == load(source).schema and passed.schema.metadata == {b"origin": b"test"}
    parts = [tmp_path / f"{name}.{kind}" for name in "xy"]
    assert run("split", source, "--into", f"{parts[0]}=2", "--into", f"{parts[1]}=1").returncode == 0
    assert sorted((row for part in parts for row in load(part).to_pylist()), key=lambda it: it["id"]) == rows


def test_arrays_of_each_shape_and_type(tmp_path):
    path = tmp_path / "a.npy"
    arrays = [digits().astype(kind) for kind in ("u1", "i8", ">i4", "f2", "f4", ">f8")]
    arrays += [digits().reshape(-1, 9, 9), one_hot(), one_hot().reshape(-1, 9, 9, 9).astype("f4")]
    arrays += [one_hot().reshape(-1, 729).astype("i1"), np.array(sound()), np.array(sound(), "S90")]
    for array in arrays:
        for stored in array, np.asfortranarray(array):
            np.save(path, stored)
            assert read(path) == sound(), (array.dtype, array.shape)
    odd = digits()[:4].astype(float)
    odd[1:, 0] = [-1, 2.5, 257]
    np.save(path, odd)
    assert read(path) == [sound()[0], None, None, None]


def test_an_offset_is_suggested_once_and_then_read(tmp_path):
    np.save(tmp_path / "a.npy", digits() + 1)
    labels = ninefold.solutions(sound()) + 1
    pq.write_table(
        pa.table({"inputs": (digits() + 1).tolist(), "labels": labels.tolist()}), tmp_path / "a.parquet"
    )
    for path in tmp_path / "a.npy", tmp_path / "a.parquet":
        done = run("classify", path)
        assert done.returncode == 2 and done.stderr.count(b"\n") == 1 and b"--offset 1" in done.stderr
        assert read(path, "--offset", 1) == sound()
    assert "300 of 300" in command("score", tmp_path / "a.parquet", "--answer", "labels", "--offset", 1)


def test_what_is_refused(tmp_path):
    path = tmp_path / "a.npy"
    for array, cause in [
        (np.array(sound(), object), b"pickled"),
        (np.zeros((3, 80), int), b"shape [3, 80]"),
        (np.zeros(3, [("puzzle", "U81")]), b"type"),
        (np.zeros((0, 81), int), b"no rows"),
    ]:
        np.save(path, array)
        done = run("classify", path)
        assert done.returncode == 2 and cause in done.stderr, done.stderr
    np.save(path, digits())
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(ninefold.NinefoldError, match="cut short"):
        ninefold.classify_file(path, no_mmap=True)
