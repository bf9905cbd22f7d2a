//! JSON Lines. A damaged row spoils only its own record.

use super::json;
use super::node::{Fault, Node, masked};
use super::recorder::{Recorder, Source};
use super::rows::{Role, finds, row_puzzle};
use crate::input::batch::Batch;
use crate::input::error::Refusal;
use crate::input::options::ReadOptions;
use crate::input::parse::cause::Cause;
use crate::input::parse::lines::Line;
use crate::input::parse::{comment, read_line};

#[derive(Clone)]
pub(in crate::input) struct JsonLinesReader {
    pub recorder: Recorder,
}

/// Whether a line is one row of JSON, and not a whole list. `None` if it is not JSON.
pub(in crate::input) fn is_json_row(line: &[u8], options: &ReadOptions) -> Option<bool> {
    let mut text = masked(line);
    json::mend_surrogates(&mut text);
    let node = json::value(&text, 0, true).ok()?;
    let finds = finds(&mut vec![&node], options);
    let is_row = match &finds[..] {
        [] => true,
        [itself] if itself.place.is_empty() => true,
        _ => row_puzzle(&node, &finds, Role::Item, options).is_ok_and(|puzzle| puzzle.is_some()),
    };
    Some(is_row && rest_after(&text, &node).is_empty())
}

fn rest_after<'a>(text: &'a str, node: &Node) -> &'a str {
    text[node.span.end..].trim_start_matches([' ', '\t', ','])
}

impl JsonLinesReader {
    pub(in crate::input) fn new(options: &ReadOptions) -> Self {
        Self { recorder: Recorder::new(options) }
    }

    pub(in crate::input) fn read(&mut self, line: Line, batch: &mut Batch) -> Result<(), Refusal> {
        let text = line.without_marks().bytes.trim_ascii();
        let is_remark =
            || text.is_empty() || [&b"#"[..], b"//", b"```"].iter().any(|start| text.starts_with(start));
        if !self.recorder.options.lines_are_requests || is_remark() {
            return self.read_rows(line, batch);
        }
        let records = batch.records();
        self.recorder.latest = Default::default();
        let is_one = matches!(text.first(), Some(b'{' | b'[' | b'"'))
            && is_json_row(text, &self.recorder.options) != Some(false);
        if is_one {
            self.read_rows(line, batch)?;
        }
        if batch.records() == records {
            let cause = if is_one {
                Cause::Missing
            } else {
                Cause::Syntax("a line must be one object with one puzzle".into())
            };
            batch.push(line.number, Err(cause));
        }
        Ok(())
    }

    fn read_rows(&mut self, line: Line, batch: &mut Batch) -> Result<(), Refusal> {
        let Line { number, bytes } = line.without_marks();
        let mut text = masked(bytes);
        json::mend_surrogates(&mut text);
        let source = Source { bytes, text: &text, is_xml: false, place: (0, number).into() };
        // Files joined with `cat` have two rows on a line, if the first lacked its last line end.
        let mut rest = text.trim_start();
        while rest.starts_with(['{', '[', '"']) {
            match json::value(&text, text.len() - rest.len(), true) {
                Ok(node) => {
                    self.recorder.walk(&source, &mut vec![&node], Role::Line, batch)?;
                    rest = rest_after(&text, &node);
                }
                Err(Fault { cause, at, .. }) => {
                    let cause = Cause::Syntax(format!("{cause} at column {}", at + 1));
                    if let Some(malformed) = self.recorder.latest.admit(number, Err(cause), batch) {
                        batch.push(number, malformed);
                    }
                    return Ok(());
                }
            }
        }
        skip_other_text(number, rest, batch);
        Ok(())
    }
}

/// Counts a line that is not JSON as skipped, unless it is empty, or a comment or a fence without a puzzle.
pub(super) fn skip_other_text(number: u64, line: &str, batch: &mut Batch) {
    let is_ignored = line.trim().is_empty() || comment(line).is_some() || line.starts_with("```");
    if !is_ignored || read_line(line, 0).is_some() {
        batch.skip(number, line);
    }
}
