//! Turns the rows of a document into records, and accounts for all else that is shaped like a puzzle.

use std::borrow::Cow;
use std::cell::Cell;

use super::json;
use super::node::{Kind, MASK, Node};
use super::rows::{Chain, Find, Role, finds, is_at, path, row_puzzle, transposed, visit};
use crate::input::batch::Batch;
use crate::input::error::{Refusal, at_line};
use crate::input::kept::check_kept;
use crate::input::latest::Latest;
use crate::input::options::ReadOptions;
use crate::input::parse::CELLS;
use crate::input::parse::cause::Cause;
use crate::input::parse::choice::{may_hide_a_puzzle, missing, names_solution};
use crate::input::parse::solution::{FEWEST_GIVENS, lone_digits, solves};
use crate::solver::Puzzle;

/// A key to keep must be in one of the first so many records. The key of the answers may come later.
const RECORDS_TO_SHOW_A_KEY: u64 = 1000;
const MAX_PATHS_NAMED: usize = 31;

/// The stretch of a document that nodes were parsed from.
pub(super) struct Source<'a> {
    pub bytes: &'a [u8],
    /// The same, [masked](super::node::masked).
    pub text: &'a str,
    pub is_xml: bool,
    /// The offset that was last asked about, and its line.
    pub place: Cell<(usize, u64)>,
}

impl Source<'_> {
    pub(super) fn line_at(&self, offset: usize) -> u64 {
        let (known, line) = self.place.get();
        let range = known.min(offset)..known.max(offset).min(self.bytes.len());
        let is_end = |&at: &usize| self.bytes[range.start + at..].get(..2) != Some(b"\r\n");
        let ends =
            memchr::memchr2_iter(b'\n', b'\r', &self.bytes[range.clone()]).filter(is_end).count() as u64;
        let line = if offset < known { line - ends } else { line + ends };
        self.place.set((offset.min(self.bytes.len()), line));
        line
    }

    /// Appends a node as it was written, under `key` unless that is empty. JSON is put on one line.
    fn write(&self, key: &str, node: &Node, out: &mut Vec<u8>) {
        if self.is_xml {
            return out.extend_from_slice(&self.bytes[node.span.clone()]);
        }
        let quoted = |text: &str| serde_json::Value::from(text).to_string().into_bytes();
        if !key.is_empty() {
            out.extend(quoted(key).into_iter().chain(*b": "));
        }
        if !node.span.is_empty() {
            let lines = self.bytes[node.span.clone()].split(|byte| b"\n\r".contains(byte));
            lines.for_each(|line| out.extend_from_slice(line.trim_ascii()));
        } else if node.has_children() {
            for (place, member) in node.children.iter().enumerate() {
                out.extend_from_slice(if place == 0 { b"{" } else { b", " });
                self.write(&member.key, member, out);
            }
            out.push(b'}');
        } else {
            out.extend(quoted(&node.text));
        }
    }
}

#[derive(Clone)]
pub(in crate::input) struct Recorder {
    pub(super) options: ReadOptions,
    pub latest: Latest,
    records: u64,
    /// Whether there has been nothing but empty lists.
    pub is_blank: bool,
    /// For each kept column, whether no row has had it so far.
    unseen: Vec<bool>,
    /// The first few paths of keys, to be listed in messages.
    paths: Vec<String>,
    /// The first puzzle that is an item of a list by itself, with the path of that list.
    first: Option<(Puzzle, String)>,
    /// The path of the list in which its solution was found.
    solutions: Option<String>,
}

impl Recorder {
    pub(super) fn new(options: &ReadOptions) -> Self {
        let (latest, paths) = Default::default();
        let unseen = vec![!options.lines_are_requests; options.keep.len()];
        Self {
            options: options.clone(),
            latest,
            records: 0,
            is_blank: true,
            unseen,
            paths,
            first: None,
            solutions: None,
        }
    }

    pub(in crate::input) fn has_seen_every_key(&self) -> bool {
        !self.unseen.contains(&true)
    }

