//! Outputs appear whole or not at all, and never at the cost of an input.
#![cfg(unix)]

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::symlink;
use std::process::Command;

use crate::support::{Scratch, easy_line};

#[test]
fn an_input_is_not_written_under_any_name() {
    let scratch = Scratch::with(&[("a.txt", &easy_line())]);
    let path = |name| scratch.0.path().join(name);
    fs::hard_link(path("a.txt"), path("hard.csv")).unwrap();
    symlink("a.txt", path("soft.csv")).unwrap();
    let appended = || File::options().append(true).open(path("a.txt")).unwrap();
    let outcomes = [
        scratch.command("classify a.txt --records hard.csv").output(),
        scratch.command("classify a.txt --records soft.csv").output(),
        scratch.command("classify --records hard.csv").stdin(File::open(path("a.txt")).unwrap()).output(),
        scratch.command("classify a.txt").stdout(appended()).output(),
        scratch.command("solve a.txt").stdout(appended()).output(),
    ];
    for outcome in outcomes.map(Result::unwrap) {
        assert_eq!(outcome.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&outcome.stderr).contains("is an input too"));
    }
    assert_eq!(scratch.read("a.txt"), easy_line());
}

#[test]
fn a_link_to_a_file_yet_to_be_made_is_followed() {
    let scratch = Scratch::with(&[("a.txt", &easy_line())]);
    symlink("real.json", scratch.0.path().join("link.json")).unwrap();
    assert_eq!(scratch.run("classify a.txt --report link.json").status, 0);
    assert_eq!(scratch.json("real.json")["records"], 1);
}

#[test]
fn a_killed_run_leaves_only_the_earlier_report() {
    let scratch = Scratch::with(&[("r.json", "earlier")]);
    let mut child = scratch.command("classify --records - --report r.json").spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(easy_line().as_bytes()).unwrap();
    assert!(BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap() > 0);
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(scratch.file_names(), ["r.json"]);
    assert_eq!(scratch.read("r.json"), "earlier");
}

#[test]
fn a_failed_write_replaces_no_file() {
    let scratch = Scratch::with(&[("a.txt", &easy_line()), ("r.csv", "earlier"), ("r.json", "earlier")]);
    // A size limit stands in for a full disk: the records fit, and the report does not.
    let script = r#"trap '' XFSZ; ulimit -f 1; exec "$0" classify a.txt --records r.csv --report r.json"#;
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_ninefold")]).current_dir(&scratch.0);
    let outcome = shell.output().unwrap();
    assert_eq!(outcome.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&outcome.stderr).contains("cannot write r.json"));
    assert_eq!(scratch.file_names(), ["a.txt", "r.csv", "r.json"]);
    assert_eq!([scratch.read("r.csv"), scratch.read("r.json")], ["earlier"; 2]);
}

#[test]
fn usage_errors_pass_on_no_escape_codes() {
    for arguments in
        ["\x1b[2J", "classify --order \x1b[2J", "classify --report \x1b]0;x\x07", "solve --\u{9b}"]
    {
        let outcome = Scratch::with(&[]).command(arguments).env("CLICOLOR_FORCE", "1").output().unwrap();
        let message = String::from_utf8(outcome.stderr).unwrap();
        assert_eq!(outcome.status.code(), Some(2));
        assert!(message.starts_with("error: "), "{message:?}");
        assert!(!message.contains(|it: char| it.is_control() && it != '\n'), "{message:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_device_needs_no_extension() {
    let scratch = Scratch::with(&[("a.txt", &crate::support::easy_line())]);
    assert_eq!(scratch.run("classify a.txt --records /dev/null").status, 0);
    assert!(scratch.run("classify a.txt --records /dev/stderr").stderr.starts_with("{\"file\":"));
    assert_eq!(scratch.run("classify a.txt --records plain").status, 2);
}

#[cfg(unix)]
#[test]
fn a_mapped_list_that_is_cut_short_ends_the_run_with_its_cause() {
    use std::io::Read;

    let scratch = Scratch::with(&[("a.txt", &crate::support::easy_line().repeat(200_000))]);
    let mut child = scratch.command("solve a.txt --threads 1").spawn().unwrap();
    // The run now waits for its reader, with most of the list still ahead.
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    std::fs::File::create(scratch.0.path().join("a.txt")).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(2));
    assert!(String::from_utf8(ended.stderr).unwrap().contains("cut short"));
}
