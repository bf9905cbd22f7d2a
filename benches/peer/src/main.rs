//! `sudoku-peer JOB FILE` runs one job of the `sudoku` crate on each line of FILE, and prints how often it
//! succeeded. `generate` makes a new puzzle for each line.

use std::error::Error;
use std::fs::File;
use std::hint::black_box;
use std::io::{BufRead, BufReader};

use sudoku::Sudoku;
use sudoku::strategy::{Strategy, StrategySolver};

const USAGE: &str = "usage: sudoku-peer unique|strategy|canon|generate FILE";

const STRATEGIES: &[Strategy] = {
    use Strategy::*;
    &[
        NakedSingles,
        HiddenSingles,
        LockedCandidates,
        NakedPairs,
        HiddenPairs,
        NakedTriples,
        HiddenTriples,
        NakedQuads,
        HiddenQuads,
        XWing,
        Swordfish,
        Jellyfish,
        XyWing,
        XyzWing,
    ]
};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [job, path] = &arguments[..] else { return Err(USAGE.into()) };
    let job: fn(Sudoku) -> bool = match job.as_str() {
        "unique" => |puzzle| puzzle.is_uniquely_solvable(),
        "strategy" => |puzzle| StrategySolver::from_sudoku(puzzle).solve(STRATEGIES).is_ok(),
        "canon" => |puzzle| black_box(puzzle.canonicalized()).is_some(),
        "generate" => |_| black_box(Sudoku::generate()).n_clues() > 0,
        _ => return Err(USAGE.into()),
    };
    let (mut reader, mut line) = (BufReader::with_capacity(1 << 16, File::open(path)?), String::new());
    let (mut puzzles, mut successes) = (0u64, 0u64);
    while reader.read_line(&mut line)? > 0 {
        puzzles += 1;
        let puzzle = Sudoku::from_str_line(line.trim_end());
        successes += u64::from(job(puzzle.map_err(|error| format!("{path}: line {puzzles}: {error}"))?));
        line.clear();
    }
    println!("{successes} of {puzzles}");
    Ok(())
}
