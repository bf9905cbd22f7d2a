//! `calibrate` on archives whose labels come from a scale that it is not shown.

use ninefold::{Puzzle, Scale};
use serde_json::Value;

use crate::support::{Scratch, json_lines};

const HIDDEN: &str = r#"order = "graded"
level = [
    { name = "Mon", where = ["grade=easy", "effort<=500"] },
    { name = "Tue \"2\"", where = ["grade=easy"] },
    { name = "Wed", where = ["grade<=hard"] },
    { name = "Thu" },
]"#;

fn list(seeds: std::ops::Range<u64>) -> String {
    seeds.map(|seed| format!("{}\n", Puzzle::random_minimal(seed))).collect()
}

fn levels(scratch: &Scratch, scale: &str) -> Vec<Value> {
    let records = json_lines(&scratch.run(&format!("classify new.txt --scale {scale} --records -")).stdout);
    records.iter().map(|record| record["level"].clone()).collect()
}

#[test]
fn it_learns_a_short_scale_that_holds_on_new_puzzles() {
    let scratch =
        Scratch::with(&[("old.txt", &list(0..300)), ("new.txt", &list(300..500)), ("hidden.toml", HIDDEN)]);
    scratch.run("classify old.txt --scale hidden.toml --records old.csv");
    let calibrate = |threads| {
        let mut command =
            scratch.command(&format!("calibrate old.csv --label level --threads {threads} --output s.toml"));
        let output = command.args(["--levels", "Mon,Tue \"2\",Wed,Thu"]).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        (String::from_utf8(output.stdout).unwrap(), scratch.read("s.toml"))
    };
    let (summary, text) = calibrate(1);
    assert!(summary.contains("Accuracy on unseen rows: 300 of 300 rows"), "{summary}");
    assert_eq!(text.matches("[[level]]").count(), 4, "{text}");
    let right =
        levels(&scratch, "s.toml").into_iter().zip(levels(&scratch, "hidden.toml")).filter(|(a, b)| a == b);
    assert!(right.count() >= 195, "{text}");
    assert_eq!(calibrate(2), (summary, text));
}

#[test]
fn labels_by_chance_get_no_better_than_chance_though_each_puzzle_comes_twice() {
    let mut rng = fastrand::Rng::with_seed(1);
    let rows = (0..100).map(Puzzle::random_minimal).map(|puzzle| {
        let label = rng.u8(1..=2);
        format!("{puzzle},{label}\n{},{label}.0\n", puzzle.random_isomorph(1))
    });
    let scratch = Scratch::with(&[("a.csv", &format!("puzzle,stars\n{}", String::from_iter(rows)))]);
    let ran = scratch.run("calibrate a.csv --label stars --levels 1,2 --order human --output s.toml");
    let right: u32 =
        ran.stdout.split("unseen rows: ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
    assert!((70..=130).contains(&right), "{}", ran.stdout);
}

#[test]
fn rows_that_are_left_out_are_told() {
    let row = |seed| {
        let puzzle = Puzzle::random_minimal(seed);
        format!("{puzzle},{}\n", if puzzle.clues() > 24 { " EASY" } else { "hard" })
    };
    let odd = format!("{0},evil\n{0},\n{1},hard\n", Puzzle::random_minimal(99), ".".repeat(81));
    let scratch =
        Scratch::with(&[("a.csv", &format!("puzzle,level\n{odd}{}", String::from_iter((0..40).map(row))))]);
    let ran = scratch.run("calibrate a.csv --label level --levels Easy,Hard --output -");
    assert!(
        ran.status == 1 && ran.stdout.contains("name = \"Easy\"\nwhere = [\"clues>24\"]"),
        "{}",
        ran.stdout
    );
    for told in
        ["\"evil\", first in a.csv, line 2", "without a label, first in a.csv, line 3", "one solution"]
    {
        assert!(ran.stderr.contains(told), "{}", ran.stderr);
    }
    let ran = scratch.run("calibrate a.csv --label level --levels Easy,Tough --output s.toml");
    assert!(
        ran.status == 2
            && ran.stderr.contains("no row has the level Tough")
            && ran.stderr.contains("\"hard\"")
    );
    assert_eq!(scratch.file_names(), ["a.csv"]);
    let ran = scratch.run("calibrate a.csv --label level --levels Easy,evil,Hard --output s.toml");
    assert!(ran.stdout.contains("given to no puzzle: evil"), "{}", ran.stdout);
    assert_eq!(Scale::open(scratch.0.path().join("s.toml")).unwrap().levels(), ["Easy", "evil", "Hard"]);
}
