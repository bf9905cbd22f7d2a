//! Tells from the start of a text which format it has, once and for all.
//!
//! The answer depends only on the text, and not on how much of it has arrived: until the start is enough, there is none.

use super::document::{is_json_row, starts_like_json};
use super::error::Refusal;
use super::format::InputFormat;
use super::options::ReadOptions;
use super::parse::cause::Cause;
use super::parse::lines::{Line, LineSplitter, MAX_ROW_BYTES};
use super::parse::{comment, read_line};
use super::table::{Columns, Row, RowJoiner, SEPARATORS};
use super::text::{in_groups, is_grid_row};

/// No more of a text than this is ever needed.
pub(super) const MOST_HEAD_BYTES: usize = 2 * MAX_ROW_BYTES;
/// A text that has shown no puzzle after this many lines is no table.
const MOST_TITLES: usize = 10_000;

pub(super) enum Layout {
    Text,
    Table(Box<Columns>),
    JsonLines,
    Json,
    Xml,
}

/// The layout of the text that starts with `head`, or `None` if more must be seen. `is_all` says that no more is to
/// be had.
pub(super) fn detect(head: &[u8], is_all: bool, options: &ReadOptions) -> Result<Option<Layout>, Refusal> {
    let is_comment =
        |line: &[u8]| line.iter().find(|it| it.is_ascii_graphic()).is_none_or(|it| b"#/`".contains(it));
    let lines = head.split_inclusive(|byte| b"\n\r".contains(byte));
    let body = &head[lines.take_while(|line| is_comment(line)).map(<[u8]>::len).sum()..];
    let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body).trim_ascii_start();
    let first_line = memchr::memchr2(b'\n', b'\r', body).map(|end| &body[..end]);
    Ok(Some(match options.format {
        Some(InputFormat::Text) => Layout::Text,
        Some(InputFormat::Json) => Layout::Json,
        Some(InputFormat::JsonLines) => Layout::JsonLines,
        Some(InputFormat::Xml) => Layout::Xml,
        Some(InputFormat::Csv | InputFormat::Tsv) => return of_text(head, is_all, options),
        Some(other) => return Err(format!("it is text, and not {other}").into()),
        None if is_html(body) => Layout::Text,
        None if body.starts_with(b"<") && !is_all && first_line.is_none() && body.len() < HTML[0].len() => {
            return Ok(None);
        }
        None if matches!(body, [b'<', b'?' | b'!' | b'a'..=b'z' | b'A'..=b'Z', ..]) => Layout::Xml,
        None => match starts_like_json(body, is_all) {
            Some(false) => return of_text(head, is_all, options),
            Some(true) if is_all || first_line.is_some() => {
                let second_line = || body[first_line?.len()..].trim_ascii_start().first().copied();
                match is_json_row(first_line.unwrap_or(body), options) {
                    Some(true) => Layout::JsonLines,
                    // A first row that is damaged is told from the start of a document by the row after it.
                    None if body[0] == b'{'
                        && first_line.is_some_and(|line| !line.trim_ascii_end().ends_with(b"[")) =>
                    {
                        match second_line() {
                            Some(b'{') if !first_line.is_some_and(|line| line.contains(&b'[')) => {
                                Layout::JsonLines
                            }
                            None if !is_all => return Ok(None),
                            _ => Layout::Json,
                        }
                    }
                    _ => Layout::Json,
                }
            }
            _ => return Ok(None),
        },
    }))
}

/// How web pages start, the longest first. They are seldom valid XML, and so are read as loose text.
const HTML: [&[u8]; 3] = [b"<!doctype html", b"<html", b"<pre>"];

fn is_html(text: &[u8]) -> bool {
    HTML.iter().any(|start| text.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start)))
}

fn of_text(head: &[u8], is_all: bool, options: &ReadOptions) -> Result<Option<Layout>, Refusal> {
    let mut detector = TableDetector::new(options);
    let mut splitter = LineSplitter::default();
    let mut layout = None;
    splitter.split(head, usize::MAX, |line| {
        layout = detector.push(line).transpose();
        layout.is_none()
    })?;
    match layout {
        None if is_all => detector.finish(splitter.unfinished()).map(Some),
        _ => layout.transpose(),
    }
}

/// Tells a table from loose text, by the first line with a puzzle and the lines before it.
pub(super) struct TableDetector<'a> {
    options: &'a ReadOptions,
    separators: &'static [u8],
    joiner: RowJoiner,
    titles: Vec<Row>,
}

impl<'a> TableDetector<'a> {
    pub(super) fn new(options: &'a ReadOptions) -> Self {
        let separators = if options.format == Some(InputFormat::Tsv) { &b"\t"[..] } else { &SEPARATORS };
        Self { options, separators, joiner: RowJoiner::default(), titles: Vec::new() }
    }

    pub(super) fn push(&mut self, line: Line) -> Result<Option<Layout>, Refusal> {
        let has_odd_quotes = memchr::memchr_iter(b'"', line.bytes).count() % 2 == 1;
        let rows = self.joiner.push(line.without_marks(), if has_odd_quotes { self.separators } else { &[] });
        self.look_at(rows)
    }

    pub(super) fn finish(mut self, last: Option<Line>) -> Result<Layout, Refusal> {
        if let Some(layout) = last.map(|line| self.push(line)).transpose()?.flatten() {
            return Ok(layout);
        }
        let rows = self.joiner.finish();
        Ok(self.look_at(rows)?.unwrap_or(Layout::Text))
    }

    fn look_at(&mut self, rows: Vec<Row>) -> Result<Option<Layout>, Refusal> {
        let offset = self.options.offset;
        for row in rows {
            let text = String::from_utf8_lossy(&row.1);
            let reading = read_line(&text, offset);
            let table = || Columns::detect(&self.titles, &row, self.separators, self.options);
            match (reading, comment(&text)) {
                (Some(Err(Cause::Several)), None)
                    if self.options.format.is_none()
                        && in_groups(&row.1, offset).is_some()
                        && self.options.column.is_none() =>
                {
                    return Ok(Some(Layout::Text));
                }
                (Some(_), None) => {
                    return Ok(Some(table()?.map_or(Layout::Text, |it| Layout::Table(it.into()))));
                }
                (Some(_), Some(_)) => {
                    if let Some(columns) = table().ok().flatten().filter(|it| it.is_row_after_all(&row.1)) {
                        return Ok(Some(Layout::Table(columns.into())));
                    }
                }
                (None, None) if is_grid_row(&text) => return Ok(Some(Layout::Text)),
                (None, _) => {}
            }
            self.titles.push(row);
        }
        Ok((self.titles.len() > MOST_TITLES).then_some(Layout::Text))
    }
}
