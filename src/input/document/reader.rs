//! Reads a JSON or XML document of any length through a window.
//!
//! Each value is parsed whole if it ends within the limit for a row. A longer one must be a list: it is opened, and its
//! members are taken in the same way.

use std::io;
use std::sync::Arc;

use super::json_lines::skip_other_text;
use super::node::{Fault, Kind, MAX_DEPTH, Next, Node, masked};
use super::recorder::{Recorder, Source};
use super::rows::Role;
use super::{json, xml};
use crate::input::batch::Batch;
use crate::input::error::{Refusal, at_line, refusal_in_io};
use crate::input::form::{Form, Heading};
use crate::input::format::InputFormat;
use crate::input::options::ReadOptions;
use crate::input::parse::lines::{MAX_ROW_BYTES, too_long};
use crate::input::source::InputBytes;

/// A part ends once it has this many records, or has taken half the limit for a row.
const PART_RECORDS: usize = 1 << 16;

pub(in crate::input) struct DocumentReader {
    is_xml: bool,
    window: Vec<u8>,
    /// The window, [masked].
    text: String,
    /// The offset in the window of what is yet to be parsed, and its line.
    place: (usize, u64),
    /// The lists that have been opened, from the outermost.
    open: Vec<Node<'static>>,
    has_had_value: bool,
    heading: Heading,
    pub recorder: Recorder,
}

impl DocumentReader {
    pub(in crate::input) fn new(is_xml: bool, options: &ReadOptions) -> Self {
        let (window, text, open) = Default::default();
        let heading = if is_xml { Heading::Nothing } else { Heading::Json { is_document: true } };
        let recorder = Recorder::new(options);
        Self { is_xml, window, text, place: (0, 1), open, has_had_value: false, heading, recorder }
    }

    /// Adds the next records to `part`. Returns false once the document has ended.
    pub(in crate::input) fn read(&mut self, input: &mut InputBytes, part: &mut Batch) -> io::Result<bool> {
        self.fill(input)?;
        let end = self.place.0 + MAX_ROW_BYTES / 2;
        let mut has_more = true;
        while has_more && part.records() < PART_RECORDS && self.place.0 < end {
            has_more = self.step(input.is_exhausted(), part).map_err(refusal_in_io)?;
        }
        let format = if self.is_xml { InputFormat::Xml } else { InputFormat::Json };
        let heading = if self.recorder.options.originals { self.heading.clone() } else { Heading::Nothing };
        part.form = Form { format: Some(format), heading, ..Form::default() }.into();
        Ok(has_more)
    }

    /// Makes sure that the window holds a part and a row after it, or else all the rest.
    fn fill(&mut self, input: &mut InputBytes) -> io::Result<()> {
        if self.window.len() - self.place.0 > 2 * MAX_ROW_BYTES || input.is_exhausted() {
            return Ok(());
        }
        self.window.drain(..std::mem::take(&mut self.place.0));
        while self.window.len() < 3 * MAX_ROW_BYTES && !input.is_exhausted() {
            input.gather(1)?;
            self.window.extend_from_slice(input.peek());
            input.consume(input.peek().len());
        }
        let mut text = masked(&self.window);
        if !self.is_xml {
            json::mend_surrogates(&mut text);
        }
        self.text = text.into_owned();
        Ok(())
    }

