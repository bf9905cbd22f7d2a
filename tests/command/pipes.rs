//! Streams that pause or close, and results that depend on neither threads nor chunks.

use std::io::{BufRead, BufReader, Write};
use std::process::Child;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use ninefold::{Classifier, Ordering, Status};
use serde_json::Value;

use crate::support::{PUZZLES, Scratch, easy_line, mixed_list};

/// Only turns a hang into a failure.
const FOR_EVER: Duration = Duration::from_secs(120);

fn output_lines(child: &mut Child) -> Receiver<String> {
    let (stdout, (sender, lines)) = (child.stdout.take().unwrap(), mpsc::channel());
    thread::spawn(move || BufReader::new(stdout).lines().try_for_each(|line| sender.send(line.unwrap())));
    lines
}

fn ends_quietly(child: Child) {
    let (sender, ended) = mpsc::channel();
    thread::spawn(move || sender.send(child.wait_with_output().unwrap()));
    let output = ended.recv_timeout(FOR_EVER).unwrap();
    assert_eq!((output.status.code(), &*String::from_utf8_lossy(&output.stderr)), (Some(0), ""));
}

#[test]
fn results_depend_on_neither_threads_nor_how_the_bytes_arrive() {
    let text = (mixed_list() + "\r\n").repeat(12) + &mixed_list();
    let scratch = Scratch::with(&[("a.txt", &text)]);
    let results = |input: &str, threads, piece| {
        let arguments =
            format!("classify {input} --threads {threads} --counts --essential --records - --report r.json");
        let records = scratch.pipe(&arguments, text.as_bytes(), piece).stdout.replace("\"a.txt\"", "\"-\"");
        let mut report = scratch.json("r.json");
        report["run"].take();
        (records, report.to_string())
    };
    let expected = results("a.txt", 1, 4096);
    assert_eq!(expected.0.lines().count(), 13 * 67);
    for (input, threads, piece) in
        [("a.txt", 2, 4096), ("a.txt", 7, 4096), ("-", 1, 7), ("-", 3, 83), ("-", 16, 1 << 20)]
    {
        assert!(
            results(input, threads, piece) == expected,
            "{input} on {threads} threads in pieces of {piece}"
        );
    }
}

#[test]
fn a_paused_pipe_gets_its_answers_and_keeps_half_a_line() {
    let (scratch, line) = (Scratch::with(&[]), easy_line());
    for arguments in ["solve", "classify --records -"] {
        let mut child = scratch.command(arguments).spawn().unwrap();
        let (mut stdin, lines) = (child.stdin.take().unwrap(), output_lines(&mut child));
        for piece in [format!("{line}{}", &line[..30]), line[30..].to_owned()] {
            stdin.write_all(piece.as_bytes()).unwrap();
            assert!(lines.recv_timeout(FOR_EVER).unwrap().contains(&line[1..81]));
        }
        drop(stdin);
        ends_quietly(child);
        assert_eq!(lines.iter().count(), 0);
    }
}

#[test]
fn one_hard_puzzle_among_very_many_easy_ones_does_not_stall_the_output() {
    const EASY: usize = 150_000;
    let human = Classifier::new(Ordering::default()).classify_all(&PUZZLES);
    let hard = &PUZZLES[human.iter().position(|record| record.status() == Status::Stuck).unwrap()];
    let scratch = Scratch::with(&[]);
    let mut child = scratch.command("classify --order human,trial --records - --threads 2").spawn().unwrap();
    let (mut stdin, lines) = (child.stdin.take().unwrap(), output_lines(&mut child));
    stdin.write_all(format!("{hard}\n{}", easy_line().repeat(EASY)).as_bytes()).unwrap();
    // The input stays open, so nothing here can be the work of a final flush.
    let first: Value = serde_json::from_str(&lines.recv_timeout(FOR_EVER).unwrap()).unwrap();
    assert_eq!(first["grade"], "extreme");
    for line in 2..=EASY + 1 {
        assert!(lines.recv_timeout(FOR_EVER).unwrap().contains(&format!("\"line\":{line},")));
    }
    drop(stdin);
    ends_quietly(child);
}

#[test]
fn a_closed_pipe_ends_the_run_even_if_input_goes_on() {
    let scratch = Scratch::with(&[]);
    for arguments in [
        "solve",
        "classify --records -",
        "generate --count 1000000000000 --seed 1 --threads 1",
        "generate --count 1000000000000 --seed 1 --records -",
    ] {
        let mut child = scratch.command(arguments).spawn().unwrap();
        drop(child.stdout.take());
        let mut stdin = child.stdin.take().unwrap();
        // Keeps writing, because a process that another test is starting may briefly hold the pipe open.
        thread::spawn(move || {
            while stdin.write_all(easy_line().as_bytes()).is_ok() {
                thread::sleep(Duration::from_millis(50));
            }
        });
        ends_quietly(child);
    }
}

#[test]
fn requested_files_are_completed_after_the_pipe_closes() {
    let scratch = Scratch::with(&[("a.txt", &easy_line().repeat(5000))]);
    let mut child =
        scratch.command("classify a.txt --records - --report r.json --threads 2").spawn().unwrap();
    drop(child.stdout.take());
    ends_quietly(child);
    assert_eq!(scratch.json("r.json")["status"]["solved"], 5000);
}
