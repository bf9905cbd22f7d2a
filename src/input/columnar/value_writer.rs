//! Writes an Arrow value of any type as text.
//!
//! Kept values go into records, so this spelling must not change. It is that of arrow-rs, whose crate for it would
//! take a fifth of the time of the whole build.
//!
//! | Type | Example |
//! | --- | --- |
//! | Number, boolean | `-7`, `3.0`, `1e21`, `12.50`, `true` |
//! | Bytes | `ff00`; but a column's own bytes are taken as text if they are UTF-8 |
//! | Date, time, timestamp | `2024-02-29`, `13:05:00.250`, `2024-02-29T13:05:00Z` |
//! | Duration, interval | `PT1.5S`, `1 mons 2 days 3.000000000 secs` |
//! | List, struct, map, union | `[1, , 3]` with a null, `{id: 7}`, `{key: 7}`, `{name=7}` |

use std::fmt::{self, Write};

use arrow_array::cast::AsArray;
use arrow_array::timezone::Tz;
use arrow_array::types::{
    Decimal32Type, Decimal64Type, Decimal128Type, Decimal256Type, DecimalType, Float16Type, Float32Type,
    Float64Type, Int8Type, Int16Type, Int32Type, Int64Type, IntervalDayTimeType, IntervalMonthDayNanoType,
    UInt8Type, UInt16Type, UInt32Type, UInt64Type,
};
use arrow_array::{Array, ArrowPrimitiveType, ListLikeArray, temporal_conversions as temporal};
use arrow_schema::{ArrowError, DataType, IntervalUnit, TimeUnit, UnionFields};
use chrono::SecondsFormat;

/// Appends the value in one row of an array to a string.
type Writer<'a, T = ()> = Box<dyn Fn(usize, &mut String) -> Result<T, ArrowError> + 'a>;

/// The writer for a whole column. It must not be called for a row that is null.
pub(super) fn column_writer(column: &dyn Array) -> Result<Writer<'_>, ArrowError> {
    match column.data_type() {
        // Named time zones would need a database, so the times are given in UTC.
        DataType::Timestamp(unit, Some(_)) => {
            times(column, DataType::Timestamp(*unit, Some("+00:00".into())))
        }
        DataType::FixedSizeBinary(_) => Ok(with_fallback(column, bytes_as_text(column))),
        DataType::Binary
        | DataType::LargeBinary
        | DataType::BinaryView
        | DataType::Dictionary(..)
        | DataType::RunEndEncoded(..)
        | DataType::Union(..)
        | DataType::FixedSizeList(_, 1)
            if has_bare_text(column.data_type()) =>
        {
            Ok(with_fallback(column, bare_writer(column)?))
        }
        _ => value_writer(column),
    }
}

/// Tries `bare` on each row, and gives the rows that it declines their full spelling.
fn with_fallback<'a>(column: &'a dyn Array, bare: Writer<'a, bool>) -> Writer<'a> {
    let full = value_writer(column);
    Box::new(move |row, out| match &full {
        _ if bare(row, out)? => Ok(()),
        Ok(write) => write(row, out),
        // The error matters only now that a row needs this writer. It cannot be cloned, so it is made again.
        Err(_) => value_writer(column).map(drop),
    })
}

