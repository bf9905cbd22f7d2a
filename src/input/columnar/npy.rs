//! A NumPy array as a table with the one column `puzzle`.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::sync::Arc;

use arrow_array::{ArrayRef, FixedSizeListArray, RecordBatch, RecordBatchReader, StringArray, UInt8Array};
use arrow_schema::{ArrowError, DataType, Field, Schema, SchemaRef};
use serde::Deserialize;

use super::guard::ReadFailure;
use super::limits::{PIECE_BYTES, PIECE_ROWS};
use crate::input::error::Refusal;
use crate::input::parse::numbers::whole;

const MAX_HEADER_BYTES: u64 = 1 << 16;
const ACCEPTED: &str = "puzzles are n×81 or n×9×9 numbers, n×729, n×81×9 or n×9×9×9 if one-hot, or n strings";

#[derive(Deserialize)]
struct Header {
    descr: serde_json::Value,
    fortran_order: bool,
    shape: Vec<usize>,
}

pub(super) struct NpyReader {
    file: File,
    /// The offset in the file at which the values start.
    start: u64,
    pub rows: usize,
    /// The next row to read.
    next: usize,
    /// NumPy's letter for the type: `i`, `u`, `b` or `f` for numbers, and `S` or `U` for strings.
    kind: char,
    is_big_endian: bool,
    /// The size of one value in bytes.
    width: usize,
    /// The shape of a row.
    axes: Vec<usize>,
    /// Whether the array is in Fortran order, in which the first index runs fastest. Arrays from pandas often are.
    is_fortran: bool,
}

impl NpyReader {
    pub(super) fn new(mut file: File) -> Result<Self, ReadFailure> {
        let Header { descr, fortran_order, shape } = read_header(&mut file)?;
        let refuse = |cause: String| Err(Refusal::from(cause).into());
        let mut letters = descr.as_str().unwrap_or_default().chars();
        let order = letters.next();
        let kind = letters.next();
        let count = letters.as_str().parse::<usize>();
        let (kind, width) = match (kind, count) {
            (Some('O'), _) => {
                return refuse(
                    "the array holds pickled objects, which are never loaded; save it as numbers or strings"
                        .into(),
                );
            }
            (Some(kind @ ('i' | 'u' | 'b')), Ok(width @ (1 | 2 | 4 | 8)))
            | (Some(kind @ 'f'), Ok(width @ (2 | 4 | 8)))
            | (Some(kind @ 'S'), Ok(width @ 1..4096)) => (kind, width),
            (Some('U'), Ok(letters @ 1..4096)) => ('U', 4 * letters),
            _ => return refuse(format!("the array has the type {descr}; {ACCEPTED}")),
        };
        let (rows, axes) = match (kind, &shape[..]) {
            ('S' | 'U', []) => (1, &[][..]),
            ('S' | 'U', &[rows]) => (rows, &[][..]),
            ('i' | 'u' | 'b' | 'f', axes @ ([81] | [9, 9])) => (1, axes),
            ('i' | 'u' | 'b' | 'f', [rows, axes @ ..])
                if matches!(axes, [81 | 729] | [9 | 81, 9] | [9, 9, 9 | 1] | [1, 9, 9]) =>
            {
                (*rows, axes)
            }
            _ => return refuse(format!("the array has the shape {shape:?}; {ACCEPTED}")),
        };
        let start = file.stream_position()?;
        let size = file.metadata()?.len();
        let needed = u128::from(start) + rows as u128 * (width * axes.iter().product::<usize>()) as u128;
        if needed != size.into() {
            return Err(ReadFailure::Damage(format!("it has {size} bytes where its shape needs {needed}")));
        }
        let is_big_endian = order == Some('>');
        let axes = axes.to_vec();
        Ok(Self { file, start, rows, next: 0, kind, is_big_endian, width, axes, is_fortran: fortran_order })
    }

    fn values_in_a_row(&self) -> usize {
        self.axes.iter().product()
    }

