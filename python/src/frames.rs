//! Results as frames, each a whole Arrow IPC stream.

use std::sync::Arc;

use arrow_array::{ArrayRef, Float64Array, Int64Array, RecordBatch, StringArray};
use arrow_ipc::writer::StreamWriter;
use ninefold::jobs::{Fate, Flow, Sifted};
use ninefold::output::ArrowStreams;
use ninefold::{Field, Puzzle};

use crate::task::{Caller, Event};

/// Hands records to the caller. Only those from files tell where they stand.
pub fn records(caller: &Caller, from_files: bool) -> ArrowStreams<impl FnMut(&[u8]) -> Flow> {
    let places =
        Field::all().filter(|field| !from_files && ["file", "line", "index"].contains(&field.name()));
    places.fold(
        ArrowStreams::new(|bytes: &[u8]| caller.tell(Event::Frame(bytes.into()))),
        ArrowStreams::without,
    )
}

pub fn frame<const N: usize>(columns: [(&str, ArrayRef); N]) -> Event {
    let mut bytes = Vec::new();
    let table = RecordBatch::try_from_iter_with_nullable(columns.map(|(name, column)| (name, column, true)));
    let written = table.and_then(|table| {
        let mut stream = StreamWriter::try_new(&mut bytes, table.schema_ref())?;
        stream.write(&table).and_then(|()| stream.finish())
    });
    written.expect("the columns are equally long");
    Event::Frame(bytes)
}

/// One column `text`, with a row for each line.
pub fn lines(text: &[u8]) -> Event {
    frame([("text", texts(String::from_utf8_lossy(text).lines().map(Some)))])
}

pub fn decimals(values: impl Iterator<Item = Option<f64>>) -> ArrayRef {
    Arc::new(Float64Array::from_iter(values))
}

pub fn texts(values: impl Iterator<Item = Option<impl AsRef<str>>>) -> ArrayRef {
    Arc::new(StringArray::from_iter(values))
}

pub fn numbers(values: impl Iterator<Item = Option<u64>>) -> ArrayRef {
    Arc::new(Int64Array::from_iter(values.map(|value| value.map(|it| it as i64))))
}

pub fn fates(sifted: &Sifted) -> Event {
    let fates = Vec::from_iter(sifted.fates());
    let (reasons, matches, keys, causes): (Vec<_>, Vec<_>, Vec<_>, Vec<_>) = (fates.iter())
        .map(|fate| match fate {
            Fate::Dropped(key, found) => {
                let reason = if found.is_against { "against" } else { "repeat" };
                (Some(reason), Some(found.line - 1), Some(*key), None)
            }
            Fate::Malformed(cause) => (Some("malformed"), None, None, Some(cause.as_str())),
            Fate::TimedOut => (Some("timed-out"), None, None, None),
            Fate::Kept(key) => (None, None, *key, None),
            _ => (None, None, None, None),
        })
        .collect();
    frame([
        ("reason", texts(reasons.into_iter())),
        ("match", numbers(matches.into_iter())),
        ("canon", texts(keys.into_iter().map(|key| key.map(Puzzle::to_string)))),
        ("error", texts(causes.into_iter())),
    ])
}
