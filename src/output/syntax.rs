//! The punctuation of the record formats. As constants of a type, it compiles to fixed-size copies.

use super::text::printable;

pub(super) trait Syntax {
    const NULL: &str;
    /// Around text that is known to need no escaping.
    const QUOTE: &str;
    const LIST: [&str; 2];
    const MAP: [&str; 2];
    const BETWEEN_ITEMS: &str;
    const AFTER_KEY: &str;
    const START: &str;
    const END: &str;
    /// The end of a record that has no `error`.
    const END_WITHOUT_ERROR: &str;

    /// Begins any field but the first.
    fn field(out: &mut Vec<u8>, name: &str);

    /// What comes before the value of the kept column at `place`.
    fn kept_key(place: usize, name: &str) -> Vec<u8>;

    /// Writes text of any origin so that it stays text.
    fn text(out: &mut Vec<u8>, text: &str);
}

#[inline(always)]
pub(super) fn put(out: &mut Vec<u8>, text: &str) {
    out.extend_from_slice(text.as_bytes());
}

pub(super) struct Json;

impl Syntax for Json {
    const NULL: &str = "null";
    const QUOTE: &str = "\"";
    const LIST: [&str; 2] = ["[", "]"];
    const MAP: [&str; 2] = ["{", "}"];
    const BETWEEN_ITEMS: &str = ",";
    const AFTER_KEY: &str = ":";
    const START: &str = "{\"file\":";
    const END: &str = "}\n";
    const END_WITHOUT_ERROR: &str = Self::END;

    #[inline(always)]
    fn field(out: &mut Vec<u8>, name: &str) {
        out.reserve(name.len() + 4);
        put(out, ",\"");
        put(out, name);
        put(out, "\":");
    }

    fn kept_key(place: usize, name: &str) -> Vec<u8> {
        let mut key = Vec::from(if place == 0 { ",\"kept\":{" } else { "," });
        Self::text(&mut key, name);
        put(&mut key, Self::AFTER_KEY);
        key
    }

    fn text(out: &mut Vec<u8>, text: &str) {
        serde_json::to_writer(out, text).expect("writing a string to memory cannot fail");
    }
}

/// CSV, or TSV if `TABS`.
pub(super) struct Table<const TABS: bool>;

impl<const TABS: bool> Syntax for Table<TABS> {
    const NULL: &str = "";
    const QUOTE: &str = "";
    const LIST: [&str; 2] = ["", ""];
    const MAP: [&str; 2] = ["", ""];
    const BETWEEN_ITEMS: &str = " ";
    const AFTER_KEY: &str = "=";
    const START: &str = "";
    const END: &str = "\n";
    const END_WITHOUT_ERROR: &str = if TABS { "\t\n" } else { ",\n" };

    #[inline(always)]
    fn field(out: &mut Vec<u8>, _: &str) {
        out.push(if TABS { b'\t' } else { b',' });
    }

    fn kept_key(_: usize, name: &str) -> Vec<u8> {
        let mut key = Vec::new();
        Self::field(&mut key, name);
        key
    }

    fn text(out: &mut Vec<u8>, text: &str) {
        // Ids and ratings come with every record, and seldom need more than copying.
        if text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'.') {
            return put(out, text);
        }
        // Spelling out control characters also keeps every record on one line, and tabs out of TSV fields.
        let mut text = printable(text);
        if text.trim_start().starts_with(['=', '+', '-', '@']) && text != "-" && !is_plain_number(&text) {
            text.insert(0, '\'');
        }
        // Spreadsheets in many countries split at semicolons.
        if text.contains('"') || (!TABS && text.contains([',', ';'])) {
            text = format!("\"{}\"", text.replace('"', "\"\""));
        }
        put(out, &text);
    }
}

/// Such as `-1.5`, `+2e-3` or, with a decimal comma, `-1,5`.
fn is_plain_number(text: &str) -> bool {
    text.ends_with(|last: char| last.is_ascii_digit()) && text.replacen(',', ".", 1).parse::<f64>().is_ok()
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
    fn text_stays_text() {
        assert_eq!(written::<Table<false>>("=SUM(1,2)"), "\"'=SUM(1,2)\"");
        assert_eq!(written::<Table<false>>("a \"b\""), "\"a \"\"b\"\"\"");
        for plain in ["-", "-1.5", "+2e-3", "-1,5", "007"] {
            assert_eq!(written::<Table<true>>(plain), plain);
        }
        for formula in ["-1+2", "-inf", "+A1", " =1", "-1-1"] {
            assert_eq!(written::<Table<true>>(formula), format!("'{formula}"));
        }
        assert_eq!(written::<Table<true>>("@a,\tb\n"), "'@a,\\tb\\n");
        assert_eq!(written::<Json>("=\"\n"), r#""=\"\n""#);
    }
}
