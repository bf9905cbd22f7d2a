//! Moves, replayed on a grid that is kept without the solver's code, and the fields that follow from them.

use std::collections::BTreeMap;

use ninefold::{Classifier, Grade, Ordering, Puzzle, Status};
use serde_json::{Value, json};

use crate::replay::Replay;
use crate::support::{PUZZLES, Scratch, json_lines, solution};

fn list(puzzles: impl Iterator<Item = Puzzle>) -> String {
    puzzles.map(|puzzle| format!("{puzzle}\n")).collect()
}

fn samples() -> impl Iterator<Item = Puzzle> {
    let lines = include_str!("../properties/expert.txt").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| line.split(' ').next().unwrap().parse().unwrap()).chain(PUZZLES[..20].iter().cloned())
}

/// Whether a sweep of these techniques changes the position. Each open cell keeps its candidates as pencil marks.
fn applies(techniques: &[String], replay: &Replay, solved: &str) -> bool {
    let marks = replay.marks();
    let is_open = |cell: usize| marks[9 * cell..][..9] != *".........";
    let puzzle = Puzzle::from_pencil_marks(|cell, digit| match is_open(cell.index()) {
        true => replay.0.contains(&(cell.index(), digit.value())),
        false => solved.as_bytes()[cell.index()] == b'0' + digit.value(),
    });
    let explanation =
        Classifier::new(techniques.join(",").parse().unwrap()).assume_unique(true).explain(&puzzle);
    assert_ne!(explanation.record().status(), Status::NoSolution);
    // The filled cells are placed once more, which is no news.
    let is_news = |step: ninefold::steps::Step| {
        step.places.iter().chain(&step.removes).any(|it| is_open(it.cell.index()))
    };
    explanation.steps().any(is_news)
}

#[test]
fn each_move_is_one_sound_instance_and_the_fields_count_them() {
    let scratch = Scratch::with(&[("a.txt", &list(samples()))]);
    let weights = scratch.run("classify a.txt --scale hodoku --report -").stdout;
    let weights = serde_json::from_str::<Value>(&weights).unwrap()["scale"]["weights"].take();
    let names = Vec::from_iter(weights.as_object().unwrap().keys().map(|name| format!("moves.{name}")));
    let records =
        scratch.run(&format!("classify a.txt --scale hodoku --with moves,{} --records -", names.join(",")));
    let paths = json_lines(&scratch.run("explain a.txt --all --moves --scale hodoku").stdout);
    assert_eq!(paths.len(), samples().count());
    for (path, record) in paths.iter().zip(json_lines(&records.stdout)) {
        let puzzle = path["puzzle"].as_str().unwrap();
        let solved = solution(&puzzle.parse().unwrap());
        let mut replay = Replay::new(puzzle);
        let mut counts = BTreeMap::<&str, u64>::new();
        for (number, step) in (1..).zip(path["steps"].as_array().unwrap()) {
            assert_eq!(step["sweep"], number);
            replay.check_and_apply(step, &solved);
            *counts.entry(step["technique"].as_str().unwrap()).or_default() += 1;
        }
        let cost: u64 = counts.iter().map(|(name, count)| count * weights[name].as_u64().unwrap()).sum();
        let beyond: u64 = counts.iter().filter(|(name, _)| !name.ends_with("-single")).map(|it| it.1).sum();
        assert_eq!(record["cost"], if replay.0.is_empty() { json!(cost) } else { Value::Null }, "{puzzle}");
        assert_eq!((&record["moves"], &path["moves"]), (&json!(beyond), &json!(beyond)), "{puzzle}");
        for name in &names {
            assert_eq!(
                record[name],
                counts.get(&name["moves.".len()..]).copied().unwrap_or(0),
                "{name} of {puzzle}"
            );
        }
    }
}