    /// The bytes of `count` values, from the one at `place` on.
    fn read_at(&mut self, place: usize, count: usize) -> Result<Vec<u8>, ArrowError> {
        let mut bytes = vec![0; count * self.width];
        self.file.seek(SeekFrom::Start(self.start + place as u64 * self.width as u64))?;
        self.file.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    fn column(&mut self, rows: usize) -> Result<ArrayRef, ArrowError> {
        let first = self.next;
        let length = self.values_in_a_row();
        if self.axes.is_empty() {
            let bytes = self.read_at(first, rows)?;
            return Ok(Arc::new(StringArray::from_iter_values(
                bytes.chunks(self.width).map(|it| self.text(it)),
            )));
        }
        let mut numbers = vec![0; rows * length];
        if self.is_fortran {
            for stored in 0..length {
                let within = self
                    .axes
                    .iter()
                    .fold((0, stored), |(place, rest), axis| (place * axis + rest % axis, rest / axis))
                    .0;
                let bytes = self.read_at(stored * self.rows + first, rows)?;
                self.convert(&bytes, numbers.iter_mut().skip(within).step_by(length));
            }
        } else {
            let bytes = self.read_at(first * length, rows * length)?;
            self.convert(&bytes, numbers.iter_mut());
        }
        Ok(Arc::new(FixedSizeListArray::try_new(
            item(),
            length as i32,
            Arc::new(UInt8Array::from(numbers)),
            None,
        )?))
    }

    fn convert<'a>(&self, bytes: &[u8], numbers: impl Iterator<Item = &'a mut u8>) {
        for (number, value) in numbers.zip(bytes.chunks_exact(self.width)) {
            let bits = self.bits(value);
            let value = match (self.kind, self.width) {
                ('f', 8) => f64::from_bits(bits),
                ('f', 4) => f32::from_bits(bits as u32).into(),
                // A half float. Its bits are moved to their places in an `f32`, and the factor makes up for the
                // different bias of the exponent.
                ('f', _) => {
                    f64::from(f32::from_bits((bits as u32 & 0x8000) << 16 | (bits as u32 & 0x7fff) << 13))
                        * 2f64.powi(112)
                }
                _ => bits as f64,
            };
            *number = whole(value);
        }
    }

    fn bits(&self, bytes: &[u8]) -> u64 {
        let shift_in = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        if self.is_big_endian { bytes.iter().fold(0, shift_in) } else { bytes.iter().rev().fold(0, shift_in) }
    }

    fn text(&self, bytes: &[u8]) -> String {
        let codes = bytes.chunks(if self.kind == 'U' { 4 } else { 1 }).map(|code| self.bits(code) as u32);
        codes
            .filter(|&code| code != 0)
            .map(|code| char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER))
            .collect()
    }
}

fn item() -> Arc<Field> {
    Field::new_list_field(DataType::UInt8, false).into()
}

impl Iterator for NpyReader {
    type Item = Result<RecordBatch, ArrowError>;

    fn next(&mut self) -> Option<Self::Item> {
        let rows =
            (PIECE_BYTES / (self.width * self.values_in_a_row())).min(PIECE_ROWS).min(self.rows - self.next);
        let piece = (rows > 0).then(|| RecordBatch::try_new(self.schema(), vec![self.column(rows)?]));
        self.next += rows;
        piece
    }
}

impl RecordBatchReader for NpyReader {
    fn schema(&self) -> SchemaRef {
        let kind = if self.axes.is_empty() {
            DataType::Utf8
        } else {
            DataType::FixedSizeList(item(), self.values_in_a_row() as i32)
        };
        Schema::new(vec![Field::new("puzzle", kind, false)]).into()
    }
}

/// Reads the header. It is a Python literal, which a few replacements turn into JSON, so nothing in it is ever
/// evaluated.
fn read_header(file: &mut File) -> Result<Header, ReadFailure> {
    let mut opening = [0; 8];
    let mut length = [0; 8];
    let mut text = String::new();
    file.read_exact(&mut opening)?;
    file.read_exact(&mut length[..if opening[6] == 1 { 2 } else { 4 }])?;
    file.take(u64::from_le_bytes(length).min(MAX_HEADER_BYTES)).read_to_string(&mut text)?;
    let changes = [
        (" ", ""),
        ("'", "\""),
        ("(", "["),
        (")", "]"),
        (",]", "]"),
        (",}", "}"),
        ("True", "true"),
        ("False", "false"),
    ];
    Ok(serde_json::from_str(&changes.iter().fold(text, |text, (from, to)| text.replace(from, to)))?)
}
