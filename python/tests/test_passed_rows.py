"""Tables through `filter`, `dedupe` and `split`: they come out equal, and leak no other rows."""

import datetime
import os
import subprocess
import uuid
from decimal import Decimal

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from polars.testing import assert_frame_equal
from support import sound

ROWS = 6
# The rows that `passed` selects, in its order, when it streams them and when it holds them back.
PICKS = {(): [1, 3, 4], ("--sort", "kept.n:desc"): [4, 3, 1]}


def run(*arguments, status=0):
    done = subprocess.run([os.environ["NINEFOLD"], *map(str, arguments)], capture_output=True)
    assert done.returncode == status, done.stderr.decode()
    return done


def keys():
    return {"puzzle": sound()[:ROWS], "n": [0, 1, 0, 3, 4, 0]}


def passed(path):
    """Each way of selecting: the rows that it picks, and the file that it writes."""
    for options, rows in PICKS.items():
        output = path.with_stem("out")
        output.write_bytes(run("filter", path, "--where", "kept.n>0", *options).stdout)
        yield rows, output


def save(table, path, **options):
    if path.suffix == ".parquet":
        pq.write_table(table, path, **options)
    else:
        with pa.ipc.new_file(path, table.schema) as writer:
            writer.write_table(table)
    return path


def load(path):
    table = pq.read_table(path) if path.suffix == ".parquet" else pa.ipc.open_file(path).read_all()
    table.validate(full=True)
    return table


def arrow_columns():
    def of(kind, make=lambda n: n):
        return pa.array([None if n == 3 else make(n) for n in range(ROWS)], kind)

    def word(n):
        return f"the private word of row {n}"

    numbers = [f"{kind}{bits}" for kind in ("int", "uint") for bits in (8, 16, 32, 64)] + ["float", "double"]
    units = ["s", "ms", "us", "ns"]
    words = of(pa.string(), word)
    members = pa.array([n % 2 for n in range(ROWS)], pa.int8())
    return [
        pa.nulls(ROWS),
        of(pa.bool_(), lambda n: n % 2 == 0),
        *[of(pa.type_for_alias(name)) for name in numbers],
        of(pa.uint64(), lambda n: 2**64 - 1 - n),
        of(pa.float16(), np.float16),
        *[
            of(kind, lambda n: Decimal(n) - Decimal("2.25"))
            for kind in (pa.decimal32(5, 2), pa.decimal64(12, 2))
        ],
        *[of(pa.decimal128(digits, 2), lambda n: Decimal(-n) / 4) for digits in (5, 12, 20, 38)],
        of(pa.decimal256(60, 3), lambda n: Decimal(10) ** 50 * n),
        *[of(kind, word) for kind in (pa.string(), pa.large_string(), pa.string_view(), pa.json_())],
        *[of(kind, lambda n: b"\xff" + word(n).encode()) for kind in (pa.binary(), pa.large_binary())],
        *[of(kind, lambda n: word(n).encode()) for kind in (pa.binary_view(), pa.binary(25))],
        of(pa.uuid(), lambda n: uuid.UUID(int=n).bytes),
        of(pa.date32()),
        of(pa.date64(), lambda n: n * 86_400_000),
        *[of(kind) for kind in (pa.time32("s"), pa.time32("ms"), pa.time64("us"), pa.time64("ns"))],
        *[
            of(pa.timestamp(unit, zone), lambda n: n * 1000)
            for unit in units
            for zone in (None, "Asia/Tokyo")
        ],
        of(pa.timestamp("ms", "+05:30")),
        *[of(pa.duration(unit), lambda n: n * 1000) for unit in units],
        of(pa.month_day_nano_interval(), lambda n: (n, 2, 3)),
        *[
            of(lists(item), lambda n, make=make: [make(n)] * (n % 3 + 1))
            for lists in (pa.list_, pa.large_list, pa.list_view, pa.large_list_view)
            for item, make in ((pa.string(), word), (pa.string_view(), word), (pa.timestamp("s", "UTC"), int))
        ],
        pa.array([[word(n), None] for n in range(ROWS)], pa.list_(pa.string(), 2)),
        of(pa.struct({"a": pa.date64(), "b": pa.string_view()}), lambda n: {"a": 0, "b": word(n)}),
        of(pa.map_(pa.string(), pa.list_(pa.int8())), lambda n: [(word(n), [n])]),
        pa.FixedShapeTensorArray.from_numpy_ndarray(np.arange(4 * ROWS).reshape(ROWS, 2, 2)),
        words.dictionary_encode(),
        words.dictionary_encode().cast(pa.dictionary(pa.int8(), pa.large_string())),
        of(pa.float64()).dictionary_encode(),
        pa.DictionaryArray.from_arrays(of(pa.int8(), lambda n: n % 3), ["low", "mid", "high"], ordered=True),
        pa.ListArray.from_arrays(range(ROWS + 1), words.dictionary_encode()),
        pa.RunEndEncodedArray.from_arrays(pa.array(range(1, ROWS + 1), pa.int32()), words),
        pa.UnionArray.from_sparse(members, [pa.array([word(n) for n in range(ROWS)]), words]),
        pa.UnionArray.from_dense(members, pa.array(range(ROWS), pa.int32()), [words, words]),
    ]


