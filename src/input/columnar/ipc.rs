//! Arrow files and streams, a message at a time, so that each can be checked before memory is taken for it.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::sync::Arc;

use arrow_array::{ArrayRef, RecordBatch};
use arrow_ipc::reader::{read_dictionary, read_footer_length, read_record_batch};
use arrow_ipc::{Message, MessageHeader, Type, root_as_footer, root_as_message};
use arrow_schema::SchemaRef;

use super::guard::ReadFailure;
use super::pieces::{MAX_UNPACKED_BYTES, Pieces, ShardSlot, numbered};
use super::table::Table;
use crate::input::error::Refusal;
use crate::input::source::Container;

/// Beyond [`MAX_UNPACKED_BYTES`], a batch may unpack to this many times its size.
const MOST_GROWTH: u64 = 50;

pub(super) struct ArrowFile {
    file: Arc<File>,
    schema: SchemaRef,
    /// The offset of each message that holds a dictionary or rows, in the order in which they apply.
    messages: Vec<u64>,
    rows: u64,
    uncarried: Option<(String, &'static str)>,
}

fn damage<T>(cause: &str) -> Result<T, ReadFailure> {
    Err(ReadFailure::Damage(cause.into()))
}

impl ArrowFile {
    pub(super) fn open(file: File, container: Container) -> Result<Self, ReadFailure> {
        let mut uncarried = None;
        let (schema, messages) = if container == Container::ArrowFile {
            of_file(&file, &mut uncarried)?
        } else {
            of_streams(&file, &mut uncarried)?
        };
        let mut rows = 0_u64;
        for &offset in &messages {
            let header = read_header(&file, offset)?.0;
            rows = rows
                .saturating_add(parsed(&header)?.header_as_record_batch().map_or(0, |it| it.length() as u64));
        }
        Ok(Self { file: file.into(), schema, messages, rows, uncarried })
    }
}

/// The flatbuffer of the message at `offset`, and the offset of its body. The flatbuffer is empty at a stream's end.
fn read_header(mut file: &File, offset: u64) -> Result<(Vec<u8>, u64), ReadFailure> {
    file.seek(SeekFrom::Start(offset))?;
    let mut file = BufReader::with_capacity(1024, file);
    let mut length = [0; 4];
    file.read_exact(&mut length)?;
    let is_marked = length == [0xff; 4];
    if is_marked {
        file.read_exact(&mut length)?;
    }
    let length = u64::from(u32::from_le_bytes(length));
    let mut header = Vec::new();
    if file.take(length.min(MAX_UNPACKED_BYTES)).read_to_end(&mut header)? as u64 != length {
        return damage("a message is longer than the file");
    }
    Ok((header, offset + if is_marked { 8 } else { 4 } + length))
}

fn parsed(header: &[u8]) -> Result<Message<'_>, ReadFailure> {
    root_as_message(header).or_else(|_| damage("a message is unreadable"))
}

