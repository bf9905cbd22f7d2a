//! Answers every record of a list with any number of grids: all its solutions, or all minimal puzzles within it.
//!
//! Workers list the few that most puzzles have. A longer list may not end or fit in memory, so the caller's thread
//! makes it anew and passes it on piece by piece.

use std::ops::ControlFlow;
use std::time::Duration;

use web_time::Instant;

use crate::error::{Error, ErrorKind, Message};
use crate::input::{Batch, Entry, List};
use crate::pipeline::{Flow, InputLog, Pipeline, Progress, status_of};
use crate::schema::TIMED_OUT;
use crate::solver::allowance::{Allowance, Stopped};
use crate::solver::grid::Position;
use crate::solver::search::{Count, exact};
use crate::solver::structure::minimals::visit_minimals;
use crate::solver::{Backend, Puzzle, Status};
use crate::text::{counted, grouped};

const BATCH: usize = 32;
/// The longest list that a worker holds, and the size of the pieces of a longer one.
const PIECE: usize = 1024;
/// The time that a worker gives one list.
const PATIENCE: Duration = Duration::from_millis(500);

/// The job of `ninefold solve --all` and `ninefold minimize --all`.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use ninefold::input::List;
/// use ninefold::jobs::{Enumerate, Every, Pipeline};
///
/// let (grids, mut solutions) = ([".".repeat(81).parse()?], Vec::new());
/// let job = Enumerate::new(Every::Solution { limit: 5 });
/// let end = job.run(&Pipeline::new(None)?, List::from_puzzles(&grids), |listed, _progress| {
///     solutions.extend(listed.iter().flat_map(|it| it.grid.clone()));
///     Ok(ControlFlow::Continue(()))
/// })?;
/// assert!(solutions.len() == 5 && end.cut_short.is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Enumerate {
    /// What to list for each record.
    pub every: Every,
    /// For the searches. The lists do not depend on it.
    pub backend: Backend,
}

/// What [`Enumerate`] lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Every {
    /// The solutions.
    Solution {
        /// The most for one record. The command's default is [`Every::USUAL_LIMIT`].
        limit: u64,
    },
    /// The minimal puzzles within the clues of a puzzle with one solution. A full grid has more than anyone can wait for.
    MinimalPuzzle,
}

impl Every {
    /// So many solutions are 82 MB as text.
    pub const USUAL_LIMIT: u64 = 1_000_000;
}

/// One line of the result of [`Enumerate`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listed {
    /// The line of the record that it answers, from 1.
    pub line: u64,
    /// A record without any grid has its status instead. So has, after its grids, one that is given up.
    pub grid: Result<Puzzle, &'static str>,
}

/// How a run of [`Enumerate`] went.
#[derive(Debug)]
#[non_exhaustive]
pub struct Enumerated {
    /// What was read.
    pub log: InputLog,
    /// How many records have more solutions than the limit, and the file and the line of the first.
    pub cut_short: Option<(u64, String, u64)>,
}

/// How the list for one puzzle ends.
enum End {
    Whole,
    AtLimit,
    Unfinished,
}

/// The list for each puzzle of a batch, and its end.
type Lists = Vec<(Vec<Listed>, End)>;

impl Enumerate {
    /// The job on the fastest back end.
    pub fn new(every: Every) -> Self {
        Self { every, backend: Backend::default() }
    }

    /// Gives `consume` the lines in the order of their records.
    ///
    /// # Errors
    ///
    /// The list cannot be read or holds no puzzle, `consume` fails, or the pipeline is cancelled.
    pub fn run(
        &self,
        pipeline: &Pipeline,
        list: List,
        mut consume: impl FnMut(&[Listed], Progress) -> Flow,
    ) -> Result<Enumerated, Error> {
        let open_list = list.open(BATCH, pipeline.threads())?;
        let mut enumerated = Enumerated { log: InputLog::new(open_list.bytes()), cut_short: None };
        let patience = pipeline.limit_for_a_puzzle().map_or(PATIENCE, |limit| limit.min(PATIENCE));
        let work = |(): &mut (), batch: &Batch, lists: &mut Lists| {
            lists.clear();
            for (slot, puzzle) in batch.puzzles().iter().enumerate() {
                let mut lines = Vec::new();
                let end = Allowance::ForEachSearch(patience).run(|| {
                    self.visit((puzzle, batch.line(slot)), &mut |listed| {
                        lines.push(listed);
                        lines.len() < PIECE
                    })
                });
                let end = end.unwrap_or(End::Unfinished);
                lists.push((lines, end));
            }
            Ok(())
        };
        pipeline.run(
            open_list,
            || (),
            work,
            |batch, lists| self.pass_on(pipeline, (batch, lists), &mut enumerated, &mut consume),
        )?;
        Ok(enumerated)
    }

