//! The worked figures of a book.

use crate::classifier::Classifier;
use crate::error::ErrorKind;
use crate::input::parse_if_puzzle;
use crate::language::Language;
use crate::schema::Drill;
use crate::solver::{Puzzle, Technique};

/// For each technique, a puzzle that shows it well. `scripts/make_figures.py` chooses them.
const EXAMPLES: &str = include_str!("../../../datasets/examples.txt");

/// The position that a `figure` block asks for: a technique by either of its names, and perhaps a puzzle after it.
pub(super) fn worked(request: &str, classifier: &Classifier, language: &Language) -> Result<Drill, String> {
    let request = request.trim();
    let (first_line, rest) = request.split_once('\n').unwrap_or((request, ""));
    let is_named = |it: &Technique| language.technique(it).to_lowercase() == first_line.trim().to_lowercase();
    let (technique, own) = match Technique::all().find(is_named) {
        Some(technique) => (technique, rest),
        None => {
            let (name, own) = request.split_once(char::is_whitespace).unwrap_or((request, ""));
            (
                Technique::parse_with(name, classifier.ordering().techniques())
                    .map_err(|cause| format!("a figure starts with a technique: {cause}"))?,
                own,
            )
        }
    };
    let name = technique.to_string();
    let (puzzle, classifier) = if own.is_empty() && technique.is_rule() {
        return Err(format!("there is no built-in example of {name}: put a puzzle after its name"));
    } else if own.is_empty() {
        example(&technique)
    } else {
        let puzzle = parse_if_puzzle(own).ok_or("after its technique, a figure can have only a puzzle")?;
        (puzzle.map_err(|cause| format!("the figure's puzzle cannot be read: {cause}"))?, classifier.clone())
    };
    let drills = classifier.drills(&puzzle, &[technique]).map_err(|error| match error.kind() {
        ErrorKind::Rule => error.message().to_string(),
        _ => format!("the ordering has no {name}"),
    })?;
    let fault = || {
        format!(
            "this puzzle has no position where {name} is the next step; ninefold drills finds those that do"
        )
    };
    drills.into_iter().next().ok_or_else(fault)
}

/// A line has a puzzle, a technique, and an ordering if the usual one will not do.
fn example(technique: &Technique) -> (Puzzle, Classifier) {
    let mut lines = EXAMPLES.lines().map(|line| Vec::from_iter(line.split(' ')));
    let line =
        lines.find(|line| line.get(1) == Some(&technique.meaning().0)).expect("each technique has one");
    let ordering = line.get(2).map(|ordering| ordering.parse().expect("the orderings are sound"));
    (
        line[0].parse().expect("the puzzles are sound"),
        ordering.map_or_else(Classifier::default, Classifier::new),
    )
}

#[test]
fn every_technique_has_a_worked_figure() {
    for technique in Technique::all() {
        assert_eq!(
            worked(technique.name(), &Classifier::default(), &Language::default()).unwrap().step.technique,
            technique
        );
    }
}
