//! `ninefold hint`

use ninefold::steps::Hint;
use ninefold::{Classifier, Puzzle, Status};
use serde_json::{Value, json};

use crate::replay::{Replay, changes};
use crate::support::{PUZZLES, Scratch, json_lines, solution};

fn told(arguments: &str) -> Value {
    json_lines(&Scratch::with(&[]).run(&format!("hint --json {arguments}")).stdout).remove(0)
}

#[test]
fn a_player_who_follows_hints_gets_as_far_as_the_record() {
    let classifier = Classifier::default();
    for puzzle in &PUZZLES[..40] {
        let (mut entries, solution) = (puzzle.to_string().into_bytes(), solution(puzzle));
        let mut replay = Replay::new(&puzzle.to_string());
        let last = loop {
            let grids =
                [str::from_utf8(&entries).unwrap(), &replay.marks()].map(|it| it.parse::<Puzzle>().unwrap());
            let step = match classifier.hint(puzzle, Some(&grids[0]), Some(&grids[1])).unwrap() {
                Hint::Step(step) => json!(step),
                last => break last,
            };
            replay.check_and_apply(&step, &solution);
            changes(&step["places"]).into_iter().for_each(|(cell, digit)| entries[cell] = b'0' + digit);
        };
        let is_solved = classifier.classify(puzzle).status() == Status::Solved;
        assert_eq!(last, if is_solved { Hint::Solved } else { Hint::Stuck }, "{puzzle}");
    }
}

#[test]
fn a_weaker_hint_gives_less_away() {
    let [technique, place, whole] = [1, 2, 3].map(|it| told(&format!("{} --strength {it}", PUZZLES[0])));
    assert_eq!(technique["step"], json!({"technique": whole["step"]["technique"]}));
    assert!(place["step"]["pattern"].is_object() && place["step"].get("places").is_none());
    assert_eq!((&whole["kind"], changes(&whole["step"]["places"]).len()), (&json!("step"), 1));
}

#[test]
fn a_mistake_is_named_first() {
    let (puzzle, solution) = (PUZZLES[0].to_string(), solution(&PUZZLES[0]));
    let cell = puzzle.rfind('.').unwrap();
    let right = solution.as_bytes()[cell] - b'0';
    let entries = format!("{}{}{}", &puzzle[..cell], right % 9 + 1, &puzzle[cell + 1..]);
    let marks = Replay([(cell, right % 9 + 1)].into()).marks();
    for given in [format!("--entries {entries}"), format!("--marks {marks}")] {
        let hint = told(&format!("{puzzle} {given}"));
        assert_eq!(hint["kind"], "mistake");
        assert_eq!(hint["cell"], json!({"row": cell / 9 + 1, "column": cell % 9 + 1}));
    }
    assert_eq!(told(&format!("{puzzle} --entries {solution}"))["kind"], "solved");
    for (arguments, message) in
        [(".".repeat(81), "several solutions"), (format!("{puzzle} --marks {puzzle}"), "pencil marks 729")]
    {
        let ran = Scratch::with(&[]).run(&format!("hint {arguments}"));
        assert!(ran.status == 2 && ran.stderr.contains(message), "{}", ran.stderr);
    }
}
