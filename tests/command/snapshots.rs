//! What people see: each report in each format, word for word.
//!
//! `INSTA_UPDATE=always cargo test` accepts a change.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{PUZZLES, Scratch, solution};

/// One thread takes a short list in one batch, which is too little for `compare` to give times.
const MACHINE: &str = "--threads 1 --backend portable";
const FORMATS: &str = "--report p.html --report p.md --report p.csv";
/// A short solve with singles, houses and links.
const CHAINED: &str = ".92.8....3.....71..8.57.....5...2.36.4.6...8.6..9..1.......43......18.2....7.....";
const LINE_STARTS: [&str; 13] = [
    "<meta",
    "<title",
    "<h",
    "<p",
    "<section",
    "<div",
    "<tr",
    "<figure",
    "<figcaption",
    "<svg",
    "<dt",
    "<g",
    "<circle",
];

/// Pencil marks, puzzles with a score and a label, a malformed line and a puzzle with many solutions.
fn rated_list() -> Scratch {
    let marks = |cell| "123456789".replace(|digit| cell != '.' && digit != cell, ".");
    let mut puzzles: Vec<String> = PUZZLES[..10].iter().map(ToString::to_string).collect();
    puzzles[0] = puzzles[0].chars().map(marks).collect();
    puzzles.extend([".".repeat(80), ".".repeat(81)]);
    let row = |(place, puzzle): (usize, &String)| {
        format!("{puzzle},{}.5,{}\n", place % 3, ["soft", "<firm>"][place % 2])
    };
    let rows: String = puzzles.iter().enumerate().map(row).collect();
    Scratch::with(&[("a.csv", &format!("puzzle,score,level\n{rows}"))])
}

/// `text` with `…` for what lies between the first `start` and the next `end`.
fn blanked(text: &str, start: &str, end: &str) -> String {
    let (before, rest) = text.split_once(start).unwrap_or_else(|| panic!("no {start} in {text}"));
    format!("{before}{start}…{}", &rest[rest.find(end).unwrap()..])
}

fn untimed(summary: &str) -> String {
    blanked(summary, " puzzles in ", "\n")
}

/// Without its style sheet, and in lines that make a readable diff.
fn page(scratch: &Scratch) -> String {
    let html = blanked(&scratch.read("p.html"), "<style>", "</style>").replace('\n', "");
    LINE_STARTS.iter().fold(html, |html, tag| html.replace(tag, &format!("\n{tag}")))
}

fn untimed_page(scratch: &Scratch) -> String {
    blanked(&blanked(&page(scratch), " puzzles in ", "</p>"), "Version: </b>", "</p>")
}

/// The Markdown or the CSV, without its time and its version.
fn untimed_file(scratch: &Scratch, name: &str) -> String {
    blanked(&untimed(&scratch.read(name)), "ninefold ", "\n")
}

#[test]
fn classify() {
    let scratch = rated_list();
    let options = "--order singles,pointing,naked-pair,xy-chain --keep score,level --counts --essential";
    let ran = scratch.run(&format!("classify a.csv {options} {MACHINE} {FORMATS}"));
    assert_snapshot!("classify_summary", untimed(&ran.stdout));
    assert_snapshot!("classify_page", untimed_page(&scratch));
    assert_snapshot!("classify_markdown", untimed_file(&scratch, "p.md"));
    assert_snapshot!("classify_csv", untimed_file(&scratch, "p.csv"));
}

#[test]
fn score() {
    let row = |place: usize| {
        let right = solution(&PUZZLES[place]);
        let answer = [right.clone(), right.replace('1', "2"), "none".into(), right][place % 4].clone();
        format!("{},{answer}\n", PUZZLES[place])
    };
    let rows: String = (0..10).map(row).collect();
    let scratch = Scratch::with(&[("a.csv", &format!("puzzle,answer\n{rows}"))]);
    let ran =
        scratch.run(&format!("score a.csv --answer answer --order singles,pointing {MACHINE} {FORMATS}"));
    assert_snapshot!("score_summary", untimed(&ran.stdout));
    assert_snapshot!("score_page", untimed_page(&scratch));
    assert_snapshot!("score_markdown", untimed_file(&scratch, "p.md"));
    assert_snapshot!("score_csv", untimed_file(&scratch, "p.csv"));
}

#[test]
fn merge() {
    let scratch = Scratch::with(&[("shard.json", include_str!("stored/shard-v1.json"))]);
    let ran = scratch.run("merge shard.json --partial --report p.html");
    assert_snapshot!("merge_summary", ran.stdout);
    assert_snapshot!("merge_page", blanked(&page(&scratch), "Version: </b>", "</p>"));
}

#[test]
fn pairs() {
    let scratch = rated_list();
    let orders = "--order few=singles --order more=singles,pointing,xy-chain";
    let ran = scratch.run(&format!("compare a.csv {orders} {MACHINE} {FORMATS}"));
    assert_snapshot!("pairs_summary", untimed(&ran.stdout));
    assert_snapshot!("pairs_page", untimed_page(&scratch));
    assert_snapshot!("pairs_markdown", untimed_file(&scratch, "p.md"));
    assert_snapshot!("pairs_csv", untimed_file(&scratch, "p.csv"));
}

#[test]
fn ablation() {
    let scratch = rated_list();
    let ran = scratch.run(&format!("compare a.csv --order basic --ablate {MACHINE} --report p.html"));
    assert_snapshot!("ablation_summary", untimed(&ran.stdout));
    assert_snapshot!("ablation_page", untimed_page(&scratch));
}

#[test]
fn explain() {
    let scratch = Scratch::with(&[]);
    let ran = scratch.run(&format!("explain {CHAINED} --report p.html"));
    assert_snapshot!("explain_text", ran.stdout);
    assert_snapshot!("explain_page", page(&scratch));
}

#[test]
fn bench_history() {
    let first = include_str!("stored/bench-v1.json");
    let later = |date: &str, field: &str, value| {
        let mut result: serde_json::Value = serde_json::from_str(first).unwrap();
        result["context"]["date"] = json!(date);
        result["cases"][0]["timing"]["puzzles_per_second"] =
            json!({"value": 3e5, "low": 2.9e5, "high": 3.2e5});
        *result.pointer_mut(field).unwrap() = value;
        result.to_string()
    };
    let scratch = Scratch::with(&[
        ("a.json", first),
        ("b.json", &later("2027-01-01T00:00:00Z", "/cases/0/sweeps/pointing", json!(9))),
        ("c.json", &later("2027-02-01T00:00:00Z", "/context/cpu", json!("abacus"))),
    ]);
    let ran = scratch.run(&format!("bench --history c.json a.json b.json {FORMATS}"));
    assert_snapshot!("history_summary", ran.stdout);
    assert_snapshot!("history_markdown", scratch.read("p.md"));
    assert_snapshot!("history_csv", scratch.read("p.csv"));
    assert_snapshot!("history_page", page(&scratch));
}