/// Writes a value without what wraps it: bytes as the text that they hold, a list of one item as that item, and the
/// [main member](main_member) of a union without its name. It returns false, and writes nothing, if the value has no
/// such form.
fn bare_writer(array: &dyn Array) -> Result<Writer<'_, bool>, ArrowError> {
    let write: Writer<bool> = match array.data_type() {
        DataType::Null => Box::new(|_, _| Ok(false)),
        DataType::Binary | DataType::LargeBinary | DataType::BinaryView => bytes_as_text(array),
        DataType::Dictionary(..) | DataType::RunEndEncoded(..) => {
            let (values, place) = encoded_values(array);
            let write = bare_writer(values)?;
            Box::new(move |row, out| write(place(row), out))
        }
        DataType::FixedSizeList(..) => bare_writer(array.as_fixed_size_list().values())?,
        DataType::Union(fields, _) => {
            let union = array.as_union();
            let id = main_member(fields).expect("a union with bare text has a main member");
            let write = bare_writer(union.child(id))?;
            Box::new(move |row, out| Ok(union.type_id(row) == id && write(union.value_offset(row), out)?))
        }
        _ => {
            let write = value_writer(array)?;
            Box::new(move |row, out| write(row, out).map(|()| true))
        }
    };
    Ok(Box::new(move |row, out| Ok(array.is_valid(row) && write(row, out)?)))
}

/// Whether [`bare_writer`] takes arrays of this type.
fn has_bare_text(data_type: &DataType) -> bool {
    match data_type {
        DataType::Dictionary(_, values) => has_bare_text(values),
        DataType::RunEndEncoded(_, item)
        | DataType::List(item)
        | DataType::LargeList(item)
        | DataType::ListView(item)
        | DataType::LargeListView(item)
        | DataType::FixedSizeList(item, 1) => has_bare_text(item.data_type()),
        DataType::Union(fields, _) => main_member(fields).is_some(),
        DataType::FixedSizeBinary(_)
        | DataType::FixedSizeList(..)
        | DataType::Struct(_)
        | DataType::Map(..) => false,
        _ => true,
    }
}

/// The type id of the member of a union that is most like a string.
fn main_member(fields: &UnionFields) -> Option<i8> {
    let first = |fits: fn(&DataType) -> bool| fields.iter().find(|(_, field)| fits(field.data_type()));
    let member = first(|it| *it == DataType::Utf8).or(first(DataType::is_string)).or(first(has_bare_text));
    member.map(|(id, _)| id)
}

