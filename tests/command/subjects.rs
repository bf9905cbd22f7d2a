//! `bench` as a check on an outside solver's answers.

use std::process::Command;

use crate::support::{Ran, Scratch, json_lines};

const LIST: &str = include_str!("../../datasets/minimal.txt");

fn check(scratch: &Scratch, arguments: &str, subject: &str) -> Ran {
    let subject = subject.replace("ninefold", env!("CARGO_BIN_EXE_ninefold"));
    scratch.run_with(&format!("bench {arguments} --no-times"), &["--subject", &subject])
}

#[test]
fn the_built_in_suite_catches_each_seeded_bug_and_passes_a_right_solver() {
    let scratch = Scratch::with(&[("solver.py", include_str!("solver.py"))]);
    // The solver starts hundreds of times, and `python3` may be a slow wrapper.
    let path =
        Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output().unwrap().stdout;
    let solver = format!("'{}' -S solver.py", String::from_utf8(path).unwrap().trim());
    let right = check(&scratch, "", &format!("{solver} none"));
    assert!(right.status == 0 && right.stdout.contains("puzzles, and none failed"), "{}", right.stdout);
    assert!(right.stdout.contains("counts of solutions were checked"));
    assert_eq!(check(&scratch, "--seed 2", "ninefold solve {}").status, 0);

    for (bug, list, kind) in [
        ("gives-up", "hard", "missing-answer"),
        ("short-stack", "sparse", "crash"),
        ("needs-a-blank", "full", "wrong-count"),
        ("unchecked-boxes", "clashing", "wrong-answer"),
        ("stale-answer", "mixed", "wrong-answer"),
        ("stops-at-one", "multiple-solutions", "wrong-count"),
    ] {
        assert_eq!(check(&scratch, "--report r.json", &format!("{solver} {bug}")).status, 1, "{bug}");
        let report = scratch.json("r.json");
        let case = report["cases"].as_array().unwrap().iter().find(|it| it["list"]["name"] == list).unwrap();
        assert!(case["checked"]["failed"][kind].as_u64() > Some(0), "{bug}: {case}");
    }
}

#[test]
fn every_failure_is_listed_with_its_output_and_the_first_are_shrunk() {
    let puzzles = Vec::from_iter(LIST.lines().take(400));
    let scratch = Scratch::with(&[("a.txt", &puzzles.join("\n"))]);
    let solutions = scratch.run("solve a.txt").stdout;
    let spoiling = "sh -c '! grep -q ^7 {} && ninefold solve {} | sed -e s/^12/1/ -e /^98/d -e s/^45/54/'";
    let ran = check(&scratch, "a.txt --failures f.jsonl", spoiling);

    let kind = |(puzzle, solution): (&&str, &str)| match &solution[..2] {
        _ if puzzle.starts_with('7') => Some("crash"),
        "12" | "45" => Some("wrong-answer"),
        "98" => Some("missing-answer"),
        _ => None,
    };
    let kinds = puzzles.iter().zip(solutions.lines()).map(kind);
    let expected = Vec::from_iter((1..).zip(kinds).filter_map(|(line, kind)| Some((line, kind?))));
    let failures = json_lines(&scratch.read("f.jsonl"));
    assert_eq!(
        Vec::from_iter(
            failures.iter().map(|it| (it["line"].as_u64().unwrap(), it["failure"].as_str().unwrap()))
        ),
        expected
    );
    assert!(expected.iter().any(|it| it.1 == "crash"));
    assert!(ran.status == 1 && ran.stdout.contains(&format!("400 puzzles, and {} failed", expected.len())));

    let damaged = failures.iter().find(|it| it["expected"].as_str().unwrap().starts_with("12")).unwrap();
    assert_eq!(damaged["actual"].as_str().unwrap().len(), 80);
    // These bugs need no blank at all.
    for (number, failure) in failures.iter().enumerate() {
        assert_eq!(failure["simplest"].as_str(), failure["expected"].as_str().filter(|_| number < 3));
    }

    check(&scratch, "a.txt --failures f.txt", spoiling);
    let again = check(&scratch, "f.txt", spoiling).stdout;
    assert!(again.contains(&format!("{0} puzzles, and {0} failed", expected.len())), "{again}");
}

#[test]
fn a_crash_that_needs_earlier_puzzles_is_a_failure_too() {
    let scratch = Scratch::with(&[("a.txt", &Vec::from_iter(LIST.lines().take(30)).join("\n"))]);
    let ran = check(&scratch, "a.txt", "sh -c 'test $(wc -l < {}) -lt 10 && ninefold solve {}'");
    let words = Vec::from_iter(ran.stdout.split_whitespace()).join(" ");
    assert!(
        ran.status == 1
            && words.contains("on a.txt, line 10, given as")
            && words.contains("only after the 9 puzzles before it"),
        "{words}"
    );
}

#[test]
fn a_list_is_one_run_if_there_is_time() {
    let scratch = Scratch::with(&[("a.txt", &Vec::from_iter(LIST.lines().take(300)).join("\n"))]);
    let ran = check(&scratch, "a.txt", "sh -c 'ninefold solve {} | sed 101,300s/1/2/'");
    let words = Vec::from_iter(ran.stdout.split_whitespace()).join(" ");
    for part in ["300 puzzles, and 200 failed", "a.txt, line 101,", "On its own, that puzzle passes"] {
        assert!(words.contains(part), "{words}");
    }
}

#[test]
fn numbers_that_are_no_counts_can_be_passed_over() {
    let scratch = Scratch::with(&[]);
    // Its 1 only says that there is a solution.
    let flagging = "sh -c 'ninefold solve {} | sed -e s/^/1:/ -e s/:multiple.*//'";
    let ran = check(&scratch, "", flagging);
    assert!(ran.status == 1 && ran.stdout.contains("--no-counts"), "{}", ran.stdout);
    assert_eq!(check(&scratch, "--no-counts", flagging).status, 0);
}
