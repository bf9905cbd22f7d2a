//! The column chunks that parquet's own writer cannot make as they came.

use arrow_array::cast::AsArray;
use arrow_array::types::Int32Type;
use arrow_array::{Array, ArrayRef};
use bytes::Bytes;
use parquet::basic::Encoding;
use parquet::column::page::{CompressedPage, Page, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::ParquetError;
use parquet::file::metadata::{ColumnChunkMetaData, ColumnChunkMetaDataBuilder};
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;

/// An unordered dictionary that is larger than this is not repeated in every row group.
const LARGEST_DICTIONARY: usize = 1 << 20;

/// Declares a chunk that was written as plain bytes to be of its column's own type.
pub(super) fn retype(close: &mut ColumnCloseResult, column: ColumnDescPtr) -> Result<(), ParquetError> {
    let plain = &close.metadata;
    close.metadata = sized(column, plain.num_values(), plain.compressed_size(), plain.uncompressed_size())
        .set_encodings_mask(*plain.encodings_mask())
        .set_compression(plain.compression())
        .set_dictionary_page_offset(plain.dictionary_page_offset())
        .set_data_page_offset(plain.data_page_offset())
        .build()?;
    Ok(())
}

fn sized(column: ColumnDescPtr, values: i64, packed: i64, unpacked: i64) -> ColumnChunkMetaDataBuilder {
    let builder = ColumnChunkMetaData::builder(column).set_num_values(values);
    builder.set_total_compressed_size(packed).set_total_uncompressed_size(unpacked)
}

/// The chunk for parts of a column that share one dictionary of strings, with that dictionary as it is. Readers take the
/// order of categories from it, and parquet's writer would put them in the order of their first use.
pub(super) fn with_own_dictionary(
    parts: &[&ArrayRef],
    is_ordered: bool,
    column: ColumnDescPtr,
) -> Result<Option<(Bytes, ColumnCloseResult)>, ParquetError> {
    let Some(first) = parts[0].as_dictionary_opt::<Int32Type>() else { return Ok(None) };
    let values = arrow_cast::cast(first.values(), &arrow_schema::DataType::Binary)?;
    let values = values.as_binary::<i32>();
    if values.is_empty() || (!is_ordered && values.value_data().len() > LARGEST_DICTIONARY) {
        return Ok(None);
    }
    let mut dictionary = Vec::new();
    for value in values.iter().flatten() {
        dictionary.extend((value.len() as u32).to_le_bytes().iter().chain(value));
    }
    let keys = Vec::from_iter(parts.iter().flat_map(|part| part.as_dictionary::<Int32Type>().keys()));
    let mut data = Vec::new();
    if column.max_def_level() > 0 {
        let levels = bit_packed(&Vec::from_iter(keys.iter().map(|key| u32::from(key.is_some()))), 1);
        data.extend((levels.len() as u32).to_le_bytes().into_iter().chain(levels));
    }
    let width = values.len().ilog2() as usize + 1;
    data.push(width as u8);
    data.extend(bit_packed(&Vec::from_iter(keys.iter().flatten().map(|&key| key as u32)), width));

    let mut file = TrackedWrite::new(Vec::new());
    let mut write = |page: Page| {
        let size = page.buffer().len();
        SerializedPageWriter::new(&mut file).write_page(CompressedPage::new(page, size))
    };
    let num_values = values.len() as u32;
    write(Page::DictionaryPage {
        buf: dictionary.into(),
        num_values,
        encoding: Encoding::PLAIN,
        is_sorted: false,
    })?;
    let written = write(Page::DataPage {
        buf: data.into(),
        num_values: keys.len() as u32,
        encoding: Encoding::RLE_DICTIONARY,
        def_level_encoding: Encoding::RLE,
        rep_level_encoding: Encoding::RLE,
        statistics: None,
    })?;
    let bytes = Bytes::from(file.into_inner()?);
    let metadata = sized(column, keys.len() as i64, bytes.len() as i64, bytes.len() as i64)
        .set_encodings(vec![Encoding::PLAIN, Encoding::RLE, Encoding::RLE_DICTIONARY])
        .set_dictionary_page_offset(Some(0))
        .set_data_page_offset(written.offset as i64)
        .build()?;
    let close = ColumnCloseResult {
        bytes_written: bytes.len() as u64,
        rows_written: keys.len() as u64,
        metadata,
        bloom_filter: None,
        column_index: None,
        offset_index: None,
    };
    Ok(Some((bytes, close)))
}

/// Parquet's bit-packed runs: each is a byte with its number of groups, and then groups of eight numbers of `width` bits.
fn bit_packed(numbers: &[u32], width: usize) -> Vec<u8> {
    const GROUPS_IN_A_RUN: usize = 63;
    let mut bytes = Vec::new();
    for run in numbers.chunks(8 * GROUPS_IN_A_RUN) {
        let groups = run.len().div_ceil(8);
        bytes.push((groups << 1 | 1) as u8);
        let start = bytes.len();
        bytes.resize(start + groups * width, 0);
        for bit in 0..run.len() * width {
            bytes[start + bit / 8] |= ((run[bit / width] >> (bit % width) & 1) as u8) << (bit % 8);
        }
    }
    bytes
}