    /// Takes one value, or opens or closes one list. Returns false at the end.
    fn step(&mut self, is_exhausted: bool, part: &mut Batch) -> Result<bool, Refusal> {
        let start = self.place.0;
        let end =
            (0..=self.text.len().min(start + MAX_ROW_BYTES)).rfind(|&end| self.text.is_char_boundary(end));
        let text = &self.text[..end.unwrap_or(start)];
        let is_all = is_exhausted && text.len() == self.text.len();
        let source = Source { bytes: &self.window, text, is_xml: self.is_xml, place: self.place.into() };
        let rest =
            text[start..].trim_start_matches(|c: char| c.is_whitespace() || ",\u{feff}\x1a".contains(c));
        let start = text.len() - rest.len();
        let next = match self.open.last() {
            None if rest.is_empty() && is_all => return self.recorder.finish().map(|()| false),
            None if !rest.starts_with(if self.is_xml { &['<'][..] } else { &['{', '[', '"'] }) => {
                let line = rest.split(['\n', '\r']).next().unwrap_or_default();
                skip_other_text(source.line_at(start), line, part);
                Ok(Next::Closing(start + line.len()))
            }
            Some(_) if rest.is_empty() && is_all => {
                Err(Fault { cause: "it breaks off".into(), at: start, is_cut: true })
            }
            _ if self.is_xml => xml::next(text, start, is_all),
            open => json::next(text, start, open.map(|list| list.kind), is_all),
        };
        let next = next.map_err(|fault| match fault {
            Fault { is_cut: true, .. } if !is_all => too_long(source.line_at(start), "a value"),
            Fault { cause, at, .. } => invalid(self.is_xml, source.line_at(at), &cause),
        })?;
        if let (Heading::Nothing, Next::Node(root) | Next::Opening(root)) = (&self.heading, &next) {
            self.heading = xml_heading(&source, root, self.recorder.options.encoding.is_some());
        }
        let end = match next {
            Next::Closing(end) => self.open.pop().map_or(end, |_| end),
            Next::Opening(_) if self.open.len() == MAX_DEPTH => {
                return Err(invalid(self.is_xml, source.line_at(start), &Fault::too_deep(start).cause));
            }
            Next::Opening(Node { key, kind, span, .. }) => {
                self.open.push(Node { key: key.into_owned().into(), kind, ..Node::default() });
                span.end
            }
            Next::Node(node) => {
                let is_alone = !self.has_had_value && !text[node.span.end..].trim_start().starts_with('{');
                let is_line = !is_alone && !self.is_xml && !text[node.span.clone()].contains(['\n', '\r']);
                let role = match self.open.last() {
                    Some(list) if list.kind == Kind::Array => Role::Item,
                    None if is_line => Role::Line,
                    _ => Role::Other,
                };
                let mut chain = Vec::from_iter(self.open.iter().chain([&node]));
                let has_puzzles = self.recorder.walk(&source, &mut chain, role, part)?;
                let is_bare = |node: &Node| !node.has_children() && node.text.len() >= 81;
                let in_object =
                    |up: usize| chain.iter().rev().nth(up).is_some_and(|it| it.kind == Kind::Object);
                let may_be_column = (is_bare(&node) && in_object(2))
                    || (in_object(1) && node.children.len() > 1000 && is_bare(&node.children[0]));

                if has_puzzles && may_be_column && self.recorder.options.originals && !self.is_xml {
                    let fault = "the puzzles may be one column of a table, which is too long to be turned into rows; \
                                 save it row by row, or pass on only the puzzles with ";
                    return Err(at_line(source.line_at(start), fault).option("whole_rows").and("=false"));
                }
                node.span.end
            }
        };
        self.has_had_value |= self.open.is_empty() && rest.starts_with(['{', '[']);
        self.place = (end, source.line_at(end));
        Ok(true)
    }
}

fn invalid(is_xml: bool, line: u64, cause: &str) -> Refusal {
    let syntax = if is_xml { "XML" } else { "JSON" };
    let remedy = "mend it, or if its puzzles are on lines of their own, use ";
    at_line(line, format!("it is not valid {syntax}: {cause}; {remedy}")).choice("input_format", "text")
}

/// The text up to the root's children, under which rows can be passed on.
fn xml_heading(source: &Source, root: &Node, is_transcoded: bool) -> Heading {
    let is_list = root.children.iter().all(|child| child.span != root.span && !child.span.is_empty());
    let first_child =
        root.children.iter().map(|child| child.span.start).find(|&start| start > root.span.start);
    let tag = &source.text[root.span.start..first_child.unwrap_or(root.span.end)];
    let (true, Some(end)) = (is_list, tag.rfind('>')) else {
        return Heading::Xml(Arc::from(&b"<puzzles>"[..]), "puzzles".into());
    };
    // The output of a text that was decoded is UTF-8, whatever its declaration said.
    let prolog = &source.text[..root.span.start];
    let start = if is_transcoded || prolog.to_lowercase().contains("utf-16") { root.span.start } else { 0 };
    Heading::Xml(source.bytes[start..=root.span.start + end].into(), root.key[..].into())
}
