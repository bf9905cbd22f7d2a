"""Memory follows bytes and not rows: large values run, or are refused, in 1 GB of addresses."""

import os
import subprocess
import sys

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support import command, saved, sound

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the limit on addresses is Linux's")


def limited(*arguments):
    script = 'ulimit -v 1000000; exec "$0" "$@" --threads 2'
    words = ["sh", "-c", script, os.environ["NINEFOLD"], *map(str, arguments)]
    return subprocess.run(words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)


@pytest.mark.parametrize("use_dictionary", [True, False])
def test_many_long_replies(tmp_path, use_dictionary):
    solution = command("solve", saved(tmp_path / "one", sound()[:1]))
    replies = pa.chunked_array([pa.array(["hmm " * 30_000 + solution] * 100)] * 100)
    table = pa.table({"puzzle": sound()[:1] * len(replies), "reply": replies})
    pq.write_table(table, tmp_path / "a.parquet", use_dictionary=use_dictionary, compression="zstd")
    for job in (["filter"], ["classify", "--keep", "reply"]):
        done = limited(*job, tmp_path / "a.parquet")
        assert (done.returncode, done.stderr) == (0, "")


def test_a_tiny_file_with_a_huge_value_is_refused(tmp_path):
    table = pa.table({"puzzle": ["." * (300 << 20)]})
    pq.write_table(table, tmp_path / "a.parquet", compression="zstd", write_statistics=False)
    with pa.ipc.new_file(
        tmp_path / "a.arrow", table.schema, options=pa.ipc.IpcWriteOptions(compression="zstd")
    ) as out:
        out.write_table(table)
    for name in ("a.parquet", "a.arrow"):
        done = limited("classify", tmp_path / name)
        assert done.returncode == 2
        assert "limit" in done.stderr


def test_many_copies_of_a_long_row(tmp_path):
    path = saved(tmp_path / "a.csv", ["puzzle,note", f"{sound()[0]},{'x' * 20_000}"])
    done = limited("augment", path, "--copies", 60_000, "--keep", "note", "--seed", 1, "--records", "-")
    assert (done.returncode, done.stderr) == (0, "")