#[test]
fn a_move_is_of_the_earliest_technique_that_applies() {
    for order in ["singles,pointing,naked-pair,x-wing,xy-wing,trial-1", "pointing,hidden-single,hidden-pair"]
    {
        let techniques =
            Vec::from_iter(order.parse::<Ordering>().unwrap().techniques().iter().map(ToString::to_string));
        let scratch = Scratch::with(&[("a.txt", &list(PUZZLES[..12].iter().cloned()))]);
        for path in json_lines(&scratch.run(&format!("explain a.txt --all --moves --order {order}")).stdout) {
            let puzzle = path["puzzle"].as_str().unwrap();
            let solved = solution(&puzzle.parse().unwrap());
            let mut replay = Replay::new(puzzle);
            for step in path["steps"].as_array().unwrap() {
                let place = techniques.iter().position(|name| step["technique"] == **name).unwrap();
                assert!(place == 0 || !applies(&techniques[..place], &replay, &solved), "{step} in {puzzle}");
                replay.check_and_apply(step, &solved);
            }
            assert!(replay.0.is_empty() || !applies(&techniques, &replay, &solved), "{puzzle} is not stuck");
        }
    }
}

#[test]
fn isomorphs_and_back_ends_agree() {
    let scratch = Scratch::with(&[
        ("a.txt", &list(samples())),
        ("b.txt", &list(samples().zip(1..).map(|(puzzle, seed)| puzzle.random_isomorph(seed)))),
    ]);
    for flags in ["--scale hodoku", "--scale everyday", "--order hidden-single,braid:2,naked-single,x-cycle"]
    {
        let values = |source: &str| {
            let ran = scratch.run(&format!(
                "classify {source} {flags} --with effort,moves,moves.naked-single --records -"
            ));
            let fields = ["effort", "moves", "moves.naked-single", "cost", "level"];
            Vec::from_iter(
                json_lines(&ran.stdout).iter().map(|record| fields.map(|name| record[name].clone())),
            )
        };
        let expected = values("a.txt");
        assert!(
            expected.iter().all(|values| values[0].is_u64() && values[1].is_u64()) && expected.len() > 20
        );
        for source in ["b.txt", "b.txt --backend portable", "a.txt --backend reference"] {
            assert_eq!(values(source), expected, "{flags} on {source}");
        }
    }
}

#[test]
fn filled_has_the_cells_that_the_ordering_places() {
    let scratch = Scratch::with(&[("a.txt", &(list(PUZZLES.iter().cloned()) + &".".repeat(81)))]);
    let mut records =
        json_lines(&scratch.run("classify a.txt --order singles --with filled,solution --records -").stdout);
    assert!(records.pop().unwrap()["filled"].is_null());
    assert!(records.iter().any(|record| record["status"] == "stuck"));
    for record in records {
        let [puzzle, filled, solved] =
            ["puzzle", "filled", "solution"].map(|name| record[name].as_str().unwrap());
        let is_within =
            |part: &str, whole: &str| part.chars().zip(whole.chars()).all(|(a, b)| a == '.' || a == b);
        assert!(is_within(puzzle, filled) && is_within(filled, solved));
        assert_eq!(record["open"], filled.matches('.').count());
    }
}

#[test]
fn effort_grows_with_the_blanks_and_the_grade_whatever_the_ordering() {
    let effort = |puzzle: &Puzzle, order: &str| {
        let record = Classifier::new(order.parse().unwrap()).with("effort".parse().unwrap()).classify(puzzle);
        serde_json::to_value(record).unwrap()["effort"].as_u64()
    };
    let solved = solution(&PUZZLES[0]);
    let with_blanks =
        |count: usize| format!("{}{}", ".".repeat(count), &solved[count..]).parse::<Puzzle>().unwrap();
    assert_eq!(
        [0, 1, 9, 81].map(|count| effort(&with_blanks(count), "human")),
        [Some(0), Some(4), Some(33), None]
    );

    let mut by_grade = BTreeMap::<_, Vec<u64>>::new();
    for puzzle in PUZZLES.iter() {
        let seconds = effort(puzzle, "singles");
        assert_eq!(seconds, effort(puzzle, "expert"));
        let grade = Classifier::new("graded".parse().unwrap()).classify(puzzle).grade();
        by_grade.entry(grade.unwrap_or(Grade::Extreme)).or_default().extend(seconds);
    }
    let means = Vec::from_iter(by_grade.values().map(|all| all.iter().sum::<u64>() / all.len() as u64));
    assert!(means.len() >= 4 && means[..4].is_sorted(), "{means:?}");
}