/// The full spelling of the values of an array. The writer must not be called for a row that is null.
fn value_writer(array: &dyn Array) -> Result<Writer<'_>, ArrowError> {
    if let Some(lists) = as_lists(array) {
        let item = item_writer(lists.values())?;
        return Ok(infallible(move |row, out| write_all(out, ['[', ']'], lists.element_range(row), &item)));
    }
    Ok(match array.data_type() {
        DataType::Null => infallible(|_, _| ()),
        DataType::Boolean => infallible(|row, out| append(out, array.as_boolean().value(row))),
        DataType::Int8 => integers::<Int8Type>(array),
        DataType::Int16 => integers::<Int16Type>(array),
        DataType::Int32 => integers::<Int32Type>(array),
        DataType::Int64 => integers::<Int64Type>(array),
        DataType::UInt8 => integers::<UInt8Type>(array),
        DataType::UInt16 => integers::<UInt16Type>(array),
        DataType::UInt32 => integers::<UInt32Type>(array),
        DataType::UInt64 => integers::<UInt64Type>(array),
        DataType::Float16 => {
            infallible(|row, out| append(out, array.as_primitive::<Float16Type>().value(row)))
        }
        DataType::Float32 => floats::<Float32Type>(array),
        DataType::Float64 => floats::<Float64Type>(array),
        DataType::Decimal32(..) => decimals::<Decimal32Type>(array),
        DataType::Decimal64(..) => decimals::<Decimal64Type>(array),
        DataType::Decimal128(..) => decimals::<Decimal128Type>(array),
        DataType::Decimal256(..) => decimals::<Decimal256Type>(array),
        DataType::Utf8 => infallible(|row, out| *out += array.as_string::<i32>().value(row)),
        DataType::LargeUtf8 => infallible(|row, out| *out += array.as_string::<i64>().value(row)),
        DataType::Utf8View => infallible(|row, out| *out += array.as_string_view().value(row)),
        DataType::Binary | DataType::LargeBinary | DataType::BinaryView | DataType::FixedSizeBinary(_) => {
            infallible(|row, out| {
                bytes_at(array, row).iter().for_each(|byte| append(out, format_args!("{byte:02x}")))
            })
        }
        DataType::Interval(unit) => intervals(array, *unit),
        DataType::Duration(unit) => durations(array, *unit),
        DataType::Dictionary(..) => {
            let (values, place) = encoded_values(array);
            let write = value_writer(values)?;
            Box::new(move |row, out| if values.is_null(place(row)) { Ok(()) } else { write(place(row), out) })
        }
        DataType::RunEndEncoded(..) => {
            let (values, place) = encoded_values(array);
            let value = item_writer(values)?;
            infallible(move |row, out| value(place(row), out))
        }
        DataType::Struct(fields) => {
            let columns = array.as_struct().columns().iter();
            let values = columns.map(|column| item_writer(column)).collect::<Result<Vec<_>, _>>()?;
            infallible(move |row, out| {
                write_all(out, ['{', '}'], 0..fields.len(), &|field, out| {
                    out.extend([fields[field].name(), ": "]);
                    values[field](row, out);
                })
            })
        }
        DataType::Map(..) => {
            let maps = array.as_map();
            let key = item_writer(maps.keys())?;
            let value = item_writer(maps.values())?;
            infallible(move |row, out| {
                let entries = maps.value_offsets()[row] as usize..maps.value_offsets()[row + 1] as usize;
                write_all(out, ['{', '}'], entries, &|entry, out| {
                    key(entry, out);
                    *out += ": ";
                    value(entry, out);
                })
            })
        }
        DataType::Union(fields, _) => {
            let union = array.as_union();
            let mut members = Vec::new();
            for (id, field) in fields.iter() {
                members.push((id, field.name(), item_writer(union.child(id))?));
            }
            infallible(move |row, out| {
                if let Some((_, name, value)) = members.iter().find(|(id, ..)| *id == union.type_id(row)) {
                    out.extend(["{", name, "="]);
                    value(union.value_offset(row), out);
                    *out += "}";
                }
            })
        }
        date_or_time => times(array, date_or_time.clone())?,
    })
}

/// Writes a value that stands within another. A null is written as nothing, and an error as its message.
fn item_writer(array: &dyn Array) -> Result<impl Fn(usize, &mut String), ArrowError> {
    let write = value_writer(array)?;
    Ok(move |row, out: &mut String| {
        if array.is_valid(row)
            && let Err(error) = write(row, out)
        {
            append(out, format_args!("ERROR: {error}"));
        }
    })
}

/// Writes the items at `places` between two brackets, with commas between them.
fn write_all(
    out: &mut String,
    [open, close]: [char; 2],
    places: std::ops::Range<usize>,
    write_item: &dyn Fn(usize, &mut String),
) {
    out.push(open);
    for place in places.clone() {
        if place > places.start {
            *out += ", ";
        }
        write_item(place, out);
    }
    out.push(close);
}

fn infallible<'a>(write: impl Fn(usize, &mut String) + 'a) -> Writer<'a> {
    Box::new(move |row, out| {
        write(row, out);
        Ok(())
    })
}

fn append(out: &mut String, value: impl fmt::Display) {
    write!(out, "{value}").expect("a string takes any text");
}

fn integers<T: ArrowPrimitiveType<Native: itoa::Integer>>(array: &dyn Array) -> Writer<'_> {
    let values = array.as_primitive::<T>().values();
    infallible(|row, out| *out += itoa::Buffer::new().format(values[row]))
}

fn floats<T: ArrowPrimitiveType<Native: ryu::Float>>(array: &dyn Array) -> Writer<'_> {
    let values = array.as_primitive::<T>().values();
    infallible(|row, out| *out += ryu::Buffer::new().format(values[row]))
}

fn decimals<T: DecimalType>(array: &dyn Array) -> Writer<'_> {
    let array = array.as_primitive::<T>();
    infallible(|row, out| *out += &array.value_as_string(row))
}

