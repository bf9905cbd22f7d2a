//! Copies of some rows of Arrow tables, which hold nothing of the other rows but their categories.

use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::{Array, Int32Array, RecordBatch, make_array};
use arrow_data::ArrayData;
use arrow_data::transform::MutableArrayData;
use arrow_schema::{ArrowError, DataType, Schema};

use crate::arrays::table_with_leaves;

/// The rows at these lines, which must ascend, of pieces that each come with their first line. A piece with categories
/// gives a table even if it has none of the rows, since the order of its categories counts.
pub(super) fn at_lines(
    pieces: &[(u64, RecordBatch)],
    mut lines: &[u64],
) -> Result<Vec<RecordBatch>, ArrowError> {
    let mut tables = Vec::new();
    for (first, piece) in pieces {
        let own;
        (own, lines) = lines.split_at(lines.partition_point(|line| line - first < piece.num_rows() as u64));
        if !own.is_empty() || has_categories(piece.schema_ref()) {
            let runs = own.chunk_by(|line, next| line + 1 == *next);
            let runs = runs.map(|run| (0, (run[0] - first) as usize..(run[0] - first) as usize + run.len()));
            tables.push(gathered(&[piece], &Vec::from_iter(runs))?);
        }
    }
    Ok(tables)
}

pub(crate) fn has_categories(schema: &Schema) -> bool {
    schema.flattened_fields().iter().any(|field| matches!(field.data_type(), DataType::Dictionary(..)))
}

/// One table of runs of rows, each from the table at some place. arrow-select would do the same, but it is built without
/// optimisation, and it changes the order of categories.
pub(super) fn gathered(
    tables: &[&RecordBatch],
    runs: &[(usize, Range<usize>)],
) -> Result<RecordBatch, ArrowError> {
    let rows = runs.iter().map(|(_, run)| run.len()).sum();
    let column = |place: usize| {
        let sources = Vec::from_iter(tables.iter().map(|table| table.column(place).to_data()));
        let mut copy = MutableArrayData::try_new(sources.iter().collect(), false, rows)?;
        runs.iter().try_for_each(|(table, run)| copy.try_extend(*table, run.start, run.end))?;
        Ok(make_array(copy.freeze()))
    };
    let schema = tables[0].schema();
    let columns = (0..schema.fields().len()).map(column).collect::<Result<_, ArrowError>>()?;
    table_with_leaves(&schema, &RecordBatch::try_new(schema.clone(), columns)?, &mut |_, data| detached(data))
}

/// Views get text of their own, as they would otherwise carry that of every row of their source. Dictionaries get keys
/// of one width, with room for the categories of other files.
pub(crate) fn detached(data: ArrayData) -> Result<ArrayData, ArrowError> {
    Ok(match data.data_type().clone() {
        DataType::Utf8View => make_array(data).as_string_view().gc().into_data(),
        DataType::BinaryView => make_array(data).as_binary_view().gc().into_data(),
        DataType::Dictionary(keys, values) if *keys != DataType::Int32 => {
            let array = make_array(data);
            let dictionary = array.as_any_dictionary();
            let keys = if dictionary.values().is_empty() {
                vec![0; array.len()]
            } else {
                dictionary.normalized_keys()
            };
            let keys =
                Int32Array::new(keys.into_iter().map(|key| key as i32).collect(), array.nulls().cloned());
            let builder = keys
                .into_data()
                .into_builder()
                .data_type(DataType::Dictionary(DataType::Int32.into(), values));
            builder.add_child_data(dictionary.values().to_data()).build()?
        }
        _ => data,
    })
}
