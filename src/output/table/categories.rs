//! One dictionary for each dictionary-encoded column of a file that is written.
//!
//! Each input, and each part of one, may have a dictionary of its own, which also holds the values of rows that are not
//! passed on. So the rows wait in a temporary file, with a number in the place of each category. At the end, the file
//! gets the categories that its rows use, in the order that the inputs had.

use std::fs::File;
use std::io::{BufReader, Seek, Write};

use arrow_array::cast::AsArray;
use arrow_array::types::Int32Type;
use arrow_array::{Array, ArrayRef, Int32Array, RecordBatch, make_array};
use arrow_data::ArrayData;
use arrow_data::transform::MutableArrayData;
use arrow_ipc::reader::StreamReader;
use arrow_ipc::writer::StreamWriter;
use arrow_schema::{ArrowError, DataType, FieldRef, SchemaRef};
use indexmap::IndexMap;

use crate::arrays::{table_with_leaves, with_leaves};
use crate::input::Texts;
use crate::pipeline::detached;

/// An ordered category is a part of the column's type, and stays even if no row has it, unless it is long enough to be
/// a puzzle.
const LONGEST_LEVEL: usize = 80;

struct Category {
    /// The place of the first dictionary that had it, and its place in that.
    source: (usize, usize),
    is_wanted: bool,
}

#[derive(Default)]
struct Column {
    by_text: IndexMap<Box<[u8]>, Category>,
    sources: Vec<ArrayData>,
    /// The latest dictionary, and the number of each of its values.
    latest: Option<(ArrayData, Vec<Option<i32>>)>,
}

impl Column {
    /// The number of each row's category.
    fn numbers(&mut self, field: &FieldRef, data: ArrayData) -> Result<ArrayData, ArrowError> {
        let array = make_array(data);
        let dictionary = array.as_dictionary::<Int32Type>();
        if !self.latest.as_ref().is_some_and(|(values, _)| values.ptr_eq(&dictionary.values().to_data())) {
            self.latest = Some((dictionary.values().to_data(), self.take_in(field, dictionary.values())?));
        }
        let numbers = self.latest.as_ref().map_or(&[][..], |(_, numbers)| numbers);
        let numbers = Int32Array::from_iter(dictionary.keys().iter().map(|key| numbers[key? as usize]));
        numbers.iter().flatten().for_each(|number| self.by_text[number as usize].is_wanted = true);
        Ok(numbers.into_data())
    }

    fn take_in(&mut self, field: &FieldRef, values: &ArrayRef) -> Result<Vec<Option<i32>>, ArrowError> {
        let texts = Texts::of(values)?;
        let is_ordered = field.dict_is_ordered() == Some(true);
        let known = self.by_text.len();
        let number = |place| {
            let text = texts.get(place)?;
            let entry = self.by_text.entry(text.into());
            let number = entry.index() as i32;
            let is_wanted = is_ordered && text.len() <= LONGEST_LEVEL;
            entry.or_insert(Category { source: (self.sources.len(), place), is_wanted });
            Some(number)
        };
        let numbers = Vec::from_iter((0..values.len()).map(number));
        self.sources.extend((self.by_text.len() > known).then(|| values.to_data()));
        // Rows that were held back come with the dictionaries of several parts end to end, which have been checked.
        let distinct = indexmap::IndexSet::<_>::from_iter(numbers.iter().flatten());
        if is_ordered && !distinct.iter().is_sorted() && distinct.len() == numbers.len() {
            let cause = format!(
                "its parts have different ordered categories in {:?}; give all the same list",
                field.name()
            );
            return Err(ArrowError::ExternalError(cause.into()));
        }
        Ok(numbers)
    }

    /// The dictionary of the wanted categories, and the key that each number has in it.
    fn finish(&self, field: &FieldRef, value_type: &DataType) -> Result<(ArrayData, Vec<i32>), ArrowError> {
        let empty = ArrayData::new_empty(value_type);
        let mut values = MutableArrayData::try_new(self.sources.iter().chain([&empty]).collect(), false, 0)?;
        let mut keys = Vec::new();
        for &Category { source: (source, place), is_wanted } in self.by_text.values() {
            keys.push(values.len() as i32);
            if is_wanted {
                values.try_extend(source, place, place + 1)?;
            }
        }
        let field = field.as_ref().clone().with_data_type(value_type.clone()).into();
        Ok((with_leaves(&field, values.freeze(), &mut |_, data| detached(data))?.1, keys))
    }
}

pub(super) struct Categories {
    /// That of the file, with the key types of the first input.
    schema: SchemaRef,
    columns: Vec<Column>,
    spool: File,
    stream: Option<StreamWriter<Vec<u8>>>,
}

impl Categories {
    pub(super) fn new(schema: SchemaRef) -> Result<Self, ArrowError> {
        Ok(Self { schema, columns: Vec::new(), spool: tempfile::tempfile()?, stream: None })
    }

    pub(super) fn add(&mut self, table: &RecordBatch) -> Result<(), ArrowError> {
        let mut next = 0;
        let numbered = table_with_leaves(&self.schema, table, &mut |field, data| {
            if !matches!(field.data_type(), DataType::Dictionary(..)) {
                return Ok(data);
            }
            next += 1;
            self.columns.resize_with(self.columns.len().max(next), Column::default);
            self.columns[next - 1].numbers(field, data)
        })?;
        let stream = match &mut self.stream {
            Some(stream) => stream,
            None => self.stream.insert(StreamWriter::try_new(Vec::new(), numbered.schema_ref())?),
        };
        stream.write(&numbered)?;
        Ok(self.spool.write_all(stream.get_mut().drain(..).as_slice())?)
    }

    /// Gives `consume` all rows with their final dictionaries. Keys are made wider where they must be.
    pub(super) fn finish<E: From<ArrowError>>(
        mut self,
        mut consume: impl FnMut(RecordBatch) -> Result<(), E>,
    ) -> Result<(), E> {
        self.spool.rewind().map_err(ArrowError::from)?;
        let mut dictionaries = Vec::new();
        for table in StreamReader::try_new(BufReader::new(self.spool), None)? {
            let mut next = 0;
            consume(table_with_leaves(&self.schema, &table?, &mut |field, data| {
                let DataType::Dictionary(key_type, value_type) = field.data_type() else { return Ok(data) };
                if dictionaries.len() == next {
                    dictionaries.push(self.columns[next].finish(field, value_type)?);
                }
                let (values, keys) = &dictionaries[next];
                next += 1;
                let numbers = Int32Array::from(data);
                let keys = Int32Array::from_iter(numbers.iter().map(|number| Some(keys[number? as usize])));
                let key_type = wide_enough(key_type, values.len());
                let keys = arrow_cast::cast(&keys, &key_type)?.to_data().into_builder();
                keys.data_type(DataType::Dictionary(key_type.into(), value_type.clone()))
                    .add_child_data(values.clone())
                    .build()
            })?)?;
        }
        Ok(())
    }
}

/// `key_type`, or a wider one if it has no room for so many categories.
pub(super) fn wide_enough(key_type: &DataType, categories: usize) -> DataType {
    let bits = 8 * key_type.primitive_width().unwrap_or(4) - usize::from(key_type.is_signed_integer());
    if categories.checked_shr(bits as u32).unwrap_or(0) == 0 { key_type.clone() } else { DataType::Int32 }
}