    /// If some lists were cut short: which, and what would complete them. `place` names a line of a file.
    pub fn shortfall(&self, enumerated: &Enumerated, place: impl Fn(&str, u64) -> String) -> Option<Message> {
        let (Every::Solution { limit }, Some((count, file, line))) = (self.every, &enumerated.cut_short)
        else {
            return None;
        };
        let others =
            if *count > 1 { format!(", as for {}", counted(count - 1, "later grid")) } else { String::new() };
        let cause = format!(
            "{}: the solutions stop at {}{others}; for more, raise ",
            place(file, *line),
            grouped(limit)
        );
        Some(Message::from(cause).option("max_solutions"))
    }

    fn pass_on(
        &self,
        pipeline: &Pipeline,
        (batch, lists): (&Batch, &Lists),
        Enumerated { log, cut_short }: &mut Enumerated,
        consume: &mut dyn FnMut(&[Listed], Progress) -> Flow,
    ) -> Flow {
        let progress = log.progress();
        let mut lines = Vec::new();
        let mut given_up = Vec::new();
        for entry in batch.entries() {
            let (line, slot) = match entry {
                Entry::Puzzle { line, slot } => (line, slot),
                Entry::Malformed(bad) => {
                    lines.push(Listed { line: bad.line, grid: Err(status_of(bad)) });
                    continue;
                }
            };
            let is_cut_short = match &lists[slot] {
                (_, End::Unfinished) => {
                    let mut flow = Ok(ControlFlow::Continue(()));
                    let mut since = Instant::now();
                    let end = pipeline.run_alone_at((&batch.file, line), || {
                        self.visit((&batch.puzzles()[slot], line), &mut |listed| {
                            lines.push(listed);
                            if lines.len() >= PIECE || since.elapsed() >= PATIENCE {
                                since = Instant::now();
                                flow = consume(&std::mem::take(&mut lines), progress);
                            }
                            matches!(flow, Ok(ControlFlow::Continue(())))
                        })
                    });
                    match end {
                        Ok(End::Unfinished) => return flow,
                        Err(error) if error.kind() == ErrorKind::TimedOut => {
                            lines.push(Listed { line, grid: Err(TIMED_OUT) });
                            given_up.push(slot);
                            false
                        }
                        end => matches!(end?, End::AtLimit),
                    }
                }
                (listed, end) => {
                    lines.extend_from_slice(listed);
                    matches!(end, End::AtLimit)
                }
            };
            if is_cut_short {
                cut_short.get_or_insert_with(|| (0, batch.file.to_string(), line)).0 += 1;
            }
        }
        let limit = pipeline.limit_for_a_puzzle().unwrap_or_default();
        consume(&lines, log.note(&batch.timed_out(limit, |slot| given_up.contains(&slot))))
    }

    /// Shows the lines for one puzzle, for as long as the visitor `wants_more`.
    fn visit(
        &self,
        (puzzle, line): (&Puzzle, u64),
        wants_more: &mut dyn FnMut(Listed) -> bool,
    ) -> Result<End, Stopped> {
        let _selected = self.backend.select();
        let position = Position::new(puzzle);
        let mut end = End::Whole;
        let mut shown = 0;
        let mut show = |grid| {
            if matches!(self.every, Every::Solution { limit } if shown == limit) {
                end = End::AtLimit;
            } else if !wants_more(Listed { line, grid }) {
                end = End::Unfinished;
            }
            shown += 1;
            matches!(end, End::Whole)
        };
        // Only this count is quick on a grid that hides a contradiction.
        match (exact::count(&position)?, self.every) {
            (Count::None, _) => _ = show(Err(Status::NoSolution.name())),
            (Count::One(solution), Every::Solution { .. }) => _ = show(Ok(solution.to_puzzle())),
            (Count::Several, Every::Solution { .. }) => {
                exact::visit_solutions(&position, |it| show(Ok(it.to_puzzle())))?
            }
            (Count::One(solution), Every::MinimalPuzzle) => {
                visit_minimals(puzzle, &solution, &mut |it| show(Ok(it)))?
            }
            (Count::Several, Every::MinimalPuzzle) => _ = show(Err(Status::MultipleSolutions.name())),
        }
        Ok(end)
    }
}
