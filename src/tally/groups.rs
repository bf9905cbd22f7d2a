//! Finds each record's group by its value of a field.

use std::fmt::Write;

use xxhash_rust::xxh3::xxh3_64;

use crate::error::Error;
use crate::pipeline::Records;
use crate::schema::fields::Origin;
use crate::schema::{Field, FieldType, Groups, NULL_GROUP, Value, place_of_group};

/// Longer text is cut here. A hash of the whole keeps it apart from other text with the same start.
const LONGEST_TEXT: usize = 100;
const REMEMBERED: usize = 256;

impl Field {
    /// Whether its values can name groups.
    pub(crate) fn can_group(&self) -> bool {
        use FieldType::{Boolean, Decimal, Integer, Name, Text};
        matches!(self.kind(), Boolean | Integer | Decimal | Name | Text)
            && !matches!(self.origin(), Origin::Error)
    }

    pub(crate) fn require_groups(&self) -> Result<(), Error> {
        self.require("group by", Self::can_group)
    }
}

/// Calls `add` with each record's group, and its slot if it is a puzzle. It stops if the field has too many values.
pub(crate) fn for_each_in_its_group<T>(
    field: &Field,
    records: &Records,
    groups: &mut Option<Groups<T>>,
    new: impl Fn() -> T,
    mut add: impl FnMut(&mut T, Option<usize>),
) {
    let column = records.column(field);
    let status = records.column(&Field::named("status"));
    // Most records have the value of a recent one, and then need not be spelled out.
    let mut remembered = [None; REMEMBERED];
    let mut buffer = String::new();
    for &row in records.places() {
        let value = match column.get(row) {
            Value::Null if field.is_standard() => status.get(row),
            value => value,
        };
        let known = &mut remembered[quick_hash(value) % REMEMBERED];
        let place = match *known {
            Some((earlier, place)) if earlier == value => Some(place),
            _ => place_of_group(groups, spelled(field, value, &mut buffer), &new),
        };
        let Some((place, groups)) = place.zip(groups.as_mut()) else { return };
        *known = Some((value, place));
        add(&mut groups[place], row.slot);
    }
}

#[inline]
fn quick_hash(value: Value) -> usize {
    match value {
        Value::Boolean(is_so) => 1 + usize::from(is_so),
        Value::Integer(number) => number as usize,
        Value::Decimal(number) => (10.0 * number) as usize,
        Value::Name(text) | Value::Text(text) => {
            let ends = text.bytes().take(1).chain(text.bytes().rev().take(2));
            ends.fold(text.len(), |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()))
        }
        _ => 0,
    }
}

fn spelled<'a>(field: &Field, value: Value<'a>, buffer: &'a mut String) -> &'a str {
    buffer.clear();
    let _ = match value {
        Value::Name(name) => return name,
        Value::Text(path) if matches!(field.origin(), Origin::File) => return path,
        Value::Text(text) => match text.trim() {
            "" => return NULL_GROUP,
            text if text.chars().nth(LONGEST_TEXT).is_none() => return text,
            text => write!(buffer, "{text:.LONGEST_TEXT$}… {:016x}", xxh3_64(text.as_bytes())),
        },
        Value::Boolean(is_so) => write!(buffer, "{is_so}"),
        Value::Integer(number) => write!(buffer, "{number}"),
        Value::Decimal(number) => write!(buffer, "{number:.1}"),
        _ => return NULL_GROUP,
    };
    buffer
}