/// The schema and the messages of a file, from its footer.
fn of_file(
    mut file: &File,
    uncarried: &mut Option<(String, &'static str)>,
) -> Result<(SchemaRef, Vec<u64>), ReadFailure> {
    let mut tail = [0; 10];
    let mut bytes = Vec::new();
    let end = file.seek(SeekFrom::End(-10))?;
    file.read_exact(&mut tail)?;
    let start = file.seek(SeekFrom::Start(end.saturating_sub(read_footer_length(tail)? as u64)))?;
    file.take(MAX_UNPACKED_BYTES).read_to_end(&mut bytes)?;
    let schema = schema_in(bytes.clone(), |bytes| root_as_footer(bytes).ok()?.schema(), uncarried)?;
    let footer = root_as_footer(&bytes).or_else(|_| damage("its footer is unreadable"))?;
    let blocks = Vec::from_iter(footer.dictionaries().into_iter().chain(footer.recordBatches()).flatten());
    let ends = blocks
        .iter()
        .map(|it| it.offset().saturating_add(it.bodyLength()).saturating_add(it.metaDataLength().into()));
    if ends.max().is_some_and(|end| start.saturating_sub(end as u64) > 128) {
        return Err(
            Refusal::from("it seems to be several Arrow files joined into one; name each by itself").into()
        );
    }
    Ok((schema, blocks.iter().map(|block| block.offset() as u64).collect()))
}

/// The same for a stream, or for several with one schema that were joined with `cat`.
fn of_streams(
    file: &File,
    uncarried: &mut Option<(String, &'static str)>,
) -> Result<(SchemaRef, Vec<u64>), ReadFailure> {
    let mut first: Option<SchemaRef> = None;
    let mut messages = Vec::new();
    let mut offset = 0;
    let size = file.metadata()?.len();
    while offset < size {
        let (header, body) = read_header(file, offset)?;
        let start = std::mem::replace(&mut offset, body);
        if header.is_empty() {
            continue;
        }
        offset = offset.saturating_add(parsed(&header)?.bodyLength() as u64);
        if parsed(&header)?.header_type() != MessageHeader::Schema {
            messages.push(start);
            continue;
        }
        let schema = schema_in(header, |bytes| root_as_message(bytes).ok()?.header_as_schema(), uncarried)?;
        if first.get_or_insert(schema.clone()).fields() != schema.fields() {
            return Err(
                Refusal::from("it joins Arrow streams with different columns; name each by itself").into()
            );
        }
    }
    first.map_or_else(|| damage("it has no schema"), |schema| Ok((schema, messages)))
}

/// The schema that `find` finds in a flatbuffer. Polars writes integers of 128 bits, which Arrow does not have. They
/// are read as 16 bytes each: the two types differ only in their tag and in the unit of their one number.
fn schema_in(
    mut bytes: Vec<u8>,
    find: fn(&[u8]) -> Option<arrow_ipc::Schema<'_>>,
    uncarried: &mut Option<(String, &'static str)>,
) -> Result<SchemaRef, ReadFailure> {
    let mut patches = Vec::new();
    let roots = find(&bytes).and_then(|schema| schema.fields()).into_iter().flatten();
    let mut fields = Vec::from_iter(roots.map(|field| (field.name().unwrap_or_default(), field)));
    while let Some((name, field)) = fields.pop() {
        fields.extend(field.children().into_iter().flatten().map(|child| (name, child)));
        if let Some(integer) = field.type_as_int().filter(|it| it.bitWidth() == 128) {
            let tag = field._tab.loc() + usize::from(field._tab.vtable().get(arrow_ipc::Field::VT_TYPE_TYPE));
            let width =
                integer._tab.loc() + usize::from(integer._tab.vtable().get(arrow_ipc::Int::VT_BITWIDTH));
            patches.extend([(tag, Type::FixedSizeBinary.0), (width, 16)]);
            *uncarried = Some((name.into(), "Arrow has no integers of 128 bits; save the table as Parquet"));
        }
    }
    patches.into_iter().for_each(|(place, byte)| bytes[place] = byte);
    let Some(schema) = find(&bytes) else { return damage("its schema is unreadable") };
    Ok(arrow_ipc::convert::try_fb_to_schema(schema)?.into())
}

impl Table for ArrowFile {
    fn schema(&self) -> SchemaRef {
        self.schema.clone()
    }

    fn rows(&self) -> u64 {
        self.rows
    }

    fn pieces(&self, columns: &[usize], slot: Option<ShardSlot>) -> Result<Pieces, ReadFailure> {
        let (file, schema, columns) = (self.file.clone(), self.schema.clone(), columns.to_vec());
        let mut dictionaries = HashMap::new();
        let read =
            move |offset| read_message(&file, offset, &schema, &columns, &mut dictionaries).transpose();
        Ok(numbered(self.messages.clone().into_iter().filter_map(read), 0, slot))
    }

    fn uncarried(&self) -> Option<(String, &'static str)> {
        self.uncarried.clone()
    }
}

/// The rows in a message. A dictionary is only noted.
fn read_message(
    mut file: &File,
    offset: u64,
    schema: &SchemaRef,
    columns: &[usize],
    dictionaries: &mut HashMap<i64, ArrayRef>,
) -> Result<Option<RecordBatch>, ReadFailure> {
    let (header, start) = read_header(file, offset)?;
    let message = parsed(&header)?;
    let dictionary = message.header_as_dictionary_batch();
    let Some(batch) = dictionary.map_or(message.header_as_record_batch(), |it| it.data()) else {
        return damage("a message has no rows");
    };
    let size = message.bodyLength() as u64;
    if start.saturating_add(size) > file.metadata()?.len() {
        return damage("a batch is longer than the file");
    }
    let mut body = with_room_for(size)?;
    file.seek(SeekFrom::Start(start))?;
    file.take(size).read_to_end(&mut body)?;
    if batch.compression().is_some() {
        // Each buffer starts with its unpacked size, or with -1 if it is not packed.
        let sizes =
            batch.buffers().into_iter().flatten().filter(|it| it.length() >= 8).filter_map(|buffer| {
                u64::try_from(i64::from_le_bytes(*body.get(buffer.offset() as usize..)?.first_chunk()?)).ok()
            });
        let unpacked = sizes.fold(0, u64::saturating_add);
        if unpacked > MAX_UNPACKED_BYTES.max(MOST_GROWTH * size) {
            return Err(too_large(unpacked, &format!("the limit is {} MiB", MAX_UNPACKED_BYTES >> 20)));
        }
        with_room_for(unpacked)?;
    }
    let body = body.into();
    Ok(match dictionary {
        Some(dictionary) => {
            read_dictionary(&body, dictionary, schema, dictionaries, &message.version()).map(|()| None)?
        }
        None => Some(read_record_batch(
            &body,
            batch,
            schema.clone(),
            dictionaries,
            Some(columns),
            &message.version(),
        )?),
    })
}

fn with_room_for(bytes: u64) -> Result<Vec<u8>, ReadFailure> {
    let mut room = Vec::new();
    room.try_reserve_exact(bytes as usize).map_err(|_| too_large(bytes, "there is not that much memory"))?;
    Ok(room)
}

fn too_large(bytes: u64, why: &str) -> ReadFailure {
    Refusal::from(format!(
        "a batch of its rows takes {} MiB, and {why}; write it in smaller batches",
        bytes >> 20
    ))
    .into()
}
