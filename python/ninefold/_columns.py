"""Results as Arrow columns."""

import json
import sys
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

import pyarrow as pa

if TYPE_CHECKING:
    import pandas
    import polars

Report = dict[str, Any]


class Columns(dict[str, pa.ChunkedArray]):
    """Arrow columns by name, with one row for each row or record of the input.

    `report` is the report of the classification. It is empty for a single batch and for `dedupe`.
    """

    def __init__(
        self, columns: Mapping[str, pa.ChunkedArray], report: bytes = b"{}", index: Any = None
    ) -> None:
        super().__init__(columns)
        self._report_text = report
        self._index = index

    @cached_property
    def report(self) -> Report:
        # On demand, since it can list thousands of sets of techniques.
        report: Report = json.loads(self._report_text)
        return report

    def values(self) -> Any:
        # Hugging Face's `map` stores Arrow columns as they are, but first insists that these are lists.
        if sys._getframe(1).f_globals.get("__name__") == "datasets.arrow_dataset":
            return [column.to_pylist() for column in super().values()]
        return super().values()

    def to_arrow(self) -> pa.Table:
        return pa.table(dict(self))

    def to_pandas(self) -> "pandas.DataFrame":
        """A frame with nullable integers, and with the index of the input if that came from pandas."""
        import pandas

        # Lists stay objects: pandas cannot read back a Parquet file that it wrote from Arrow-backed ones.
        nullable = {pa.int32(): pandas.Int32Dtype(), pa.int64(): pandas.Int64Dtype()}
        frame = self.to_arrow().to_pandas(types_mapper=nullable.get)
        if self._index is not None:
            frame.index = self._index
        return frame

    def to_polars(self) -> "polars.DataFrame":
        import polars

        return polars.DataFrame(self.to_arrow())


def gather(frames: Iterable[bytes], schema: pa.Schema | None = None) -> dict[str, pa.ChunkedArray]:
    """Columns with a chunk for each frame that has rows. Nothing is copied. `schema` is for no frames."""
    batches = [pa.ipc.open_stream(frame).read_next_batch() for frame in frames]
    table = pa.Table.from_batches([batch for batch in batches if batch.num_rows], schema or batches[0].schema)
    return dict(zip(table.column_names, table.columns, strict=True))
