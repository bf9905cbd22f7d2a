//! Judges the grids and the counts that a solver printed.

use super::matching::{Matcher, completes, echoes};
use super::printed::{Count, Printed};
use crate::bench::stored::FailureKind;
use crate::classifier::Classifier;
use crate::schema::{Field, Value};
use crate::solver::{Puzzle, Solutions};
use crate::text::counted;

/// A right count this high shows that a solver does not stop at two, even if it may overshoot.
const TELLING_COUNT: u64 = 5;
/// A higher count is only checked to be above this.
const HIGHEST_COUNT: u64 = 100_000;

/// What a solver prints for each puzzle.
#[derive(Clone, Copy)]
pub(crate) struct Habits {
    pub prints_grids: bool,
    pub prints_counts: bool,
    /// It has been seen to count this far.
    counts_to: u64,
}

impl Habits {
    pub(super) const ONLY_GRIDS: Self = Self { prints_grids: true, prints_counts: false, counts_to: 2 };

    /// From its output for so many puzzles with one solution. Numbers are counts if most of them are 1.
    pub(super) fn of(printed: &[Printed], puzzles: usize, may_count: bool) -> Self {
        let ones = printed.iter().filter(|it| it.count == Some(Count::Number(1))).count();
        let prints_counts = may_count && 2 * ones > puzzles;
        let prints_grids = !prints_counts || printed.iter().any(|it| it.grid().is_some());
        Self { prints_grids, prints_counts, ..Self::ONLY_GRIDS }
    }
}

/// What is wrong with the answer to one puzzle.
pub(super) struct Mistake {
    pub place: usize,
    pub kind: FailureKind,
    /// It has `{}` in place of the puzzle.
    pub words: String,
    pub expected: String,
    pub output: String,
}

/// The mistakes in what was `printed` for some puzzles, at most one for each.
pub(super) fn mistakes(
    puzzles: &[Puzzle],
    solutions: &[Solutions],
    printed: &[Printed],
    habits: &mut Habits,
) -> Vec<Mistake> {
    let answers = Matcher { puzzles, solutions, printed }.answers();
    let counts = counts(printed, &answers, habits.prints_counts);
    let truths = true_counts(puzzles, solutions, &counts);
    let exact =
        counts.iter().zip(&truths).filter(|&(count, &truth)| *count == Some(truth)).map(|(_, &truth)| truth);
    habits.counts_to = exact.filter(|&count| count >= TELLING_COUNT).fold(habits.counts_to, u64::max);

    let mistake = |place: usize| {
        let own = Vec::from_iter(answers[place].iter().map(|&at| &printed[at]));
        let truth = truths[place];
        let output = || Vec::from_iter(own.iter().map(|it| it.text.as_str()).take(9)).join(" / ");
        let in_grids =
            habits.prints_grids.then(|| grid_mistake(&puzzles[place], &solutions[place], &own)).flatten();
        let (kind, words) = in_grids.or_else(|| match counts[place] {
            Some(count) if (truth.min(habits.counts_to)..=truth).contains(&count.min(HIGHEST_COUNT)) => None,
            Some(count) => {
                let has = if truth > count.max(1) { "more".into() } else { truth.to_string() };
                Some((
                    FailureKind::WrongCount,
                    format!("it found {} of {{}}, which has {has}", counted(count, "solution")),
                ))
            }
            None if habits.prints_grids => None,
            None => Some((FailureKind::MissingAnswer, "no count was printed in its turn for {}".into())),
        })?;
        let output = counts[place].filter(|_| own.is_empty()).map_or_else(output, |count| count.to_string());
        Some(Mistake { place, kind, words, expected: expected(&solutions[place]), output })
    };
    (0..puzzles.len()).filter_map(mistake).collect()
}

pub(super) fn expected(solutions: &Solutions) -> String {
    solutions.only().map_or_else(|status| status.name().into(), ToString::to_string)
}

/// A puzzle with several solutions may get any of them, or none.
fn grid_mistake(puzzle: &Puzzle, solutions: &Solutions, own: &[&Printed]) -> Option<(FailureKind, String)> {
    let wrong = |words| Some((FailureKind::WrongAnswer, words));
    let grids = Vec::from_iter(own.iter().filter_map(|it| it.grid()));
    let only = solutions.only().ok();
    if let Some(grid) = grids.iter().find(|&grid| Some(grid) != only && !completes(grid, puzzle)) {
        return wrong(match solutions {
            Solutions::None => format!("{grid} was printed for {{}}, which has no solution"),
            _ => format!("{grid} does not solve {{}}"),
        });
    }
    // A full grid may have been echoed.
    if only.is_some() && grids.len() > 1 + usize::from(puzzle.clues() == 81) {
        return wrong(format!("{} was printed more than once for {{}}", grids[0]));
    }
    if !grids.is_empty() {
        return None;
    }
    // Where no solution is due, a grid with blanks claims nothing.
    let is_damaged =
        |it: &&&Printed| if only.is_some() { !echoes(it, puzzle) } else { !it.cells.contains(&b'.') };
    if let Some(Printed { cells, .. }) = own.iter().filter(|it| !it.cells.is_empty()).find(is_damaged) {
        let blanks = cells.iter().filter(|&&cell| cell == b'.').count();
        let flaw = match (cells.len(), blanks) {
            (81, 0) => "a symbol that is no digit".into(),
            (81, _) => counted(blanks as u64, "blank"),
            (length, _) => format!("{length} cells, not 81"),
        };
        return wrong(format!("{} was printed for {{}}, and has {flaw}", String::from_utf8_lossy(cells)));
    }
    only.map(|_| (FailureKind::MissingAnswer, "no solution was printed in its turn for {}".into()))
}