    /// Makes the records of the last node of `chain`, and returns whether it holds anything shaped like a puzzle.
    pub(super) fn walk<'n>(
        &mut self,
        source: &Source<'n>,
        chain: &mut Chain<'n>,
        role: Role,
        batch: &mut Batch,
    ) -> Result<bool, Refusal> {
        let node = chain[chain.len() - 1];
        if self.records == 0 || !self.has_seen_every_key() {
            self.note_paths(chain);
        }
        self.is_blank &=
            node.text.is_empty() && node.children.iter().all(|it| it.span.start == node.span.start);
        let finds = finds(chain, &self.options);
        let line = || {
            source.line_at(
                node.children.iter().chain([node]).map(|it| it.span.start).find(|&it| it > 0).unwrap_or(0),
            )
        };
        if finds.is_empty() {
            if role == Role::Line || (role == Role::Item && node.kind == Kind::Object) {
                batch.skip(
                    if node.span.is_empty() { line() } else { source.line_at(node.span.start) },
                    "an entry without a puzzle",
                );
            }
            return Ok(false);
        }
        let puzzle = match &finds[..] {
            [itself] if itself.place.is_empty() => Some(itself),
            // The root of XML is a list even if it has one item, so that rows can be passed on within it.
            _ if source.is_xml && chain.len() == 1 && finds.iter().all(|find| find.place.len() > 1) => None,
            _ => row_puzzle(node, &finds, role, &self.options).map_err(|refusal| at_line(line(), refusal))?,
        };
        if let Some(puzzle) = puzzle {
            return self.record(source, chain, role, puzzle, &finds, batch).map(|()| true);
        }
        let unfold = |column: &Node<'n>| match column.kind {
            Kind::Cells => {
                json::value(source.text, column.span.start, false).map(|it| it.children).unwrap_or_default()
            }
            _ => column.children.clone(),
        };
        let rows = if source.is_xml { None } else { transposed(node, &finds, unfold) };
        drop(finds);
        let role = if node.kind == Kind::Array || rows.is_some() { Role::Item } else { Role::Other };
        let mut chain = chain.clone();
        for child in rows.as_ref().unwrap_or(&node.children) {
            chain.push(child);
            self.walk(source, &mut chain, role, batch)?;
            chain.pop();
        }
        Ok(true)
    }

    fn note_paths(&mut self, chain: &mut Chain) {
        visit(chain, &mut |chain| {
            let path = path(chain);
            if !path.is_empty() && self.paths.len() < MAX_PATHS_NAMED && !self.paths.contains(&path) {
                self.paths.push(path);
            }
            self.paths.len() < MAX_PATHS_NAMED
        });
    }

    /// Makes the record of the row that is last in `chain`.
    fn record<'n>(
        &mut self,
        source: &Source,
        chain: &mut Chain<'n>,
        role: Role,
        puzzle: &Find<'n>,
        finds: &[Find],
        batch: &mut Batch,
    ) -> Result<(), Refusal> {
        let row = chain[chain.len() - 1];
        let line_of = |find: &Find| source.line_at(find.place.last().unwrap_or(&row).span.start);
        let line = line_of(puzzle);
        let is_chosen = self.options.required_column().is_some();
        for other in finds.iter().filter(|other| !is_chosen && other.rivals(puzzle)) {
            batch.skip_other_puzzle(line_of(other), &other.name);
        }
        let is_on_own_line = |it: &&Find| it.reading.is_err() && !it.is_answer && line_of(it) != line;
        for other in finds.iter().filter(|_| role == Role::Other).filter(is_on_own_line) {
            batch.skip(line_of(other), "a damaged grid beside a puzzle");
        }
        if !is_chosen && self.is_solution(chain, role, puzzle) {
            batch.skip(line, "a solution or an answer, without its puzzle");
            return Ok(());
        }
        let mut reading = puzzle.reading.clone();
        if puzzle.is_full() && !puzzle.is_named() && !is_chosen {
            visit(chain, &mut |chain| {
                let node = chain[chain.len() - 1];
                let rows = node.children.iter().filter(|it| it.kind == Kind::Cells && it.text.len() < CELLS);
                let in_rows: usize = rows.map(|row| lone_digits(&row.text)).sum();
                if in_rows >= FEWEST_GIVENS || (may_hide_a_puzzle(&node.text) && !node.has_children()) {
                    reading = Err(Cause::OnlySolution);
                }
                true
            });
        }
        let Some(reading) = self.latest.admit(line, reading, batch) else { return Ok(()) };
        batch.push(line, reading);
        if self.options.originals {
            // A row that stands under a key takes that along, as it is the row's name.
            let is_wrapped = !row.key.is_empty() && !source.is_xml;
            let mut text = Vec::from(if is_wrapped { "{" } else { "" });
            source.write(&row.key, row, &mut text);
            batch.add_original(&text, if is_wrapped { "}\n" } else { "\n" });
        }
        let kept = Vec::from_iter(
            self.options.keep.iter().map(|name| nearest(chain, puzzle, name).or_else(|| around(chain, name))),
        );
        self.unseen.iter_mut().zip(&kept).for_each(|(is_unseen, node)| *is_unseen &= node.is_none());
        batch.try_keep(kept.into_iter().enumerate().map(|(place, node)| {
            let Some(node) = node.filter(|node| node.kind != Kind::Null) else { return Ok(None) };
            let is_written = node.kind != Kind::Scalar
                && (!source.is_xml
                    || node
                        .children
                        .iter()
                        .any(|it| it.span.start > node.span.start && it.span.end < node.span.end));
            let text = if is_written { &source.text[node.span.clone()] } else { &node.text };
            let is_utf8 = !text.contains(MASK) || str::from_utf8(&source.bytes[node.span.clone()]).is_ok();
            check_kept(Cow::Borrowed(text), is_utf8, line, place, &self.options).map(Some)
        }))?;
        self.records += 1;
        if self.records == RECORDS_TO_SHOW_A_KEY {
            self.require_keys(self.options.answer_place())
        } else {
            Ok(())
        }
    }

    /// Whether the best find of a row is no puzzle, going by its name. A table that is stored column by column and is
    /// too long to be turned has its solutions after all its puzzles, under the key that holds the first one's.
    fn is_solution(&mut self, chain: &[&Node], role: Role, find: &Find) -> bool {
        if let (Ok(grid), []) = (&find.reading, &find.place[..]) {
            let list = path(&chain[..chain.len() - 1]);
            match &self.first {
                None if !find.is_full() => self.first = Some((grid.clone(), list.clone())),
                Some((puzzle, its_list)) if *its_list != list && solves(grid, puzzle) => {
                    self.solutions = Some(list.clone())
                }
                _ => {}
            }
            if find.is_full() && self.solutions == Some(list) {
                return true;
            }
        }
        let is_by_name = || match &find.place[..] {
            _ if find.is_full() => {
                names_solution(&find.name) || chain.iter().any(|node| names_solution(&node.key))
            }
            [member] if find.reading.is_ok() => {
                role != Role::Other && matches!(&*member.key, "solution" | "answer")
            }
            [member] => role != Role::Other && names_solution(&member.key),
            _ => false,
        };
        !find.is_named() && (find.is_answer || is_by_name())
    }

    pub(in crate::input) fn finish(&self) -> Result<(), Refusal> {
        if self.records > 0 { self.require_keys(None) } else { Ok(()) }
    }

    fn require_keys(&self, spared: Option<usize>) -> Result<(), Refusal> {
        let lacking = (0..self.unseen.len()).find(|&place| self.unseen[place] && Some(place) != spared);
        lacking.map_or(Ok(()), |place| Err(missing(&self.options.keep[place], &self.paths)))
    }

    pub(in crate::input) fn why_no_puzzle(&self) -> Refusal {
        let has =
            |name: &String| self.paths.iter().any(|path| path.to_lowercase().ends_with(&name.to_lowercase()));
        let more = if self.paths.len() == MAX_PATHS_NAMED { " and more" } else { "" };
        match self.options.required_column() {
            Some(column) if !has(column) => missing(column, &self.paths),
            Some(column) => format!("none of the values of {column:?} has 81 cells").into(),
            None if self.paths.is_empty() => "none of its values has 81 cells".into(),
            None => format!(
                "none of its values has 81 cells, other than solutions; it has {:?}{more}",
                self.paths
            )
            .into(),
        }
    }
}

