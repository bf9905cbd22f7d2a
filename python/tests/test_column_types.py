"""Arrow columns of every type, as the command reads them: as kept values, as puzzles and as answers."""

import os
import subprocess
from decimal import Decimal

import numpy as np
import pyarrow as pa
import pytest
from support import command, json_lines, sound

INTEGERS = [pa.int8(), pa.int16(), pa.int32(), pa.int64(), pa.uint8(), pa.uint16(), pa.uint32(), pa.uint64()]
STRINGS = [pa.string(), pa.large_string(), pa.string_view()]
BYTES = [pa.binary(), pa.large_binary(), pa.binary_view()]
LISTS = [pa.list_, pa.large_list, pa.list_view, pa.large_list_view]


def written(folder, **columns):
    table = pa.table(columns)
    with pa.ipc.new_file(folder / "a.arrow", table.schema) as writer:
        writer.write_table(table)
    return folder / "a.arrow"


def kept(folder, column, name="x"):
    path = written(folder, puzzle=sound()[: len(column)], x=column)
    # With several threads, the rows come in slices that do not start at 0.
    records = json_lines(command("classify", path, "--keep", name, "--records", "-", "--threads", 2))
    return [record["kept"][name] for record in records]


def puzzles(folder, column):
    path = written(folder, x=column)
    records = json_lines(command("classify", path, "--column", "x", "--records", "-", "--threads", 2))
    return [record["error"] if record["status"] == "malformed" else record["puzzle"] for record in records]


def digits(line):
    return [int(cell) for cell in line.replace(".", "0")]


SPELLINGS = [
    (pa.int8(), [(-128, "-128"), (0, "0")]),
    (pa.int64(), [(-(2**63), "-9223372036854775808")]),
    (pa.uint64(), [(2**64 - 1, "18446744073709551615")]),
    (pa.float16(), [(np.float16(3), "3"), (np.float16(0.1), "0.099975586")]),
    (pa.float32(), [(3, "3.0"), (0.1, "0.1"), (float("-inf"), "-inf")]),
    (pa.float64(), [(-0.0, "-0.0"), (1e21, "1e21"), (1e-7, "1e-7"), (float("nan"), "NaN")]),
    (pa.decimal128(9, 2), [(Decimal("-0.5"), "-0.50"), (Decimal(12), "12.00")]),
    (pa.decimal256(50, -2), [(Decimal(1200), "1200")]),
    (pa.bool_(), [(True, "true"), (False, "false")]),
    (pa.null(), []),
    *[(kind, [("", ""), ('é "x"\n', 'é "x"\n')]) for kind in STRINGS],
    *[(kind, [(b"ab", "ab"), ("é".encode(), "é"), (b"\xff\0", "ff00")]) for kind in [*BYTES, pa.binary(2)]],
    (pa.date32(), [(-1, "1969-12-31"), (3_000_000, "+10183-09-21")]),
    (pa.date64(), [(86_400_000, "1970-01-02T00:00:00")]),
    (pa.time32("s"), [(86_399, "23:59:59")]),
    (pa.time32("ms"), [(1500, "00:00:01.500")]),
    (pa.time64("us"), [(1, "00:00:00.000001")]),
    (pa.time64("ns"), [(1, "00:00:00.000000001")]),
    (pa.timestamp("s"), [(1_709_211_900, "2024-02-29T13:05:00")]),
    (pa.timestamp("ms", "Europe/Paris"), [(-1, "1969-12-31T23:59:59.999Z")]),
    (pa.timestamp("ns", "+05:30"), [(0, "1970-01-01T00:00:00Z")]),
    (pa.list_(pa.timestamp("us", "+05:30")), [([0], "[1970-01-01T05:30:00+05:30]")]),
    (pa.duration("s"), [(0, "P0D"), (2**63 - 1, "<invalid>")]),
    (pa.duration("us"), [(-1_500_000, "-PT1.5S")]),
    (
        pa.month_day_nano_interval(),
        [
            ((0, 0, 0), "0 secs"),
            ((1, 2, 3), "1 mons 2 days 0.000000003 secs"),
            ((0, 0, -3660 * 10**9), "-1 hours -1 mins"),
            ((0, 0, -1_500_000_000), "-1.500000000 secs"),
        ],
    ),
    *[(kind(pa.int32()), [([], "[]"), ([1, None, 3], "[1, , 3]")]) for kind in LISTS],
    (pa.list_(pa.binary()), [([b"ab"], "[6162]")]),
    (pa.list_(pa.int32(), 2), [([1, 2], "[1, 2]")]),
    (pa.list_(pa.int32(), 1), [([1], "1"), ([None], "[]")]),
    (pa.list_(pa.struct({"a": pa.int8(), "b": pa.string()})), [([{"a": 1, "b": "x"}], "[{a: 1, b: x}]")]),
    (pa.map_(pa.string(), pa.int8()), [([], "{}"), ([("a", 1), ("b", None)], "{a: 1, b: }")]),
]


@pytest.mark.parametrize(("kind", "pairs"), SPELLINGS, ids=[str(kind) for kind, _ in SPELLINGS])
def test_the_text_of_a_kept_value(tmp_path, kind, pairs):
    column = pa.array([value for value, _ in pairs] + [None], kind)
    assert kept(tmp_path, column) == [text for _, text in pairs] + [None]


