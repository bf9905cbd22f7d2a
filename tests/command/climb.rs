//! `generate --method climb`, and `explore` with a budget.

use std::collections::HashSet;
#[cfg(unix)]
use std::io::{BufRead, BufReader};

use ninefold::Puzzle;

#[cfg(unix)]
use crate::support::PUZZLES;
use crate::support::{Scratch, json_lines, solution};

/// Its puzzles seldom have a single at the start.
const SPARSE: &str = "x..x..x...x..x..x...x..x..xx..x..x...x..x......x..x..xx..x..x...x.....x...x..x..x";

fn puzzles(text: &str) -> Vec<Puzzle> {
    text.lines().map(|line| line.parse().unwrap()).collect()
}

fn pattern(puzzle: &Puzzle) -> String {
    puzzle.to_string().replace(|it| it != '.', "x")
}

#[test]
fn rare_requests_climb_by_default_to_unrelated_minimal_puzzles() {
    let scratch = Scratch::with(&[]);
    for conditions in ["--clues 19", "--hardest swordfish", "--where er>=9.1"] {
        let made = scratch.run(&format!("generate --count 3 --seed 1 {conditions} --threads 3")).stdout;
        let passed =
            scratch.pipe(&format!("filter {conditions} --where minimal=true"), made.as_bytes(), 999).stdout;
        assert_eq!(passed, made, "{conditions}");
        let grids = puzzles(&made).into_iter().map(|it| solution(&it).parse::<Puzzle>().unwrap().canonical());
        assert_eq!(HashSet::<_>::from_iter(grids).len(), 3, "{conditions}");
        let first =
            format!("generate --count 1 --seed 1 {conditions} --method climb --threads 1 --backend portable");
        assert_eq!(scratch.run(&first).stdout, made[..82], "{conditions}");
    }
}

#[test]
fn common_requests_stay_a_random_sample_also_beside_a_rare_quota() {
    let scratch = Scratch::with(&[]);
    let made = |flags: &str| scratch.run(&format!("generate --seed 1 {flags}")).stdout;
    assert_eq!(made("--count 2 --hardest x-wing"), made("--count 2 --hardest x-wing --method minimal"));
    let quotas = "--quota clues=19:2 --quota grade=easy:3 --records -";
    let records = made(&format!("{quotas} --threads 1"));
    assert_eq!(made(&format!("{quotas} --threads 3")), records);
    assert_eq!(json_lines(&records).iter().filter(|it| it["clues"] == 19).count(), 2);
    assert_eq!(records.lines().count(), 5);
}

#[test]
fn a_pattern_with_a_hard_opening_is_climbed() {
    let scratch = Scratch::with(&[("p.txt", SPARSE)]);
    let made = scratch.run("generate --count 2 --seed 1 --pattern p.txt --where ed>=7").stdout;
    assert_eq!(Vec::from_iter(puzzles(&made).iter().map(pattern)), [SPARSE; 2]);
    assert_eq!(scratch.pipe("filter --where ed>=7", made.as_bytes(), 999).stdout, made);
}

#[test]
fn a_timeout_advises_a_climb_only_where_that_helps() {
    let scratch = Scratch::with(&[]);
    for (flags, helps) in
        [("--method minimal --clues 18", true), ("--clues 18", false), ("--hardest pointing", false)]
    {
        let ran = scratch.run(&format!("generate --count 999999999 --seed 1 --timeout 1.5 {flags}"));
        let warning = ran.stderr.lines().last().unwrap();
        assert_eq!((ran.status, warning.contains("--method climb")), (1, helps), "{flags}: {warning}");
    }
}

/// The finds of a climb that is interrupted once it shows a value that is good enough.
#[cfg(unix)]
fn climbed_until(scratch: &Scratch, flags: &str, is_enough: impl Fn(f64) -> bool) -> String {
    let mut child = scratch
        .command(&format!("explore list.txt --budget 300 --seed 1 --threads 2 {flags}"))
        .spawn()
        .unwrap();
    let mut shown = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(shown.any(|line| is_enough(line.rsplit_once('=').expect(&line).1.parse().unwrap())), "{flags}");
    std::process::Command::new("kill").args(["-TERM", &child.id().to_string()]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(shown.last().unwrap().contains("interrupted"));
    assert_eq!(output.status.code(), Some(130));
    String::from_utf8(output.stdout).unwrap()
}

#[cfg(unix)]
#[test]
fn an_interrupted_climb_prints_its_best_finds_first() {
    let scratch = Scratch::with(&[("list.txt", &format!("{}\n", PUZZLES[0]))]);
    let finds = climbed_until(&scratch, "--sort clues --limit 20", |clues| clues <= 20.0);
    assert!(puzzles(&finds).len() == 20 && puzzles(&finds)[0].clues() <= 20);
    assert_eq!(scratch.pipe("filter --sort clues", finds.as_bytes(), 999).stdout, finds);
    assert_eq!(scratch.pipe("dedupe --against list.txt", finds.as_bytes(), 999).stdout, finds);
}

#[cfg(unix)]
#[test]
fn the_patterns_game_finds_pearls_from_any_grid_on_the_pattern() {
    let scratch = Scratch::with(&[("list.txt", &SPARSE.replace('x', "1"))]);
    let finds = climbed_until(&scratch, "--same-pattern --sort er:desc --where er=ep", |er| er >= 9.0);
    assert!(puzzles(&finds).iter().all(|puzzle| pattern(puzzle) == SPARSE));
    assert_eq!(scratch.pipe("filter --sort er:desc --where er=ep", finds.as_bytes(), 999).stdout, finds);
    assert!(
        finds.starts_with(
            scratch.pipe("filter --where er>=9", finds.as_bytes(), 999).stdout.get(..81).unwrap()
        )
    );
}

#[test]
fn a_climb_ends_with_its_budget_even_if_nothing_passes() {
    let scratch = Scratch::with(&[("list.txt", &".".repeat(81))]);
    let ran = scratch.run("explore list.txt --sort er:desc --budget 0.2 --seed 1");
    assert_eq!((ran.status, ran.stdout.as_str()), (0, ""));
    assert!(ran.stderr.contains("give a longer --budget"), "{}", ran.stderr);
}

#[cfg(unix)]
#[test]
fn an_easy_diamond_does_not_hold_up_the_climb() {
    let scratch = Scratch::with(&[("list.txt", &format!("{}\n", PUZZLES[0]))]);
    let finds = climbed_until(&scratch, "--sort er:desc --where er=ed", |er| er >= 7.0);
    assert_eq!(scratch.pipe("filter --where er=ed", finds.as_bytes(), 999).stdout, finds);
}

#[cfg(unix)]
#[test]
fn a_climb_gains_clues_where_it_must() {
    let scratch = Scratch::with(&[("list.txt", &format!("{}\n", PUZZLES[0]))]);
    let finds = climbed_until(&scratch, "--sort open --clues 33", |_| true);
    assert!(puzzles(&finds).iter().all(|puzzle| puzzle.clues() == 33));
    let more = PUZZLES[0].clues() + 2;
    let finds =
        climbed_until(&scratch, "--sort clues:desc --where minimal=true", |clues| clues >= more.into());
    assert!(puzzles(&finds)[0].clues() >= more);
}
