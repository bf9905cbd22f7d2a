//! About how many seconds a practised player needs. `docs/ratings.md` explains the model, and
//! `scripts/fit_effort.py` fits its constants.

mod runs;

use std::sync::LazyLock;

use super::allowance::Stopped;
use super::catalogue::Technique;
use super::engine::reference;
use super::grid::{Bands, Cell, Digit, Position, Puzzle};
use super::simd::native::natively;
use super::technique::{Findings, View};

/// To write a digit.
const SECONDS_PER_BLANK: f64 = 3.66;
/// Divided by the visibility of all singles on offer, this is the time to find one.
const SECONDS_PER_SEARCH: f64 = 1090.0;
const SECONDS_PER_POINT: f64 = 0.353;

/// What a player tries when no single is left, each with its points on HoDoKu's scale.
const POINTS: &[(&str, u32)] = &[
    ("pointing", 50),
    ("claiming", 50),
    ("naked-pair", 60),
    ("hidden-pair", 70),
    ("naked-triple", 80),
    ("hidden-triple", 100),
    ("unique-rectangle-1", 100),
    ("turbot-fish", 120),
    ("x-wing", 140),
    ("swordfish", 150),
    ("w-wing", 150),
    ("xy-wing", 160),
    ("xyz-wing", 180),
    ("xy-chain", 260),
    ("aic", 280),
    ("forcing-chain", 500),
    ("trial-1", 700),
];
const POINTS_OF_A_GUESS: u32 = 10_000;

static TECHNIQUES: LazyLock<Vec<(Technique, u32)>> = LazyLock::new(|| {
    POINTS.iter().map(|&(name, points)| (name.parse().expect("the table names techniques"), points)).collect()
});

/// Some choices go by the order of the cells, so callers give the canonical form.
pub(super) fn seconds(puzzle: &Puzzle, solution: &Puzzle) -> Result<u32, Stopped> {
    let [start, solved] = [puzzle, solution].map(|grid| natively!(|| Bands::start(grid)));
    let digit_of = |cell| solution.given(cell).unwrap_or_default();
    let mut position = start;
    // Among pencil marks, a lone one is a given.
    if puzzle.cells().is_none() {
        Cell::all()
            .filter(|&cell| puzzle.given(cell).is_some())
            .for_each(|cell| position.place(cell, digit_of(cell)));
    }
    let mut seconds = SECONDS_PER_BLANK * position.open.len() as f64;
    loop {
        let stalled = natively!(|| {
            let mut bands = Bands::unswept(&position);
            bands.settle();
            bands.position()
        });
        let filled = position.open - stalled.open;
        seconds += SECONDS_PER_SEARCH * runs::searches(&position, solution, filled);
        if stalled.open.is_empty() {
            return Ok(seconds.round() as u32);
        }
        position = stalled;
        let view = View::knowing(&stalled, Some(&start), Some(&solved));
        let points = match first_sweep(&view)? {
            Some((findings, points)) => {
                findings.apply_to(&mut position);
                points
            }
            None => {
                guess(&mut position, digit_of);
                POINTS_OF_A_GUESS
            }
        };
        seconds += SECONDS_PER_POINT * f64::from(points);
    }
}

fn first_sweep(view: &View) -> Result<Option<(Findings, u32)>, Stopped> {
    let mut findings = Findings::new();
    for (technique, points) in &*TECHNIQUES {
        reference::sweep(technique, view, &mut findings)?;
        if !findings.is_empty() {
            return Ok(Some((findings, *points)));
        }
    }
    Ok(None)
}

/// Fills the first cell with the fewest candidates.
fn guess(position: &mut Position, digit_of: impl Fn(Cell) -> Digit) {
    if let Some(cell) = position.open.into_iter().min_by_key(|&cell| position.digits(cell).len()) {
        position.place(cell, digit_of(cell));
    }
}
