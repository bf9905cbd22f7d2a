//! An explanation as text: the steps, the verdict and the grid.

mod grid;
pub(super) mod rated;

use crate::input::spoken_name;
use crate::schema::{Explanation, Pace, Provenance, Record, Value, notation, sentence};
use crate::solver::{Puzzle, Status, Technique};
use crate::text::{counted, grouped, hanging, printable};

pub(crate) fn explanation_text(explanation: &Explanation) -> String {
    let Explanation { puzzle, record, sweeps, end, .. } = explanation;
    let mut text = explanation.origin.as_ref().map_or(String::new(), |it| printable(&origin(it)) + "\n");
    text += &format!("{puzzle}\n\n");
    let width = sweeps.iter().map(|sweep| sweep.technique.name().len()).max().unwrap_or(0);
    for sweep in sweeps {
        let mut label = format!("{:>3}  {:width$}  ", sweep.number, sweep.technique.name());
        if explanation.pace != Pace::Sweeps {
            let technique = &sweep.technique;
            let step = &sweep.steps[0];
            text += &format!("{label}{}\n", notation::step(technique, &sweep.before, step));
            text += &hanging(&" ".repeat(7), &sentence(technique, step));
            continue;
        }
        if sweep.is_singles() {
            text += &hanging(&label, &notation::singles(&sweep.steps));
            continue;
        }
        for step in &sweep.steps {
            text += &format!("{label}{}\n", notation::step(&sweep.technique, &sweep.before, step));
            label.replace_range(..3, "   ");
        }
    }
    if !sweeps.is_empty() {
        text.push('\n');
    }
    text += &hanging("", &verdict(explanation));
    if let Some(used) = record.used().filter(|used| !used.is_empty() && explanation.pace == Pace::Sweeps) {
        text += &hanging("Used: ", &used.into_iter().map(Technique::name).collect::<Vec<_>>().join(", "));
    }
    text.push('\n');
    if record.status().has_run() {
        text + &grid::draw(|cell| end.digits(cell))
    } else {
        text + &grid::draw(|cell| puzzle.named(cell))
    }
}

pub(super) fn origin(origin: &Provenance) -> String {
    format!("{}, line {}", spoken_name(&origin.file), origin.line)
}

/// The record in a sentence or two.
pub(super) fn verdict(Explanation { puzzle, record, sweeps, end, pace, .. }: &Explanation) -> String {
    let length = match (pace, record.get("moves")) {
        (Pace::Moves, Some(Value::Integer(beyond))) => {
            format!("{}, {beyond} of them beyond singles", counted(sweeps.len() as u64, "move"))
        }
        (Pace::Sweeps, _) => counted(sweeps.len() as u64, "sweep"),
        _ => counted(sweeps.len() as u64, "step"),
    };
    let outcome = match record.grade().zip(record.hardest()) {
        _ if !record.status().has_run() => return unsolvable(puzzle, record.status()),
        _ if !end.open.is_empty() => format!(
            "Stuck after {length}, with {} and {}. The puzzle has one solution, but no technique of the \
             ordering {}.",
            counted(end.open.len() as u64, "open cell"),
            counted(end.candidates() as u64, "candidate"),
            if *pace == Pace::Steps { "fills another cell" } else { "applies" },
        ),
        Some((grade, hardest)) => format!("Solved in {length}. Grade: {grade}. Hardest: {hardest}."),
        None if sweeps.is_empty() => "Solved: the grid is full already.".into(),
        None => format!("Solved in {length}."),
    };
    outcome + &on_the_scale(record)
}

fn on_the_scale(record: &Record) -> String {
    let mut text = String::new();
    if let Some(Value::Integer(cost)) = record.get("cost") {
        text += &format!(" Cost: {}.", grouped(cost));
    }
    let Some(level) = record.get("level") else { return text };
    let number = |(name, value)| match (name, value) {
        ("cost" | "moves", _) => None,
        (_, Value::Integer(number)) => Some(format!("{name}={number}")),
        (_, Value::Decimal(number)) => Some(format!("{name}={number:.1}")),
        _ => None,
    };
    let clues = format!("clues={}", record.clues());
    let numbers = Vec::from_iter([clues].into_iter().chain(record.analysed().filter_map(number)));
    let level = if let Value::Name(name) = level { name } else { "none" };
    text + &format!(" Level: {level}, with {}.", numbers.join(", "))
}

/// For a puzzle without exactly one solution.
fn unsolvable(puzzle: &Puzzle, status: Status) -> String {
    match (status, puzzle.clash()) {
        (Status::MultipleSolutions, _) => {
            "The puzzle has several solutions, so no technique can solve it.".into()
        }
        (_, Some(clash)) => format!("The puzzle has no solution, because {clash}."),
        (_, None) => "The puzzle has no solution: every way to fill the grid breaks a rule.".into(),
    }
}