/// The count that was printed for each puzzle. If there are as many as puzzles, but for a total before or after them, they
/// are taken in order. Else each must stand with its puzzle's other output.
fn counts(printed: &[Printed], answers: &[Vec<usize>], are_printed: bool) -> Vec<Option<u64>> {
    let count_of = |it: &Printed| it.count.filter(|&count| are_printed || count == Count::Denial);
    let all = Vec::from_iter(printed.iter().filter_map(count_of).map(Count::solutions));
    let in_order = match all.len().checked_sub(answers.len()) {
        Some(0) => Some(&all[..]),
        Some(1) if all[0] == answers.len() as u64 => Some(&all[1..]),
        Some(1) => Some(&all[..answers.len()]),
        _ => None,
    };
    if let Some(all) = in_order.filter(|_| are_printed) {
        return all.iter().copied().map(Some).collect();
    }
    let own = |places: &Vec<usize>| match places[..] {
        [only] => count_of(&printed[only]).map(Count::solutions),
        _ => places
            .iter()
            .filter(|&&at| !printed[at].cells.is_empty())
            .find_map(|&at| count_of(&printed[at]))
            .map(Count::solutions),
    };
    answers.iter().map(own).collect()
}

/// The solutions of each puzzle, counted to just above all that were printed.
fn true_counts(puzzles: &[Puzzle], solutions: &[Solutions], printed: &[Option<u64>]) -> Vec<u64> {
    let limit =
        printed.iter().flatten().fold(2, |most, count| count.saturating_add(1).max(most)).min(HIGHEST_COUNT);
    let field = Field::named("solutions");
    let singles = Classifier::new("singles".parse().expect("presets are valid")).assume_unique(true);
    let counter = singles.with(field.clone()).limit(field, limit as u32).expect("the limit is in range");
    let count = |((puzzle, solutions), printed): ((&Puzzle, &Solutions), &Option<u64>)| match solutions {
        Solutions::None => 0,
        Solutions::One(_) => 1,
        Solutions::Several if printed.is_none() => 2,
        Solutions::Several => match counter.classify(puzzle).get("solutions") {
            Some(Value::Integer(count)) => count,
            _ => 2,
        },
    };
    puzzles.iter().zip(solutions).zip(printed).map(count).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::measure::printed::read;
    use crate::classifier::solve_all;
    use FailureKind::{MissingAnswer, WrongAnswer, WrongCount};

    /// The puzzles have one solution, several, none, one and one. In `output`, a letter stands for the solution of the
    /// puzzle at that place in the alphabet.
    fn judged(output: &str, prints_counts: bool) -> Vec<(usize, FailureKind)> {
        let mut puzzles = Vec::from_iter((0..5).map(Puzzle::random_minimal));
        let grids = Vec::from_iter(solve_all(&puzzles).iter().map(expected));
        puzzles[1] = format!("{}{}", &grids[1][..27], ".".repeat(54)).parse().unwrap();
        puzzles[2] = format!("11{}", ".".repeat(79)).parse().unwrap();
        let spelled = |word: &str| match word.as_bytes() {
            [letter @ b'A'..=b'E', ..] => grids[usize::from(letter - b'A')].clone() + &word[1..],
            b"short-D" => grids[3][1..].into(),
            _ => word.into(),
        };
        let text = Vec::from_iter(output.split(' ').map(spelled)).join("\n");
        let mut habits = Habits { prints_counts, ..Habits::ONLY_GRIDS };
        let found = mistakes(&puzzles, &solve_all(&puzzles), &read(text.as_bytes(), 5).unwrap(), &mut habits);
        found.iter().map(|it| (it.place, it.kind)).collect()
    }

    #[test]
    fn each_mistake_goes_to_its_own_puzzle() {
        for right in ["A B D E", "A D E", "title A B B none D E done", "A several no-solution D E"] {
            assert_eq!(judged(right, false), [], "{right}");
        }
        assert_eq!(judged("A B E", false), [(3, MissingAnswer)]);
        assert_eq!(judged("D", false), [(0, MissingAnswer), (4, MissingAnswer)]);
        assert_eq!(judged("C B D E", false), [(0, WrongAnswer)]);
        assert_eq!(judged("E B D E", false), [(0, WrongAnswer)]);
        assert_eq!(judged("A B C D E", false), [(2, WrongAnswer)]);
        assert_eq!(judged("A short-D E", false), [(3, WrongAnswer)]);
        assert_eq!(judged("A B D D", false), [(4, WrongAnswer)]);
        assert_eq!(judged("A B D E E", false), [(4, WrongAnswer)]);
        assert_eq!(judged("A no-solution no-solution D E", false), [(1, WrongCount)]);
    }

    #[test]
    fn a_count_may_stop_early_but_not_before_two() {
        for right in ["A:1 B:2 0 D:1 E:1", "5 1 A 1000 B 0 1 D 1 E", "A:1 B:2 D:1 E:1"] {
            assert_eq!(judged(right, true), [], "{right}");
        }
        assert_eq!(judged("A:1 B:1 1 D:2 E:1", true), [(1, WrongCount), (2, WrongCount), (3, WrongCount)]);
        assert_eq!(judged("A:7 B:1 0 D:2 E:1", false), []);
    }
}