/// Writes dates, times of day or timestamps, taking the array's values to be of `data_type`.
fn times(array: &dyn Array, data_type: DataType) -> Result<Writer<'_>, ArrowError> {
    use DataType::{Date32, Date64, Time32, Time64, Timestamp};
    use TimeUnit::{Microsecond, Millisecond, Nanosecond, Second};

    let zone: Option<Tz> = if let Timestamp(_, Some(zone)) = &data_type { Some(zone.parse()?) } else { None };
    let integer_at = integer_reader(array);
    Ok(Box::new(move |row, out| {
        let value = integer_at(row);
        let date_and_time = match data_type {
            Timestamp(Second, _) => temporal::timestamp_s_to_datetime(value),
            Timestamp(Millisecond, _) | Date64 => temporal::timestamp_ms_to_datetime(value),
            Timestamp(Microsecond, _) => temporal::timestamp_us_to_datetime(value),
            Timestamp(Nanosecond, _) => temporal::timestamp_ns_to_datetime(value),
            Date32 => temporal::date32_to_datetime(value as i32),
            _ => None,
        };
        let time_of_day = match data_type {
            Time32(Second) => temporal::time32s_to_time(value as i32),
            Time32(Millisecond) => temporal::time32ms_to_time(value as i32),
            Time64(Microsecond) => temporal::time64us_to_time(value),
            Time64(Nanosecond) => temporal::time64ns_to_time(value),
            _ => None,
        };
        match (date_and_time, time_of_day, zone) {
            (Some(utc), _, Some(zone)) => {
                *out += &utc.and_utc().with_timezone(&zone).to_rfc3339_opts(SecondsFormat::AutoSi, true)
            }
            (Some(midnight), ..) if data_type == Date32 => append(out, midnight.date()),
            (Some(date_and_time), ..) => append(out, format_args!("{date_and_time:?}")),
            (_, Some(time_of_day), _) => append(out, time_of_day),
            _ => {
                let target = if matches!(data_type, Timestamp(..)) { "datetime" } else { "temporal" };
                return Err(ArrowError::CastError(format!(
                    "Failed to convert {value} to {target} for {data_type}"
                )));
            }
        }
        Ok(())
    }))
}

fn durations(array: &dyn Array, unit: TimeUnit) -> Writer<'_> {
    let integer_at = integer_reader(array);
    infallible(move |row, out| {
        let duration = match unit {
            TimeUnit::Second => temporal::try_duration_s_to_duration(integer_at(row)),
            TimeUnit::Millisecond => temporal::try_duration_ms_to_duration(integer_at(row)),
            TimeUnit::Microsecond => Some(temporal::duration_us_to_duration(integer_at(row))),
            TimeUnit::Nanosecond => Some(temporal::duration_ns_to_duration(integer_at(row))),
        };
        match duration {
            Some(duration) => append(out, duration),
            None => *out += "<invalid>",
        }
    })
}

fn intervals(array: &dyn Array, unit: IntervalUnit) -> Writer<'_> {
    match unit {
        IntervalUnit::YearMonth => {
            let months_at = integer_reader(array);
            infallible(move |row, out| {
                let months = months_at(row);
                append(out, format_args!("{} years {} mons", months.div_euclid(12), months.rem_euclid(12)));
            })
        }
        IntervalUnit::DayTime => infallible(|row, out| {
            let value = array.as_primitive::<IntervalDayTimeType>().value(row);
            write_interval(out, 0, value.days, value.milliseconds.into(), 3);
        }),
        IntervalUnit::MonthDayNano => infallible(|row, out| {
            let value = array.as_primitive::<IntervalMonthDayNanoType>().value(row);
            write_interval(out, value.months, value.days, value.nanoseconds, 9);
        }),
    }
}

