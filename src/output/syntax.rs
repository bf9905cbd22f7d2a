//! The punctuation of the record formats. As constants of a type, it compiles to fixed-size copies.

use std::io::Write;

use crate::schema::Value;
use crate::solver::Technique;
use crate::text::{is_formula, printable};

pub(super) trait Syntax {
    const NULL: &str;
    /// Around text that is known to need no escaping.
    const QUOTE: &str;
    const LIST: [&str; 2];
    const MAP: [&str; 2];
    const BETWEEN_ITEMS: &str;
    const AFTER_KEY: &str;
    const END: &str;
    /// What stands for the last field, `error`, where that is null.
    const WITHOUT_FAULT: &str;

    /// What comes before a field's value.
    fn field(out: &mut Vec<u8>, is_first: bool, name: &str);

    /// What comes before a kept column's value. The last is followed by the end of a [map](Self::MAP).
    fn kept(out: &mut Vec<u8>, is_first: bool, name: &str);

    /// Writes text of any origin so that it stays text.
    fn text(out: &mut Vec<u8>, text: &str);
}

#[inline(always)]
pub(super) fn put(out: &mut Vec<u8>, text: &str) {
    out.extend_from_slice(text.as_bytes());
}

#[inline(always)]
pub(super) fn write_value<S: Syntax>(out: &mut Vec<u8>, value: Value) {
    match value {
        Value::Null => put(out, S::NULL),
        Value::Boolean(is_so) => put(out, if is_so { "true" } else { "false" }),
        Value::Integer(number) => integer(out, number),
        Value::Decimal(number) => write!(out, "{number:.1}").expect("writing to memory cannot fail"),
        Value::Name(text) | Value::Text(text) => S::text(out, text),
        Value::Grid(grid) => quoted::<S>(out, |out| grid.write_to(out)),
        Value::Techniques(list) => {
            techniques::<S>(out, S::LIST, list.iter().map(|technique| (technique, None)))
        }
        Value::Sweeps(sweeps) => {
            techniques::<S>(out, S::MAP, sweeps.iter().map(|(technique, count)| (technique, Some(count))));
        }
    }
}

/// Most are below 100, and those need no call to copy them.
#[inline(always)]
fn integer(out: &mut Vec<u8>, number: u64) {
    match number {
        0..10 => out.push(b'0' + number as u8),
        10..100 => out.extend_from_slice(&[b'0' + number as u8 / 10, b'0' + number as u8 % 10]),
        _ => put(out, itoa::Buffer::new().format(number)),
    }
}

#[inline(always)]
fn quoted<S: Syntax>(out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
    put(out, S::QUOTE);
    write(out);
    put(out, S::QUOTE);
}

/// Names between brackets, each perhaps with a count.
#[inline]
fn techniques<'a, S: Syntax>(
    out: &mut Vec<u8>,
    [open, close]: [&str; 2],
    items: impl Iterator<Item = (&'a Technique, Option<u16>)>,
) {
    put(out, open);
    for (place, (technique, count)) in items.enumerate() {
        if place > 0 {
            put(out, S::BETWEEN_ITEMS);
        }
        quoted::<S>(out, |out| put(out, technique.name()));
        if let Some(count) = count {
            put(out, S::AFTER_KEY);
            integer(out, count.into());
        }
    }
    put(out, close);
}

pub(super) struct Json;

impl Syntax for Json {
    const NULL: &str = "null";
    const QUOTE: &str = "\"";
    const LIST: [&str; 2] = ["[", "]"];
    const MAP: [&str; 2] = ["{", "}"];
    const BETWEEN_ITEMS: &str = ",";
    const AFTER_KEY: &str = ":";
    const END: &str = "}\n";
    const WITHOUT_FAULT: &str = "";

    fn field(out: &mut Vec<u8>, is_first: bool, name: &str) {
        put(out, if is_first { "{" } else { "," });
        Self::text(out, name);
        put(out, Self::AFTER_KEY);
    }

    fn kept(out: &mut Vec<u8>, is_first: bool, name: &str) {
        if is_first {
            Self::field(out, false, "kept");
        }
        Self::field(out, is_first, name);
    }

    fn text(out: &mut Vec<u8>, text: &str) {
        serde_json::to_writer(out, text).expect("writing a string to memory cannot fail");
    }
}

/// CSV, or TSV if `TABS`.
pub(super) struct Delimited<const TABS: bool>;

impl<const TABS: bool> Syntax for Delimited<TABS> {
    const NULL: &str = "";
    const QUOTE: &str = "";
    const LIST: [&str; 2] = ["", ""];
    const MAP: [&str; 2] = ["", ""];
    const BETWEEN_ITEMS: &str = " ";
    const AFTER_KEY: &str = "=";
    const END: &str = "\n";
    const WITHOUT_FAULT: &str = if TABS { "\t" } else { "," };

    fn field(out: &mut Vec<u8>, is_first: bool, _: &str) {
        out.extend((!is_first).then_some(if TABS { b'\t' } else { b',' }));
    }

    fn kept(out: &mut Vec<u8>, _: bool, name: &str) {
        Self::field(out, false, name);
    }

    fn text(out: &mut Vec<u8>, text: &str) {
        // Ids and ratings come with every record, and seldom need more than copying.
        if text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'.') {
            return put(out, text);
        }
        // Spelling out control characters also keeps every record on one line, and tabs out of TSV fields.
        let mut text = printable(text);
        if is_formula(&text) {
            text.insert(0, '\'');
        }
        // Spreadsheets in many countries split at semicolons.
        if text.contains('"') || (!TABS && text.contains([',', ';'])) {
            text = format!("\"{}\"", text.replace('"', "\"\""));
        }
        put(out, &text);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written<S: Syntax>(text: &str) -> String {
        let mut out = Vec::new();
        S::text(&mut out, text);
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn decimals_keep_their_one_place() {
        let mut out = Vec::new();
        [Value::Decimal(7.0), Value::Boolean(false), Value::Decimal(0.1 + 0.2)]
            .into_iter()
            .for_each(|it| write_value::<Json>(&mut out, it));
        assert_eq!(out, b"7.0false0.3");
    }

    #[test]
    fn text_stays_text() {
        assert_eq!(written::<Delimited<false>>("=SUM(1,2)"), "\"'=SUM(1,2)\"");
        assert_eq!(written::<Delimited<false>>("a \"b\""), "\"a \"\"b\"\"\"");
        for plain in ["-", "-1.5", "+2e-3", "-1,5", "007"] {
            assert_eq!(written::<Delimited<true>>(plain), plain);
        }
        for formula in ["-1+2", "-inf", "+A1", " =1", "-1-1"] {
            assert_eq!(written::<Delimited<true>>(formula), format!("'{formula}"));
        }
        assert_eq!(written::<Delimited<true>>("@a,\tb\n"), "'@a,\\tb\\n");
        assert_eq!(written::<Json>("=\"\n"), r#""=\"\n""#);
    }
}
