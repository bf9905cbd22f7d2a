//! A puzzle whose search does not end holds up nothing before it, is named, and can be given up.

use std::io::{BufRead, BufReader};

use crate::support::{PUZZLES, Scratch, json_lines, solution};

/// Counting the solutions of the empty grid up to a billion takes many minutes.
const ENDLESS: &str = "--with solutions --max-solutions 1000000000";

fn line(place: usize) -> String {
    format!("{}\n", PUZZLES[place])
}

/// Forty puzzles with ids and a damaged row. The rows at `slow` hold the empty grid.
fn table(slow: &[usize]) -> String {
    let cells = |place| if slow.contains(&place) { ".".repeat(81) + "\n" } else { line(place) };
    let rows =
        (0..40).map(|place| format!("n{place},{}", if place == 9 { "1.3..\n".into() } else { cells(place) }));
    "Title\nid,puzzle\n".to_owned() + &rows.collect::<String>()
}

#[test]
fn past_the_limit_a_puzzle_is_timed_out_and_all_others_keep_their_records() {
    let slow = [0, 10, 11, 39];
    let scratch = Scratch::with(&[("slow.csv", &table(&slow)), ("quick.csv", &table(&[]))]);
    let quick =
        scratch.run(&format!("classify quick.csv {ENDLESS} --keep id --records - --report quick.json"));
    assert!(scratch.json("quick.json")["status"].get("timed-out").is_none());
    for threads in [1, 3] {
        let ran = scratch.run(&format!(
            "classify slow.csv {ENDLESS} --keep id --records - --report r.json --time-limit 0.05 --threads {threads}"
        ));
        assert!(
            ran.status == 1 && ran.stderr.contains("slow.csv, line 13: the puzzle was not solved"),
            "{}",
            ran.stderr
        );
        let records = json_lines(&ran.stdout.replace("slow.csv", "quick.csv"));
        assert_eq!(records.len(), 40);
        for (place, (record, expected)) in records.iter().zip(json_lines(&quick.stdout)).enumerate() {
            if !slow.contains(&place) {
                assert_eq!(*record, expected);
                continue;
            }
            assert_eq!((&record["status"], &record["clues"]), (&"timed-out".into(), &0.into()));
            assert!(record["solutions"].is_null() && record["used"].is_null());
            assert!(["line", "index", "kept"].iter().all(|&field| record[field] == expected[field]));
        }
        let report = scratch.json("r.json");
        let counts = [&report["records"], &report["status"]["timed-out"], &report["status"]["malformed"]];
        assert_eq!((counts, &report["run"]["skipped"]), ([&40.into(), &4.into(), &1.into()], &1.into()));
        assert_eq!(report["histograms"]["solutions"]["1"], 35);
    }
    assert_eq!(scratch.run("merge r.json quick.json --report sum.json --report sum.html").status, 0);
    assert_eq!(scratch.json("sum.json")["status"]["timed-out"], 4);
    assert!(scratch.read("sum.html").contains("4 timed-out puzzles"));
}

#[test]
fn filter_passes_on_the_rest_as_it_came() {
    let scratch = Scratch::with(&[("slow.csv", &table(&[5]))]);
    let ran = scratch
        .run("filter slow.csv --where solutions<999999999 --max-solutions 1000000000 --time-limit 0.05");
    let is_passed = |row: &&str| !["Title", "n5,", "n9,"].iter().any(|start| row.starts_with(start));
    assert_eq!((ran.status, ran.stdout), (1, table(&[5]).split_inclusive('\n').filter(is_passed).collect()));
}

#[test]
fn without_a_limit_the_records_before_it_come_out_and_it_is_named() {
    let scratch = Scratch::with(&[("slow.csv", &table(&[7]))]);
    let mut child =
        scratch.command(&format!("classify slow.csv {ENDLESS} --records - --threads 1")).spawn().unwrap();
    let records = BufReader::new(child.stdout.as_mut().unwrap()).lines().take(7).count();
    let note = BufReader::new(child.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(records == 7 && note.contains("slow.csv, line 10") && note.contains("--time-limit"), "{note}");
}

#[test]
fn a_run_that_has_enough_does_not_wait_for_it() {
    let scratch = Scratch::with(&[("slow.csv", &table(&[2]))]);
    let ran = scratch
        .run("filter slow.csv --where solutions<999999999 --max-solutions 1000000000 --limit 2 --threads 1");
    assert_eq!((ran.status, ran.stdout.lines().count()), (0, 3));
}

#[test]
fn every_command_that_solves_takes_the_limit() {
    let scratch = Scratch::with(&[("a.txt", &line(0))]);
    for command in [
        "solve",
        "explain",
        "compare --order human --order basic",
        "dedupe --by solution",
        "print --output a.pdf",
    ] {
        assert_eq!(scratch.run(&format!("{command} a.txt --time-limit 60")).status, 0, "{command}");
    }
    assert_eq!(scratch.run("solve a.txt --time-limit 60").stdout, solution(&PUZZLES[0]) + "\n");
    assert_eq!(scratch.run(&format!("hint {} --time-limit 60", PUZZLES[0])).status, 0);
    assert_eq!(scratch.run("solve a.txt --time-limit 0").status, 2);
}

#[test]
fn the_limit_holds_while_deep_trials_run() {
    let hard =
        include_str!("../../datasets/bench/hard-v1.txt").lines().find(|it| !it.starts_with('#')).unwrap();
    // Without singles before them, trials run at once.
    for command in ["hint", "explain", "explain --short"] {
        let ran = Scratch::with(&[])
            .run(&format!("{command} {} --order trial-3 --time-limit 0.000001", &hard[..81]));
        assert!(ran.status == 1 && ran.stderr.contains("time limit"), "{command}: {}", ran.stderr);
    }
}