/// Of the nodes called `name` in the row that is last in `chain`, the one nearest to its puzzle.
fn nearest<'n>(chain: &mut Chain<'n>, puzzle: &Find<'n>, name: &str) -> Option<&'n Node<'n>> {
    let depth = chain.len();
    let mut best = None;
    visit(chain, &mut |chain| {
        if is_at(chain, name) {
            let shared =
                chain[depth..].iter().zip(&puzzle.place).take_while(|(a, b)| std::ptr::eq(**a, **b)).count();
            let node = chain[chain.len() - 1];
            let merit = (node.kind != Kind::Null, shared, usize::MAX - chain.len());
            best = best.filter(|&(highest, _)| highest >= merit).or(Some((merit, node)));
        }
        true
    });
    best.map(|(_, node)| node)
}

/// The value called `name` in the nearest object around the row that is last in `chain`, such as the name of its pack.
fn around<'n>(chain: &[&'n Node<'n>], name: &str) -> Option<&'n Node<'n>> {
    // A long list has its own values at its start.
    const SEARCHED: usize = 64;
    (1..chain.len()).rev().find_map(|depth| {
        let mut members =
            chain[depth - 1].children.iter().take(SEARCHED).filter(|it| it.kind == Kind::Scalar);
        members.find(|&member| is_at(&[&chain[..depth], &[member]].concat(), name))
    })
}
