//! JSON as nodes. `NaN` and `Infinity` are allowed, since Python writes them.

use std::borrow::Cow;

use jiter::{Jiter, JiterError, JiterErrorType, JsonErrorType, Peek};

use super::node::{Fault, Kind, MAX_DEPTH, Next, Node, as_cells};

/// Whether a text is meant as JSON, or `None` if more of it must be seen. Lists of numbers are also written in the
/// notations of programming languages, which are loose text.
pub(in crate::input) fn starts_like_json(text: &[u8], is_all: bool) -> Option<bool> {
    const ENOUGH: usize = 4096;
    let opening = text.iter().position(|byte| !b"[{".contains(byte) && !byte.is_ascii_whitespace());
    let Some(opening) = opening.filter(|_| text != b"<") else {
        return (is_all || text.len() > ENOUGH).then_some(!text.is_empty() && text != b"<");
    };
    let brackets = &text[..opening];
    if opening == 0 || b"\"}]".contains(&text[opening]) {
        return Some(opening > 0);
    }
    if brackets.contains(&b'{') || !brackets[1..].iter().any(|byte| b"[\n\r".contains(byte)) {
        return Some(false);
    }
    // Nested lists of numbers are JSON if they parse, unless a comma follows them.
    let text = &text[..text.len().min(ENOUGH)];
    let mut parser = Jiter::new(text).with_allow_inf_nan();
    let after =
        parser.next_skip().map(|()| text[parser.current_index()..].iter().find(|it| !b" \t".contains(it)));
    match after.map_err(|error| fault(error, 0)) {
        Ok(Some(next)) => Some(next.is_ascii_whitespace()),
        Err(Fault { is_cut: false, .. }) => Some(false),
        _ => (is_all || text.len() == ENOUGH).then_some(true),
    }
}

/// Replaces each escape that is half of a surrogate pair. JSON allows them, and a reply that was cut off has them.
pub(super) fn mend_surrogates(text: &mut Cow<str>) {
    let half = |text: &str, at: usize| {
        let code = u16::from_str_radix(text.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok()?;
        (0xd800..0xe000).contains(&code).then_some(code < 0xdc00)
    };
    let mut at = 0;
    while let Some(found) = text.as_bytes().get(at..).and_then(|rest| memchr::memchr(b'\\', rest)) {
        at += found;
        match half(text, at) {
            Some(true) if half(text, at + 6) == Some(false) => at += 10,
            Some(_) => text.to_mut().replace_range(at..at + 6, "\\ufffd"),
            None => {}
        }
        at += 2;
    }
}

/// The value that starts at `start`. With `folds`, an array of cells becomes one node.
pub(super) fn value(text: &str, start: usize, folds: bool) -> Result<Node<'_>, Fault> {
    let mut parser =
        Parser { jiter: Jiter::new(&text.as_bytes()[start..]).with_allow_inf_nan(), text, start };
    let peek = parser.jiter.peek().map_err(|error| fault(error, start))?;
    parser.node(peek, 0, folds)
}

/// The next member of an open list, or without one the next value. If `text` is not all there is, a value that it cuts
/// off is opened as a list.
pub(super) fn next<'a>(
    text: &'a str,
    start: usize,
    open: Option<Kind>,
    is_all: bool,
) -> Result<Next<'a>, Fault> {
    let skip =
        |at: usize, mark| text.len() - text[at..].trim_start().trim_start_matches(mark).trim_start().len();
    let mut at = skip(start, ',');
    if open.is_some() && text[at..].starts_with([']', '}']) {
        return Ok(Next::Closing(at + 1));
    }
    let mut key = Cow::default();
    if open == Some(Kind::Object) {
        let name = value(text, at, true)?;
        at = skip(name.span.end, ':');
        key = name.text;
    }
    match value(text, at, true) {
        Err(fault) if fault.is_cut && !is_all && text[at..].starts_with(['[', '{']) => {
            let kind = if text[at..].starts_with('[') { Kind::Array } else { Kind::Object };
            Ok(Next::Opening(Node { key, kind, span: at..at + 1, ..Node::default() }))
        }
        node => Ok(Next::Node(Node { key, ..node? })),
    }
}

struct Parser<'a> {
    jiter: Jiter<'a>,
    text: &'a str,
    start: usize,
}

impl<'a> Parser<'a> {
    fn at(&self) -> usize {
        self.start + self.jiter.current_index()
    }

    fn node(&mut self, peek: Peek, depth: usize, folds: bool) -> Result<Node<'a>, Fault> {
        let start = self.at();
        let base = self.start;
        let fault = |error| fault(error, base);
        let mut node = Node { kind: Kind::Scalar, ..Node::default() };
        match peek {
            _ if depth > MAX_DEPTH => return Err(Fault::too_deep(start)),
            Peek::Array => {
                let mut item = self.jiter.known_array().map_err(fault)?;
                while let Some(peek) = item {
                    node.children.push(self.node(peek, depth + 1, true)?);
                    item = self.jiter.array_step().map_err(fault)?;
                }
                node.kind = Kind::Array;
                if let Some(cells) = as_cells(&node.children).filter(|_| folds) {
                    node = Node { kind: Kind::Cells, text: cells.into(), ..Node::default() };
                }
            }
            Peek::Object => {
                node.kind = Kind::Object;
                let text = self.text;
                let mut key = self.jiter.known_object().map_err(fault)?.map(|key| within(text, key));
                while let Some(name) = key {
                    let peek = self.jiter.peek().map_err(fault)?;
                    node.children.push(Node { key: name, ..self.node(peek, depth + 1, true)? });
                    key = self.jiter.next_key().map_err(fault)?.map(|key| within(text, key));
                }
            }
            Peek::String => node.text = within(self.text, self.jiter.known_str().map_err(fault)?),
            Peek::Null => {
                self.jiter.known_null().map_err(fault)?;
                node.kind = Kind::Null;
            }
            // A number stays as it is written, since 81 digits are a puzzle.
            _ => {
                self.jiter.known_skip(peek).map_err(fault)?;
                node.text = self.text[start..self.at()].into();
            }
        }
        Ok(Node { span: start..self.at(), ..node })
    }
}

/// A string from the parser, which is borrowed if it had nothing to unescape and so lies in `text`.
fn within<'a>(text: &'a str, string: &str) -> Cow<'a, str> {
    let start = string.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
    text.get(start..start.wrapping_add(string.len())).map_or_else(|| string.to_owned().into(), Cow::Borrowed)
}

fn fault(error: JiterError, start: usize) -> Fault {
    use JsonErrorType::{
        EofWhileParsingList, EofWhileParsingObject, EofWhileParsingString, EofWhileParsingValue,
    };
    let is_cut = matches!(
        error.error_type,
        JiterErrorType::JsonError(
            EofWhileParsingList | EofWhileParsingObject | EofWhileParsingString | EofWhileParsingValue
        )
    );
    let cause = if is_cut { "it breaks off".into() } else { error.error_type.to_string() };
    Fault { cause, at: start + error.index, is_cut }
}
