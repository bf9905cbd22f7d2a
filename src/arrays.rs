//! Work on Arrow arrays of any type, at any depth.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ListLikeArray, RecordBatch, make_array};
use arrow_data::ArrayData;
use arrow_schema::{ArrowError, DataType, FieldRef, Schema};

/// What becomes of an array that has no children, or is a dictionary.
pub(crate) type Change<'a> = &'a mut dyn FnMut(&FieldRef, ArrayData) -> Result<ArrayData, ArrowError>;

/// The array with each of its leaves changed, and its field with the type that results. The fields of the children are
/// taken from `field`, whatever types `data` has by now.
pub(crate) fn with_leaves(
    field: &FieldRef,
    data: ArrayData,
    change: Change,
) -> Result<(FieldRef, ArrayData), ArrowError> {
    let mut children = Vec::new();
    let mut child = |field: &FieldRef| {
        let (field, data) = with_leaves(field, data.child_data()[children.len()].clone(), change)?;
        children.push(data);
        Ok::<_, ArrowError>(field)
    };
    let data_type = match field.data_type() {
        DataType::List(item) => DataType::List(child(item)?),
        DataType::LargeList(item) => DataType::LargeList(child(item)?),
        DataType::ListView(item) => DataType::ListView(child(item)?),
        DataType::LargeListView(item) => DataType::LargeListView(child(item)?),
        DataType::FixedSizeList(item, size) => DataType::FixedSizeList(child(item)?, *size),
        DataType::Map(entries, is_sorted) => DataType::Map(child(entries)?, *is_sorted),
        DataType::RunEndEncoded(ends, values) => DataType::RunEndEncoded(child(ends)?, child(values)?),
        DataType::Struct(fields) => DataType::Struct(fields.iter().map(child).collect::<Result<_, _>>()?),
        DataType::Union(fields, mode) => {
            let members = fields.iter().map(|(id, field)| Ok((id, child(field)?)));
            DataType::Union(members.collect::<Result<_, ArrowError>>()?, *mode)
        }
        _ => {
            let data = change(field, data)?;
            return Ok((Arc::new(field.as_ref().clone().with_data_type(data.data_type().clone())), data));
        }
    };
    let field = Arc::new(field.as_ref().clone().with_data_type(data_type.clone()));
    Ok((field, data.into_builder().data_type(data_type).child_data(children).build()?))
}

/// [`with_leaves`] for each column of a table, whose fields are taken from `schema`.
pub(crate) fn table_with_leaves(
    schema: &Schema,
    table: &RecordBatch,
    change: Change,
) -> Result<RecordBatch, ArrowError> {
    let columns = schema.fields().iter().zip(table.columns());
    let changed = columns.map(|(field, column)| with_leaves(field, column.to_data(), change));
    let (fields, columns): (Vec<_>, Vec<_>) = changed.collect::<Result<_, _>>()?;
    let schema = Schema::new_with_metadata(fields, schema.metadata().clone());
    RecordBatch::try_new(schema.into(), columns.into_iter().map(make_array).collect())
}

/// The array as lists, if it has any of the five types of list.
pub(crate) fn as_lists(array: &dyn Array) -> Option<&dyn ListLikeArray> {
    Some(match array.data_type() {
        DataType::List(_) => array.as_list::<i32>(),
        DataType::LargeList(_) => array.as_list::<i64>(),
        DataType::ListView(_) => array.as_list_view::<i32>(),
        DataType::LargeListView(_) => array.as_list_view::<i64>(),
        DataType::FixedSizeList(..) => array.as_fixed_size_list(),
        _ => return None,
    })
}

/// About how many bytes the values of an array take once each has memory of its own. Views, dictionaries and runs can
/// repeat a long value at almost no cost, and a slice shares the memory of the whole.
pub(crate) fn weight(array: &dyn Array) -> usize {
    fn span<T: Copy + Into<i64>>(offsets: &[T]) -> (usize, usize) {
        let [first, last] = [offsets[0], offsets[offsets.len() - 1]].map(|it| it.into() as usize);
        (first, last - first)
    }
    let part = |values: &dyn Array, (start, length)| weight(&values.slice(start, length));
    let rows = array.len();
    let of_values = match (array.data_type(), as_lists(array)) {
        _ if rows == 0 => 0,
        (DataType::ListView(_) | DataType::LargeListView(_), Some(lists)) => (0..rows)
            .map(|row| lists.element_range(row))
            .map(|it| part(lists.values(), (it.start, it.len())))
            .sum(),
        (_, Some(lists)) => {
            let start = lists.element_range(0).start;
            part(lists.values(), (start, lists.element_range(rows - 1).end - start))
        }
        (DataType::Utf8, _) => span(array.as_string::<i32>().value_offsets()).1,
        (DataType::LargeUtf8, _) => span(array.as_string::<i64>().value_offsets()).1,
        (DataType::Binary, _) => span(array.as_binary::<i32>().value_offsets()).1,
        (DataType::LargeBinary, _) => span(array.as_binary::<i64>().value_offsets()).1,
        (DataType::Utf8View, _) => array.as_string_view().lengths().map(|it| it as usize).sum(),
        (DataType::BinaryView, _) => array.as_binary_view().lengths().map(|it| it as usize).sum(),
        (DataType::FixedSizeBinary(size), _) => rows * *size as usize,
        (DataType::Map(..), _) => part(array.as_map().entries(), span(array.as_map().value_offsets())),
        (DataType::Struct(_), _) => array.as_struct().columns().iter().map(|it| weight(it)).sum(),
        (DataType::Dictionary(..) | DataType::RunEndEncoded(..) | DataType::Union(..), _) => {
            let children = array.to_data().child_data().iter().cloned().map(make_array).collect::<Vec<_>>();
            children.iter().map(|values| rows.saturating_mul(weight(values) / values.len().max(1))).sum()
        }
        (other, _) => rows * other.primitive_width().unwrap_or(0),
    };
    of_values.saturating_add(rows)
}
