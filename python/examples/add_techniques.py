"""Copies a Parquet file, or a folder of them, and adds to each row the techniques that its puzzle needs.

python add_techniques.py puzzles/ graded/ --column puzzle
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

import ninefold

ADDED = ["status", "grade", "hardest", "used", "error"]
BATCH_ROWS = 1 << 18


def with_techniques(table: pa.Table, column: str, order: str, prefix: str) -> pa.Table:
    if column not in table.column_names:
        raise ValueError(
            f"there is no column {column!r}, only {table.column_names}; choose one with --column"
        )
    records = ninefold.classify(table[column], order)
    for name in ADDED:
        if prefix + name in table.column_names:
            raise ValueError(f"there is a column {prefix + name!r} already; give the new ones a --prefix")
        table = table.append_column(prefix + name, records[name])
    return table


def copy_file(source: Path, target: Path, column: str, order: str, prefix: str) -> Counter[str]:
    """Holds one batch at a time. The target appears only when it is complete."""
    statuses: Counter[str] = Counter()
    draft = target.with_name(f".{target.name}.tmp")
    with pq.ParquetFile(source, buffer_size=1 << 20, pre_buffer=False) as reader:
        schema = with_techniques(reader.schema_arrow.empty_table(), column, order, prefix).schema
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with pq.ParquetWriter(draft, schema) as writer:
                for batch in reader.iter_batches(BATCH_ROWS):
                    table = with_techniques(pa.table(batch), column, order, prefix)
                    writer.write_table(table)
                    counts = table[prefix + "status"].value_counts().to_pylist()
                    statuses.update({count["values"]: count["counts"] for count in counts})
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    return statuses


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "source", type=Path, help="a Parquet file, or a folder with .parquet files at any depth"
    )
    parser.add_argument("target", type=Path, help="the file or folder to write")
    parser.add_argument("--column", default="puzzle", help="the column that holds the puzzles")
    parser.add_argument("--order", default="human", help="techniques and presets, comma-separated")
    parser.add_argument("--prefix", default="", help="goes before the names of the new columns")
    args = parser.parse_args()
    if args.target.resolve().is_relative_to(args.source.resolve()):
        parser.error("the target must lie outside the source")
    found = sorted(args.source.rglob("*.parquet")) if args.source.is_dir() else [args.source]
    sources = [path for path in found if not path.is_dir()]
    if not sources:
        parser.error(f"{args.source} holds no .parquet file")
    statuses: Counter[str] = Counter()
    for source in sources:
        target = args.target / source.relative_to(args.source)
        try:
            statuses += copy_file(source, target, args.column, args.order, args.prefix)
        except (OSError, ValueError, pa.ArrowException) as error:
            sys.exit(f"error: {source}: {error}")
    print(", ".join(f"{count:,} {status}" for status, count in statuses.most_common()) or "no rows")


if __name__ == "__main__":
    main()