@pytest.mark.parametrize("suffix", [".parquet", ".arrow"])
@pytest.mark.parametrize("column", arrow_columns(), ids=lambda column: str(column.type))
def test_every_type_from_pyarrow(tmp_path, column, suffix):
    table = pa.table({**keys(), "x": column}, metadata={"by": "me"})
    try:
        path = save(table, tmp_path / f"in{suffix}", row_group_size=4)
        table = load(path)
    except pa.ArrowException:
        assert suffix == ".parquet"
        pytest.skip("pyarrow cannot keep this type in Parquet")
    for rows, output in passed(path):
        result = load(output)
        assert result.schema.equals(table.schema, check_metadata=True)
        assert result.to_pylist() == [table.to_pylist()[row] for row in rows]
        # Compression could hide text in the file, but not in what a reader unpacks.
        held = [buffer.to_pybytes() for chunk in result["x"].chunks for buffer in chunk.buffers() if buffer]
        held += [str(getattr(chunk, "dictionary", "")).encode() for chunk in result["x"].chunks]
        everything = b"".join([*held, output.read_bytes()])
        assert not [row for row in range(ROWS) if row not in rows and b"of row %d" % row in everything]


def pandas_frame():
    steps = np.arange(ROWS)
    return pd.DataFrame(
        {
            **keys(),
            "level": pd.Categorical(list("hmlhlh"), categories=list("lmxh"), ordered=True),
            "nullable": pd.array([1, None, 3, 4, None, 6], "Int8"),
            "flag": pd.array([True, None, False] * 2, "boolean"),
            "float": steps / 3,
            "time": pd.date_range("2024-03-30", periods=ROWS, tz="Europe/Paris"),
            "wait": pd.to_timedelta(steps, "s"),
            "month": pd.period_range("2024-01", periods=ROWS, freq="M"),
            "span": pd.interval_range(0, ROWS),
            "day": [datetime.date(9999, 12, 31)] * ROWS,
            "price": [Decimal("1.50")] * ROWS,
        }
    )


@pytest.mark.parametrize("suffix", [".parquet", ".feather"])
@pytest.mark.parametrize(
    "index",
    [
        pd.RangeIndex(ROWS),
        pd.RangeIndex(100, 100 - 2 * ROWS, -2, name="id"),
        pd.Index(list("abcdef")),
        pd.MultiIndex.from_product([[1, 2], list("abc")], names=["day", None]),
    ],
)
def test_every_type_and_index_from_pandas(tmp_path, index, suffix):
    path = tmp_path / f"in{suffix}"
    getattr(pandas_frame().set_axis(index), f"to_{suffix[1:]}")(path)
    read = getattr(pd, f"read_{suffix[1:]}")
    for rows, output in passed(path):
        pd.testing.assert_frame_equal(read(output), read(path).iloc[rows])


@pytest.mark.parametrize("form", ["parquet", "ipc", "ipc_stream"])
def test_every_type_from_polars(tmp_path, form):
    kinds = [
        pl.Int8,
        pl.UInt64,
        pl.Float32,
        pl.Boolean,
        pl.String,
        pl.Binary,
        pl.Decimal(20, 2),
        pl.Date,
        pl.Time,
    ]
    kinds += [
        pl.Datetime("ns", "Asia/Tokyo"),
        pl.Datetime("ms"),
        pl.Duration("us"),
        *[pl.Int128] * (form == "parquet"),
    ]
    n = pl.col("n")
    frame = pl.DataFrame(keys()).with_columns(
        *[n.cast(kind).alias(f"x{place}") for place, kind in enumerate(kinds)],
        nothing=None,
        level=n.cast(pl.String).cast(pl.Enum(list("43210"))),
        category=n.cast(pl.String).cast(pl.Categorical),
        times=pl.concat_list(n.cast(pl.Datetime("us", "UTC"))),
        pair=pl.concat_list(n, n).list.to_array(2),
        nested=pl.struct("puzzle", "n").struct.rename_fields(["a", "b"]),
    )
    path = tmp_path / ("in.parquet" if form == "parquet" else "in.arrow")
    getattr(frame, f"write_{form}")(path)
    for rows, output in passed(path):
        assert_frame_equal(getattr(pl, f"read_{form}")(output.read_bytes()), frame[rows])
        assert not [
            row for row in range(ROWS) if row not in rows and sound()[row].encode() in output.read_bytes()
        ]


def test_a_column_that_cannot_be_carried_is_named(tmp_path):
    pl.DataFrame(keys()).with_columns(wide=pl.col("n").cast(pl.Int128)).write_ipc(tmp_path / "in.arrow")
    assert run("solve", tmp_path / "in.arrow").stdout.count(b"\n") == ROWS
    done = run("filter", tmp_path / "in.arrow", status=2)
    assert b'"wide"' in done.stderr
    assert not done.stdout


