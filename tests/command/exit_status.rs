//! Exit statuses, their messages, and what happens to output files.

use crate::support::{Scratch, easy_line, json_lines};

#[test]
fn results_and_empty_standard_input_are_no_errors() {
    let scratch = Scratch::with(&[("a.txt", &format!("{}\n11{}\n", ".".repeat(81), ".".repeat(79)))]);
    for arguments in ["classify a.txt", "solve a.txt", "classify", "classify - --counts", "solve"] {
        let ran = scratch.run(arguments);
        assert_eq!((ran.status, &*ran.stderr), (0, ""), "{arguments}");
    }
}

#[test]
fn malformed_lines_are_named_and_the_rest_is_processed() {
    let text = format!("{}{}\n{}{}", easy_line(), ".".repeat(82), "1.3..\n".repeat(30), easy_line());
    let ran = Scratch::with(&[("a.txt", &text)]).run("classify a.txt --records -");
    assert_eq!(ran.status, 1);
    assert!(ran.stderr.starts_with("warning: a.txt, line 2: the line has 82 cells"), "{}", ran.stderr);
    assert_eq!(ran.stderr.lines().count(), 11);
    assert!(ran.stderr.contains("21 more"));
    assert_eq!(json_lines(&ran.stdout)[32]["status"], "solved");
}

#[test]
fn a_refusal_names_its_cause_and_leaves_files_as_they_were() {
    let files = [("a.csv", &*easy_line()), ("bad.txt", "1.3..\n"), ("empty.txt", ""), ("old.json", "old")];
    let scratch = Scratch::with(&files);
    for (arguments, cause) in [
        ("a.csv missing.txt", "cannot read missing.txt"),
        (".", "is a directory"),
        ("a.csv empty.txt --records new.csv", "empty.txt holds no puzzle"),
        ("bad.txt", "bad.txt holds no puzzle: line 1: the line has 5 cells"),
        ("a.csv --order x-wnig", "x-wing"),
        ("a.csv --backend abacus", "abacus"),
        ("a.csv --threads 0", "--threads"),
        ("a.csv --records r.txt", ".jsonl, .csv, .tsv"),
        ("a.csv --records nowhere/r.csv", "cannot write nowhere/r.csv"),
        ("a.csv --records ./a.csv", "is an input too"),
        ("a.csv --report ./old.json", "two outputs"),
        ("a.csv --report - --records -", "standard output"),
        ("\x1b[2J", "\\u{1b}[2J"),
    ] {
        let ran = scratch.run(&format!("classify {arguments} --report old.json"));
        assert_eq!((ran.status, &*ran.stdout), (2, ""), "{arguments}");
        assert!(ran.stderr.contains(cause), "{arguments}: {}", ran.stderr);
        assert_eq!(scratch.file_names(), files.map(|(name, _)| name));
        assert!(files.iter().all(|(name, text)| scratch.read(name) == *text));
    }
}

#[test]
fn any_bytes_give_records_or_a_refusal() {
    let (scratch, mut rng) = (Scratch::with(&[]), fastrand::Rng::with_seed(3));
    for _ in 0..10 {
        let mut bytes = easy_line().repeat(200).into_bytes();
        for _ in 0..200 {
            let place = rng.usize(100..bytes.len());
            bytes[place] = rng.u8(..);
        }
        let ran = scratch.pipe("classify --records -", &bytes, 4096);
        assert_eq!(ran.status, 1, "{}", ran.stderr);
        assert!(json_lines(&ran.stdout).len() > 150);
    }
}

#[cfg(unix)]
#[test]
fn an_output_is_written_through_a_link_and_keeps_its_permissions() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    let scratch = Scratch::with(&[("a.txt", &easy_line()), ("real.json", "old")]);
    let real = scratch.0.path().join("real.json");
    fs::set_permissions(&real, Permissions::from_mode(0o640)).unwrap();
    symlink(&real, scratch.0.path().join("link.json")).unwrap();
    assert_eq!(scratch.run("classify a.txt --report link.json").status, 0);
    assert_eq!(scratch.json("real.json")["records"], 1);
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}
