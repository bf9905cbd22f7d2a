//! The commands of the guides to the main jobs, on shorter lists and budgets.

use crate::support::{Scratch, example_rule, json_lines};

fn followed(guide: &str) -> Scratch {
    let start = |list: &str| String::from_iter(list.split_inclusive('\n').take(400));
    let scratch = Scratch::with(&[
        ("minimal.txt", &start(include_str!("../../datasets/minimal.txt"))),
        ("pointing.py", &example_rule()),
    ]);
    let guide = guide
        .replace("datasets/", "")
        .replace("python/examples/", "")
        .replace("--count 10000", "--count 400");
    let guide = guide.replace("--budget 5", "--budget 1").replace("--baseline-", "--budget 0.5 --baseline-");
    scratch.follow(&guide);
    scratch
}

#[test]
fn grading_a_collection() {
    let scratch = followed(include_str!("../../docs/guides/grading.md"));
    assert!(scratch.read("both.html").contains("A and B differ in"));
    assert!(scratch.read("charts/1.svg").starts_with("<svg"));
}

#[test]
fn comparing_orderings() {
    let scratch = followed(include_str!("../../docs/guides/comparing.md"));
    assert!(
        scratch.json("mine.json")["run"]["search"]["least_cost"]["ordering"].to_string().contains("mine")
    );
}

#[test]
fn gating_a_solver() {
    let scratch = followed(include_str!("../../docs/guides/gating.md"));
    assert!(json_lines(&scratch.read("failures.jsonl"))[0]["simplest"].is_string());
}

#[test]
fn exploring_and_climbing() {
    let scratch = followed(&include_str!("../../docs/explore.md").replace("--budget 10", "--budget 0.5"));
    assert!(scratch.read("x-wings.txt").len() >= 82 && scratch.read("first.txt").len() == 82);
}