def test_every_type_from_duckdb(tmp_path):
    path = tmp_path / "in.parquet"
    database = duckdb.connect()
    database.register("keys", pa.table(keys()))
    types = "(select columns(lambda name: name != 'empty_struct') from test_all_types() limit 2)"
    months = "interval 14 months + to_days(n::int) as months"
    database.sql(f"copy (select *, {months} from keys, {types} order by n, bool) to '{path}'")

    def read(path, test="true"):
        kinds = database.sql(f"from '{path}'").types
        return kinds, database.sql(
            f"select columns(*)::text from '{path}' where {test} order by all"
        ).fetchall()

    for _, output in passed(path):
        assert read(output) == read(path, "n > 0")


def test_int96_keeps_far_dates(tmp_path):
    far = datetime.datetime(9999, 12, 31)
    table = pa.table({**keys(), "x": pa.array([far] * ROWS, pa.timestamp("us"))})
    path = save(table, tmp_path / "in.parquet", use_deprecated_int96_timestamps=True, store_schema=False)
    for _, output in passed(path):
        assert pq.read_table(output, coerce_int96_timestamp_unit="us")["x"].to_pylist() == [far] * 3
    assert b'"9999-12-31T00:00:00"' in run("classify", path, "--keep", "x", "--records", "-").stdout


@pytest.mark.parametrize("suffix", [".parquet", ".arrow"])
def test_files_with_different_categories_go_into_one(tmp_path, suffix):
    names = [f"name {n}" for n in range(200)]
    paths = []
    for start in (0, 100):
        column = pa.array(names[start:][:100], pa.dictionary(pa.int8(), pa.string()))
        paths.append(
            save(pa.table({"puzzle": sound()[start:][:100], "x": column}), tmp_path / f"{start}{suffix}")
        )
    (tmp_path / f"out{suffix}").write_bytes(run("filter", *paths).stdout)
    assert load(tmp_path / f"out{suffix}")["x"].to_pylist() == names


def test_row_groups_may_have_different_dictionaries(tmp_path):
    names = [f"name {n}" for n in range(300)]
    schema = pa.schema({"puzzle": pa.string(), "x": pa.dictionary(pa.int8(), pa.string())})
    with pq.ParquetWriter(tmp_path / "in.parquet", schema) as writer:
        for start in (0, 100, 200):
            writer.write_table(pa.table([sound()[start:][:100], names[start:][:100]], schema=schema))
    (tmp_path / "out.parquet").write_bytes(run("filter", tmp_path / "in.parquet").stdout)
    assert load(tmp_path / "out.parquet")["x"].to_pylist() == names


def test_a_data_set_keeps_its_partition_columns_and_may_have_empty_parts(tmp_path):
    table = pa.table({**keys(), "by": ["a/b", "c d"] * 3})
    pq.write_to_dataset(table, tmp_path / "set", ["by", "n"])
    save(table.select(["puzzle"]).slice(0, 0), tmp_path / "set/by=c%20d/n=0/0.parquet")
    (tmp_path / "out.parquet").write_bytes(run("filter", *tmp_path.glob("set/*/*/*")).stdout)
    assert load(tmp_path / "out.parquet").sort_by("puzzle").to_pylist() == table.sort_by("puzzle").to_pylist()


def test_arrow_streams_that_were_joined_are_all_read(tmp_path):
    def stream(puzzles):
        sink = pa.BufferOutputStream()
        table = pa.table({"puzzle": puzzles})
        with pa.ipc.new_stream(sink, table.schema) as writer:
            writer.write_table(table)
        return sink.getvalue().to_pybytes()

    (tmp_path / "train").write_bytes(stream(sound()[:3]) + stream(sound()[3:6]))
    (tmp_path / "test").write_text("\n".join(sound()[5:7]))
    done = subprocess.run(
        [os.environ["NINEFOLD"], "dedupe", tmp_path / "test", "--against", tmp_path / "train"],
        capture_output=True,
    )
    assert done.stdout.decode().split() == [sound()[6]]


def test_neither_a_sample_nor_a_part_holds_other_rows(tmp_path):
    pl.DataFrame({"puzzle": sound()}).write_ipc(tmp_path / "in.arrow")
    parts = [tmp_path / f"{name}.arrow" for name in ("sample", "train", "test")]
    parts[0].write_bytes(run("filter", tmp_path / "in.arrow", "--sample", 5).stdout)
    run("split", tmp_path / "in.arrow", "--into", f"{parts[1]}=0.8", "--into", f"{parts[2]}=0.2")
    for part in parts:
        held = [puzzle for puzzle in sound() if puzzle.encode() in part.read_bytes()]
        assert held == pl.read_ipc(part.read_bytes())["puzzle"].to_list()
