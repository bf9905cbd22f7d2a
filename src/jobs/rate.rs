//! Answers every record of a list with a line that holds its ratings.

use std::io::Write;
use std::str::FromStr;
use std::time::{Duration, Instant};

use super::answer::write_lines;
use super::input_log::InputLog;
use super::pipeline::{Flow, Pipeline, Progress};
use crate::error::{Error, ErrorKind};
use crate::input::{Batch, List};
use crate::solver::allowance::Allowance;
use crate::solver::analysis::rating::Rating;
use crate::solver::analysis::{Analysis, Setup};
use crate::solver::explainer::{Explainer, Ratings, Tenths, UNSOLVED};
use crate::solver::{Backend, Counter, Puzzle, Settings, Solutions, Status};

/// The job of `ninefold rate`.
pub(crate) struct Rate {
    pub format: LineFormat,
    /// For finding solutions.
    pub backend: Backend,
}

/// Text with the codes of Sudoku Explainer's `serate`.
#[derive(Clone, Debug)]
pub(crate) struct LineFormat(Vec<Piece>);

#[derive(Clone, Debug, PartialEq)]
enum Piece {
    Text(String),
    Puzzle,
    Er,
    Ep,
    Ed,
    Number,
    Seconds,
}

impl FromStr for LineFormat {
    type Err = Error;

    fn from_str(mut text: &str) -> Result<Self, Error> {
        let refuse = |cause: String| Err(ErrorKind::Request.because(cause));
        if text.contains(['\n', '\r']) {
            return refuse("each record gets one line, so the format cannot hold a line break".into());
        }
        let mut pieces = Vec::new();
        while let Some((plain, coded)) = text.split_once('%') {
            let mut rest = coded.chars();
            let piece = match rest.next() {
                Some('g') => Piece::Puzzle,
                Some('r') => Piece::Er,
                Some('p') => Piece::Ep,
                Some('d') => Piece::Ed,
                Some('n') => Piece::Number,
                Some('e') => Piece::Seconds,
                Some('%') => Piece::Text("%".into()),
                other => {
                    let code = String::from_iter(other);
                    return refuse(format!("%{code} is no code; the codes are %g %r %p %d %n %e and %%"));
                }
            };
            pieces.extend([Piece::Text(plain.into()), piece]);
            text = rest.as_str();
        }
        pieces.push(Piece::Text(text.into()));
        Ok(Self(pieces))
    }
}

impl LineFormat {
    /// Only what is shown is worked out. A time alone is that of the whole rating.
    fn limits(&self) -> Ratings {
        let limit = |piece| if self.0.contains(&piece) { UNSOLVED } else { 0 };
        let limits = Ratings { er: limit(Piece::Er), ep: limit(Piece::Ep), ed: limit(Piece::Ed) };
        if limits == Ratings::default() { Ratings::ALL } else { limits }
    }

    fn write(&self, puzzle: &Puzzle, number: u64, (ratings, time): (Ratings, Duration), text: &mut Vec<u8>) {
        let write_rating = |tenths: Tenths, text: &mut Vec<u8>| {
            text.extend(itoa::Buffer::new().format(tenths / 10).bytes().chain([b'.', b'0' + tenths % 10]));
        };
        for piece in &self.0 {
            match piece {
                Piece::Text(plain) => text.extend(plain.as_bytes()),
                Piece::Puzzle => puzzle.write_to(text),
                Piece::Er => write_rating(ratings.er, text),
                Piece::Ep => write_rating(ratings.ep, text),
                Piece::Ed => write_rating(ratings.ed, text),
                Piece::Number => text.extend(itoa::Buffer::new().format(number).as_bytes()),
                Piece::Seconds => {
                    write!(text, "{:.6}", time.as_secs_f64()).expect("writing to memory cannot fail")
                }
            }
        }
    }
}

impl Rate {
    /// Gives `consume` the lines of each batch.
    pub(crate) fn run(
        &self,
        pipeline: &Pipeline,
        list: List,
        consume: impl FnMut(&[u8], Progress) -> Flow,
    ) -> Result<InputLog, Error> {
        let cost = Rating::cost(Setup { settings: &Settings::default(), limit: u32::MAX });
        let limits = self.format.limits();
        let work = |(counter, explainer): &mut (Counter, Explainer), batch: &Batch, text: &mut Vec<u8>| {
            let solutions = counter.solve(batch.puzzles());
            write_lines(batch, text, |slot, number, text| {
                let puzzle = &batch.puzzles()[slot];
                let status = match &solutions[slot] {
                    _ if Allowance::is_spent() => return,
                    Solutions::One(solution) => {
                        let start = Instant::now();
                        let ratings = explainer.rate(puzzle, solution, limits);
                        return self.format.write(puzzle, number, (ratings, start.elapsed()), text);
                    }
                    Solutions::None => Status::NoSolution,
                    Solutions::Several => Status::MultipleSolutions,
                };
                puzzle.write_to(text);
                text.push(b' ');
                text.extend(status.name().as_bytes());
            });
        };
        let new_worker = || (Counter::new(self.backend), Explainer::default());
        pipeline.stream((list, cost.batch_limit()), new_worker, work, consume)
    }
}
