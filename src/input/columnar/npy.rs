//! A NumPy array as a table with the one column `puzzle`.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::sync::Arc;

use arrow_array::{ArrayRef, FixedSizeListArray, RecordBatch, StringArray, make_array};
use arrow_data::ArrayData;
use arrow_schema::{DataType, Field, Schema, SchemaRef};
use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};

use super::guard::ReadFailure;
use super::pieces::{Pieces, ShardSlot, numbered};
use super::table::Table;
use crate::input::error::Refusal;

const ACCEPTED: &str = "puzzles are n×81 or n×9×9 numbers, n×729, n×81×9 or n×9×9×9 if one-hot, or n strings";
/// The size of a piece. Shards take turns at the pieces, so these must not change.
const ROWS_AT_A_TIME: usize = 8192;
const BYTES_AT_A_TIME: usize = 16 << 20;
const MAX_HEADER_BYTES: u64 = 1 << 16;

#[derive(Clone)]
pub(super) struct NpyFile {
    file: Arc<File>,
    /// The offset in the file at which the values start.
    start: u64,
    rows: usize,
    /// The type of the numbers. For strings, it is that of a character.
    item: DataType,
    is_text: bool,
    is_big_endian: bool,
    /// The size of one number or string in bytes.
    width: usize,
    /// The shape of a row.
    axes: Vec<usize>,
    /// Whether the first index runs fastest, as it often does in arrays from pandas.
    is_fortran: bool,
}

impl NpyFile {
    pub(super) fn open(mut file: File) -> Result<Self, ReadFailure> {
        file.rewind()?;
        let header = NpyHeader::from_reader((&file).take(MAX_HEADER_BYTES))?;
        let refuse = |cause: String| Err(Refusal::from(cause).into());
        let DType::Plain(kind) = header.dtype() else {
            return refuse(format!("the array has the type {}; {ACCEPTED}", header.dtype().descr()));
        };
        let item = match (kind.type_char(), kind.size_field()) {
            (TypeChar::Object, _) => {
                return refuse(
                    "the array holds pickled objects, which are never loaded; save it as numbers or strings"
                        .into(),
                );
            }
            (TypeChar::Bool | TypeChar::Uint | TypeChar::Int, 1) | (TypeChar::ByteStr, 1..4096) => {
                DataType::UInt8
            }
            // Either way, a number that is read with the wrong sign is no cell.
            (TypeChar::Uint | TypeChar::Int, 2) => DataType::Int16,
            (TypeChar::Uint | TypeChar::Int, 4) | (TypeChar::UnicodeStr, 1..4096) => DataType::Int32,
            (TypeChar::Uint | TypeChar::Int, 8) => DataType::Int64,
            (TypeChar::Float, 2) => DataType::Float16,
            (TypeChar::Float, 4) => DataType::Float32,
            (TypeChar::Float, 8) => DataType::Float64,
            _ => return refuse(format!("the array has the type {kind}; {ACCEPTED}")),
        };
        let is_text = matches!(kind.type_char(), TypeChar::ByteStr | TypeChar::UnicodeStr);
        let shape = Vec::from_iter(header.shape().iter().map(|&size| size as usize));
        let (rows, axes) = match (is_text, &shape[..]) {
            (true, []) => (1, &[][..]),
            (true, &[rows]) => (rows, &[][..]),
            (false, axes @ ([81] | [9, 9])) => (1, axes),
            (false, [rows, axes @ ..])
                if matches!(axes, [81 | 729] | [9 | 81, 9] | [9, 9, 9 | 1] | [1, 9, 9]) =>
            {
                (*rows, axes)
            }
            _ => return refuse(format!("the array has the shape {shape:?}; {ACCEPTED}")),
        };
        let width = kind.num_bytes().unwrap_or(0);
        let start = file.stream_position()?;
        let size = file.metadata()?.len();
        let needed = u128::from(start) + rows as u128 * (width * axes.iter().product::<usize>()) as u128;
        if needed != size.into() {
            return Err(ReadFailure::Damage(format!("it has {size} bytes where its shape needs {needed}")));
        }
        let is_big_endian = kind.endianness() == Endianness::Big;
        let is_fortran = header.order() == Order::Fortran;
        Ok(Self {
            file: file.into(),
            start,
            rows,
            item,
            is_text,
            is_big_endian,
            width,
            axes: axes.into(),
            is_fortran,
        })
    }

    fn piece(&self, first: usize, rows: usize) -> Result<RecordBatch, ReadFailure> {
        let length: usize = self.axes.iter().product();
        let width = self.width;
        let read = |place: usize, bytes: &mut [u8]| {
            (&*self.file).seek(SeekFrom::Start(self.start + place as u64 * width as u64))?;
            (&*self.file).read_exact(bytes)
        };
        let mut bytes = vec![0; rows * length * width];
        if self.is_fortran {
            let mut column = vec![0; rows * width];
            for stored in 0..length {
                let in_row = |(place, rest), axis: &usize| (place * axis + rest % axis, rest / axis);
                let (place, _) = self.axes.iter().fold((0, stored), in_row);
                read(stored * self.rows + first, &mut column)?;
                let slots = bytes.chunks_mut(width).skip(place).step_by(length);
                slots.zip(column.chunks(width)).for_each(|(slot, value)| slot.copy_from_slice(value));
            }
        } else {
            read(first * length, &mut bytes)?;
        }
        let unit = self.item.primitive_width().unwrap_or(1);
        if self.is_big_endian != cfg!(target_endian = "big") {
            bytes.chunks_mut(unit).for_each(<[u8]>::reverse);
        }
        let column: ArrayRef = if self.is_text {
            let code = |code: &[u8]| code.try_into().map_or(code[0].into(), u32::from_ne_bytes);
            let letter = |code| char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER);
            let text =
                |row: &[u8]| String::from_iter(row.chunks(unit).map(code).filter(|&it| it != 0).map(letter));
            Arc::new(StringArray::from_iter_values(bytes.chunks(width).map(text)))
        } else {
            let numbers = ArrayData::builder(self.item.clone()).len(rows * length).add_buffer(bytes.into());
            let item = Field::new_list_field(self.item.clone(), false).into();
            Arc::new(FixedSizeListArray::try_new(
                item,
                length as i32,
                make_array(numbers.align_buffers(true).build()?),
                None,
            )?)
        };
        Ok(RecordBatch::try_from_iter([("puzzle", column)])?)
    }
}

impl Table for NpyFile {
    fn schema(&self) -> SchemaRef {
        Schema::new(vec![Field::new("puzzle", DataType::Null, false)]).into()
    }

    fn rows(&self) -> u64 {
        self.rows as u64
    }

    fn pieces(&self, _: &[usize], slot: Option<ShardSlot>) -> Result<Pieces, ReadFailure> {
        let array = self.clone();
        let step = (BYTES_AT_A_TIME / (self.width * self.axes.iter().product::<usize>())).min(ROWS_AT_A_TIME);
        let pieces =
            (0..self.rows).step_by(step).map(move |first| array.piece(first, step.min(array.rows - first)));
        Ok(numbered(pieces, 0, slot))
    }
}