@pytest.mark.parametrize(
    ("values", "texts"),
    [
        (pa.array(["a", None, "b"]), ["a", None, "b"]),
        (pa.array([b"a", None, b"\xff"]), ["a", None, "ff"]),
        (pa.array([b"a", None, b"b"], pa.binary(1)), ["a", None, "b"]),
        (pa.array([1.5, None, 2]), ["1.5", None, "2.0"]),
    ],
)
def test_dictionaries_and_runs_give_the_text_of_their_values(tmp_path, values, texts):
    for kind in INTEGERS:
        column = pa.DictionaryArray.from_arrays(pa.array([2, 1, None, 0], kind), values)
        assert kept(tmp_path, column) == [texts[2], None, None, texts[0]]
    for kind in (pa.int16(), pa.int32(), pa.int64()):
        column = pa.RunEndEncodedArray.from_arrays(pa.array([2, 3, 4], kind), values)
        assert kept(tmp_path, column) == [texts[0], *texts]


def test_a_union_names_all_members_but_the_one_most_like_a_string(tmp_path):
    members = pa.array([0, 1, 1], pa.int8())
    sparse = pa.UnionArray.from_sparse(members, [pa.array([7, 8, 9]), pa.array(["a", "b", None])], ["n", "s"])
    offsets = pa.array([0, 0, 1], pa.int32())
    dense = pa.UnionArray.from_dense(members, offsets, [pa.array([7]), pa.array(["b", None])], ["n", "s"])
    assert kept(tmp_path, sparse) == kept(tmp_path, dense) == ["{n=7}", "b", None]


def test_the_field_of_a_null_struct_is_null(tmp_path):
    column = pa.StructArray.from_arrays([pa.array([1, 2])], ["id"], mask=pa.array([False, True]))
    assert kept(tmp_path, column, "x.id") == ["1", None]


def test_a_date_out_of_range_stops_the_run(tmp_path):
    path = written(tmp_path, puzzle=sound()[:1], x=pa.array([2**31 - 1], pa.date32()))
    done = subprocess.run([os.environ["NINEFOLD"], "classify", path, "--keep", "x"], capture_output=True)
    assert done.returncode == 2
    assert b"Failed to convert 2147483647" in done.stderr


@pytest.mark.parametrize("kind", [*STRINGS, *BYTES, pa.binary(81)], ids=str)
def test_puzzles_as_text(tmp_path, kind):
    column = pa.array([*(line.encode() for line in sound()[:3]), None], kind)
    assert puzzles(tmp_path, column) == [*sound()[:3], "the puzzle is missing"]


NUMBERS = [*INTEGERS, pa.float32(), pa.float64(), pa.decimal128(4, 1), pa.decimal256(60, 30)]


@pytest.mark.parametrize("kind", NUMBERS, ids=str)
def test_puzzles_as_lists_of_numbers(tmp_path, kind):
    cells = digits(sound()[0])
    rows = [cells, None, cells[1:], [*cells[1:], None], [10, *cells[1:]]]
    expected = [
        sound()[0],
        "the puzzle is missing",
        "the row has 80 numbers where 81 are needed",
        "cell 81 is not a number from 0 to 9",
        "cell 1 is not a number from 0 to 9",
    ]
    nested = [row and [row[start : start + 9] for start in range(0, 81, 9)] for row in rows]
    for lists in LISTS:
        assert puzzles(tmp_path, pa.array(rows, lists(kind))) == expected
        assert puzzles(tmp_path, pa.array(nested, lists(lists(kind)))) == expected


def test_numbers_that_are_nearly_a_cell(tmp_path):
    rest = digits(sound()[0])[1:]
    refused = "cell 1 is not a number from 0 to 9"
    column = pa.array([[first, *rest] for first in (0, 256, -1)])
    assert puzzles(tmp_path, column) == ["." + sound()[0][1:], refused, refused]
    column = pa.array([[first, *rest] for first in (3 + 1e-9, 3.5, float("nan"))])
    assert puzzles(tmp_path, column) == ["3" + sound()[0][1:], refused, refused]


def test_list_views_may_overlap_and_come_in_any_order(tmp_path):
    column = pa.ListViewArray.from_arrays([81, 0, 81], [81] * 3, digits(sound()[0] + sound()[1]))
    assert puzzles(tmp_path, column) == [sound()[1], sound()[0], sound()[1]]


def test_answers_of_each_type_score_as_their_text_does(tmp_path):
    def scored(column):
        path = written(tmp_path, puzzle=sound()[:3], x=column)
        return command("score", path, "--answer", "x", "--records", "-")

    solution = command("solve", written(tmp_path, puzzle=sound()[:1])).strip()
    texts = [solution, solution, sound()[2]]
    numbers = np.array([digits(text) for text in texts])
    one_hot = (numbers[:, :, None] == np.arange(1, 10)).tolist()
    halves = pa.FixedSizeListArray.from_arrays(numbers.astype(np.float16).ravel(), 81)
    columns = [pa.array(texts, pa.binary(81)), pa.array(texts).dictionary_encode(), pa.array(one_hot), halves]
    columns += [pa.array(numbers.tolist(), pa.list_(kind, 81)) for kind in NUMBERS]
    expected = scored(texts)
    for column in columns:
        assert scored(column) == expected, column.type