/// Writes the parts of an interval that are not zero. `ticks` counts seconds with `decimals` decimal places.
fn write_interval(out: &mut String, months: i32, days: i32, ticks: i64, decimals: usize) {
    let second = 10_i64.pow(decimals as u32);
    let minutes = ticks / (60 * second);
    let parts =
        [(months.into(), "mons"), (days.into(), "days"), (minutes / 60, "hours"), (minutes % 60, "mins")];
    let start = out.len();
    for (count, unit) in parts {
        if count != 0 {
            append(out, format_args!("{count} {unit} "));
        }
    }
    let rest = (ticks % (60 * second)).abs();
    if rest != 0 {
        let sign = if ticks < 0 { "-" } else { "" };
        append(out, format_args!("{sign}{}.{:0decimals$} secs", rest / second, rest % second));
    } else if out.len() == start {
        *out += "0 secs";
    } else {
        // The space after the last part.
        out.pop();
    }
}

/// Writes bytes that are UTF-8 as they are, and declines any others.
fn bytes_as_text(array: &dyn Array) -> Writer<'_, bool> {
    Box::new(|row, out| Ok(str::from_utf8(bytes_at(array, row)).map(|text| *out += text).is_ok()))
}

fn bytes_at(array: &dyn Array, row: usize) -> &[u8] {
    match array.data_type() {
        DataType::Binary => array.as_binary::<i32>().value(row),
        DataType::LargeBinary => array.as_binary::<i64>().value(row),
        DataType::BinaryView => array.as_binary_view().value(row),
        _ => array.as_fixed_size_binary().value(row),
    }
}

/// Reads the integers in which an array stores dictionary keys, dates or times. One function for all these types
/// compiles faster than a generic one.
fn integer_reader(array: &dyn Array) -> impl Fn(usize) -> i64 + use<> {
    let data = array.to_data();
    let width = data.data_type().primitive_width();
    let is_unsigned = data.data_type().is_unsigned_integer();
    move |row| match (width, is_unsigned) {
        (Some(1), false) => data.buffer::<i8>(0)[row].into(),
        (Some(1), true) => data.buffer::<u8>(0)[row].into(),
        (Some(2), false) => data.buffer::<i16>(0)[row].into(),
        (Some(2), true) => data.buffer::<u16>(0)[row].into(),
        (Some(4), false) => data.buffer::<i32>(0)[row].into(),
        (Some(4), true) => data.buffer::<u32>(0)[row].into(),
        _ => data.buffer::<i64>(0)[row],
    }
}

/// The values of a dictionary or of a run-end encoded array, and a function from a row to the place of its value.
fn encoded_values(array: &dyn Array) -> (&dyn Array, Box<dyn Fn(usize) -> usize + '_>) {
    if let Some(dictionary) = array.as_any_dictionary_opt() {
        let key_at = integer_reader(dictionary.keys());
        (dictionary.values(), Box::new(move |row| key_at(row) as usize))
    } else if let Some(runs) = array.as_run_opt::<Int16Type>() {
        (runs.values(), Box::new(|row| runs.get_physical_index(row)))
    } else if let Some(runs) = array.as_run_opt::<Int32Type>() {
        (runs.values(), Box::new(|row| runs.get_physical_index(row)))
    } else {
        let runs = array.as_run::<Int64Type>();
        (runs.values(), Box::new(|row| runs.get_physical_index(row)))
    }
}

/// The array as lists, if it has any of the five types of list.
pub(super) fn as_lists(array: &dyn Array) -> Option<&dyn ListLikeArray> {
    Some(match array.data_type() {
        DataType::List(_) => array.as_list::<i32>(),
        DataType::LargeList(_) => array.as_list::<i64>(),
        DataType::ListView(_) => array.as_list_view::<i32>(),
        DataType::LargeListView(_) => array.as_list_view::<i64>(),
        DataType::FixedSizeList(..) => array.as_fixed_size_list(),
        _ => return None,
    })
}
