import subprocess
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from support import mixed

import ninefold

EXAMPLE = Path(__file__).parent.parent / "examples" / "add_techniques.py"


def example(*arguments: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run([sys.executable, EXAMPLE, *map(str, arguments)], capture_output=True, text=True)


def test_a_partitioned_data_set_gains_columns(tmp_path: Path) -> None:
    puzzles = [*mixed(), None]
    table = pa.table(
        {"id": range(len(puzzles)), "quiz": puzzles, "part": [n % 2 for n in range(len(puzzles))]}
    )
    pq.write_to_dataset(table, tmp_path / "in", partition_cols=["part"])
    assert "3 malformed" in example(tmp_path / "in", tmp_path / "out", "--column", "quiz").stdout
    result, expected = pq.read_table(tmp_path / "out").sort_by("id"), ninefold.classify(puzzles)
    for name in table.column_names:
        assert result[name].to_pylist() == table[name].to_pylist()
    for name in "status", "grade", "hardest", "used", "error":
        assert result[name].to_pylist() == expected[name].to_pylist()


def test_a_file_keeps_its_own_columns(tmp_path: Path) -> None:
    source, target = tmp_path / "in.parquet", tmp_path / "out.parquet"
    pq.write_table(pa.table({"puzzle": mixed()[:1], "grade": [5]}), source)
    assert "--prefix" in example(source, target).stderr and not target.exists()
    assert example(source, target, "--prefix", "nf_").returncode == 0
    assert pq.read_table(target).column_names[:4] == ["puzzle", "grade", "nf_status", "nf_grade"]
