//! Puzzles and orderings to test on.

use std::sync::LazyLock;

use fastrand::Rng;
use ninefold::{Backend, Classifier, Ordering, Puzzle, Solutions};

pub static MINIMAL: LazyLock<Vec<Puzzle>> = LazyLock::new(|| (0..300).map(Puzzle::random_minimal).collect());

/// Every status, as givens and as pencil marks, in random order.
pub static MIXED: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
    let rng = &mut Rng::with_seed(1);
    let mut puzzles = MINIMAL[..120].to_vec();
    for puzzle in &MINIMAL[120..145] {
        let changed = with_random_cell(puzzle, rng);
        puzzles.extend([with_fewer_clues(puzzle, rng), marks(puzzle, rng), marks(&changed, rng), changed]);
    }
    let extremes = [".".repeat(81), "1".repeat(81), ".".repeat(729), "123456789".repeat(81)];
    puzzles.extend(extremes.map(|text| text.parse().unwrap()));
    puzzles.push(solution(&MINIMAL[0]));
    rng.shuffle(&mut puzzles);
    puzzles
});

/// Every technique but the trials.
pub fn techniques() -> Vec<String> {
    let all: Ordering = "human,classic,basic-dual,x-chain:10,xy-chain:3".parse().unwrap();
    all.techniques().iter().map(ToString::to_string).collect()
}

/// The presets, and a few random selections of techniques in random order.
pub fn orderings() -> Vec<String> {
    let rng = &mut Rng::with_seed(2);
    let shuffled = [3, 6, 12, 24].map(|length| {
        let mut names = techniques();
        rng.shuffle(&mut names);
        names[..length].join(",")
    });
    let presets = ["singles", "basic", "basic-dual", "classic", "human", "singles,trial-1", "expert"];
    presets.map(String::from).into_iter().chain(shuffled).collect()
}

pub fn classifier(ordering: &str) -> Classifier {
    Classifier::new(ordering.parse().unwrap()).counts(true)
}

pub fn reference() -> Backend {
    "reference".parse().unwrap()
}

pub fn solution(puzzle: &Puzzle) -> Puzzle {
    let Solutions::One(grid) = ninefold::solve(puzzle) else { panic!("{puzzle} has not one solution") };
    grid
}

fn edited(puzzle: &Puzzle, edit: impl FnOnce(&mut [u8])) -> Puzzle {
    let mut text = puzzle.to_string().into_bytes();
    edit(&mut text);
    String::from_utf8(text).unwrap().parse().unwrap()
}

fn with_random_cell(puzzle: &Puzzle, rng: &mut Rng) -> Puzzle {
    edited(puzzle, |cells| cells[rng.usize(..81)] = rng.u8(b'1'..=b'9'))
}

fn with_fewer_clues(puzzle: &Puzzle, rng: &mut Rng) -> Puzzle {
    edited(puzzle, |cells| (0..6).for_each(|_| cells[rng.usize(..81)] = b'.'))
}

/// The puzzle as pencil marks, a few of which are dropped at random.
fn marks(puzzle: &Puzzle, rng: &mut Rng) -> Puzzle {
    let mut text = String::new();
    for given in puzzle.to_string().chars() {
        let mut is_kept = |digit| digit == given || given == '.' && rng.u8(..100) > 0;
        text.extend(('1'..='9').map(|digit| if is_kept(digit) { digit } else { '.' }));
    }
    text.parse().unwrap()
}
