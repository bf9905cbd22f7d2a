//! The lines that `rate` prints.

use std::io::Write;
use std::str::FromStr;

use super::rated::Rated;
use crate::error::{Error, ErrorKind};
use crate::solver::explainer::{Ratings, Tenths, UNSOLVED};

/// A line with the codes of Sudoku Explainer's `serate`: `%g` for the puzzle, `%r`, `%p` and `%d` for ER, EP and ED,
/// `%n` for the record's number, `%e` for the seconds taken, and `%%` for `%`. The default is `%g ED=%r/%p/%d`.
#[derive(Clone, Debug)]
pub struct LineFormat(Vec<Piece>);

impl Default for LineFormat {
    fn default() -> Self {
        "%g ED=%r/%p/%d".parse().expect("these are all codes")
    }
}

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
    /// Only the ratings that it shows need to be worked out. If it shows none, `%e` is the time for all three.
    pub(super) fn limits(&self) -> Ratings {
        let limit = |piece| if self.0.contains(&piece) { UNSOLVED } else { 0 };
        let limits = Ratings { er: limit(Piece::Er), ep: limit(Piece::Ep), ed: limit(Piece::Ed) };
        if limits == Ratings::default() { Ratings::ALL } else { limits }
    }

    /// Appends the line for a record, with its line end. After a [failure](Rated::failure), that is the puzzle, if
    /// there is one, and the status.
    pub fn write(&self, rated: &Rated, text: &mut Vec<u8>) {
        match (&rated.puzzle, rated.ratings) {
            (Some(puzzle), Ok(ratings)) => {
                for piece in &self.0 {
                    match piece {
                        Piece::Text(plain) => text.extend(plain.as_bytes()),
                        Piece::Puzzle => puzzle.write_to(text),
                        Piece::Er => write_rating(ratings.er, text),
                        Piece::Ep => write_rating(ratings.ep, text),
                        Piece::Ed => write_rating(ratings.ed, text),
                        Piece::Number => text.extend(itoa::Buffer::new().format(rated.number).as_bytes()),
                        Piece::Seconds => write!(text, "{:.6}", rated.time.as_secs_f64())
                            .expect("writing to memory cannot fail"),
                    }
                }
            }
            (puzzle, _) => {
                if let Some(puzzle) = puzzle {
                    puzzle.write_to(text);
                    text.push(b' ');
                }
                text.extend(rated.failure().unwrap_or_default().as_bytes());
            }
        }
        text.push(b'\n');
    }
}

fn write_rating(tenths: Tenths, text: &mut Vec<u8>) {
    text.extend(itoa::Buffer::new().format(tenths / 10).bytes().chain([b'.', b'0' + tenths % 10]));
}
