//! The shards of an input are, together, one run over it.

use std::fs;
use std::io::Write;

use flate2::write::GzEncoder;
use serde_json::Value;

use crate::support::{PUZZLES, Scratch, easy_line, json_lines, mixed_list};

/// A report without what may differ between one run and the sum of its shards.
fn comparable(mut report: Value) -> String {
    // Nothing tells which of two stripes on one line came first.
    if report["run"]["files"][0]["format"] == "json" {
        report["run"]["examples"].take();
    }
    for key in ["seconds", "threads"] {
        report["run"][key].take();
    }
    report.to_string()
}

fn assert_shards_add_up(scratch: &Scratch, arguments: &str, stdin: &[u8], counts: &[usize]) {
    let classify = |more: &str, piece| {
        let ran = scratch.pipe(&format!("classify {arguments} --counts --records - {more}"), stdin, piece);
        assert!(ran.status < 2, "{arguments} {more}: {}", ran.stderr);
        json_lines(&ran.stdout)
    };
    let whole = classify("--report whole.json", 4096);
    assert!(!whole.is_empty());
    for &count in counts {
        let mut records = Vec::new();
        for index in 1..=count {
            let how = ["--threads 1", "--threads 3 --no-mmap", "--threads 2"][index % 3];
            records
                .extend(classify(&format!("--shard {index}/{count} --report {index}.json {how}"), 7 * index));
        }
        records.sort_by_key(|record| (record["file"].to_string(), record["index"].as_u64()));
        assert!(records == whole, "{arguments} in {count} shards");
        let names: String = (1..=count).rev().map(|index| format!(" {index}.json")).collect();
        let merged = scratch.run(&format!("merge{names} --report merged.json"));
        assert_eq!(merged.status, 0, "{arguments}: {}", merged.stderr);
        assert_eq!(comparable(scratch.json("merged.json")), comparable(scratch.json("whole.json")));
    }
}

fn each(form: impl Fn(usize, String) -> String) -> String {
    PUZZLES.iter().enumerate().map(|(place, puzzle)| form(place, puzzle.to_string())).collect()
}

fn grid(puzzle: &str) -> String {
    (0..9).map(|row| format!("{}\n", &puzzle[9 * row..][..9])).collect()
}

#[test]
fn every_form_is_covered_once() {
    let forms = [
        format!("A title\n{}", mixed_list()),
        each(|place, puzzle| puzzle + ["\r\n", "\r\n", "\r", "\n", "\nsome words\n"][place % 5]),
        "note,puzzle\n".to_owned() + &each(|_, puzzle| format!("\"two\nlines\",{puzzle}\n")),
        each(|place, puzzle| format!("Grid {place}\n{}", grid(&puzzle))),
        each(|_, puzzle| grid(&puzzle)),
        each(|place, puzzle| if place % 7 == 3 { grid(&puzzle) } else { puzzle + "\n" }),
        format!("[{}{{\"puzzle\":\"1.3\"}}]", each(|_, puzzle| format!("{{\"puzzle\":\"{puzzle}\"}},"))),
        each(|_, puzzle| format!("{{\"puzzle\":\"{puzzle}\"}}\r\n")),
        format!("<list>\n{}</list>", each(|_, puzzle| format!("<puzzle>{puzzle}</puzzle>\n"))),
    ];
    for form in forms {
        let scratch = Scratch::with(&[("list", &form)]);
        assert_shards_add_up(&scratch, "list", b"", &[2, 7]);
        assert_shards_add_up(&scratch, "-", form.as_bytes(), &[3]);
    }
}

#[test]
fn several_files_of_any_encoding_are_covered_once() {
    let list = mixed_list();
    let scratch = Scratch::with(&[("a", &list), ("c", &easy_line()), ("f", &format!("\u{feff}{list}"))]);
    let mut gzip = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(list.as_bytes()).unwrap();
    let encoded = [
        ("b", gzip.finish().unwrap()),
        ("d", zstd::encode_all(list.as_bytes(), 1).unwrap()),
        ("e", format!("\u{feff}{list}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
    ];
    encoded.iter().for_each(|(name, bytes)| fs::write(scratch.0.path().join(name), bytes).unwrap());
    assert_shards_add_up(&scratch, "a b c d e f --essential", b"", &[2, 5]);
}

#[test]
fn a_cut_may_fall_on_any_byte() {
    let list = format!("{}\r\n{}", PUZZLES[0], PUZZLES[1]);
    let scratch = Scratch::with(&[("list", &list)]);
    assert_shards_add_up(&scratch, "list --order singles", b"", &[list.len() + 3]);
    // Its 164 bytes end where a stripe does.
    assert_shards_add_up(&scratch, "-", list.as_bytes(), &[2, 3]);
}

#[test]
fn ratings_add_up() {
    let row = |place, puzzle| format!("{puzzle},{}.5,{}\n", place % 11, ["mild", "hot"][place % 2]);
    let scratch = Scratch::with(&[("list", &format!("puzzle,score,label\n{}", each(row)))]);
    assert_shards_add_up(&scratch, "list --keep score,label", b"", &[3]);
    assert_eq!(scratch.json("merged.json")["run"]["ratings"].as_array().unwrap().len(), 2);
}

#[test]
fn only_the_whole_input_must_hold_a_puzzle() {
    let words = "some words\n".repeat(50);
    let scratch = Scratch::with(&[("late", &(words.clone() + &easy_line())), ("none", &words)]);
    for shard in ["1/3", "2/3", "3/3"] {
        assert_eq!(scratch.run(&format!("classify late --shard {shard}")).status, 0);
        let ran = scratch.run(&format!("classify late none --shard {shard}"));
        assert!(ran.status == 2 && ran.stderr.contains("none holds no puzzle"), "{}", ran.stderr);
    }
    for shard in ["0/3", "4/3", "1/0", "3", "a/b"] {
        assert_eq!(scratch.run(&format!("classify late --shard {shard}")).status, 2);
    }
}
