use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use ninefold::{Puzzle, Solutions};
use serde_json::{Value, json};

use crate::support::{PUZZLES, Scratch, json_lines, mixed_list, solution};

fn puzzle(number: usize) -> String {
    PUZZLES[number].to_string()
}

/// The puzzle transposed, with each digit raised by `shift`.
fn twin(number: usize, shift: u8) -> String {
    let cells = puzzle(number).into_bytes();
    let renamed = |cell: u8| if cell == b'.' { '.' } else { char::from(b'1' + (cell - b'1' + shift) % 9) };
    (0..81).map(|cell| renamed(cells[cell % 9 * 9 + cell / 9])).collect()
}

fn lines(lines: &[String]) -> String {
    lines.iter().map(|line| line.clone() + "\n").collect()
}

#[test]
fn the_first_of_each_class_passes_as_it_came_with_any_threads() {
    let row =
        |number: usize| format!("{number},{}", twin(number / 100, (number % 9) as u8).replace('.', "0"));
    let table = |rows: Vec<String>| format!("id,quiz\n{}", lines(&rows));
    let scratch = Scratch::with(&[("a.csv", &table((0..6000).map(row).collect()))]);
    for threads in [1, 4] {
        let ran = scratch.run(&format!("dedupe a.csv a.csv --threads {threads}"));
        assert_eq!(ran.stdout, table((0..6000).step_by(100).map(row).collect()));
        assert_eq!((ran.status, &*ran.stderr), (0, "read 12,000 puzzles, kept 60, dropped 11,940 repeats\n"));
    }
}

#[test]
fn overlap_is_counted_for_each_list_and_matches_name_the_first() {
    let input = [twin(0, 1), twin(1, 2), puzzle(2), twin(2, 3), twin(0, 4)];
    let scratch = Scratch::with(&[
        ("in.txt", &format!("# note\n{}", lines(&input))),
        ("a.txt", &lines(&[puzzle(9), puzzle(0), puzzle(0)])),
    ]);
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(json!([puzzle(1), puzzle(0)]).to_string().as_bytes()).unwrap();
    let ran = scratch.pipe(
        "dedupe in.txt --against a.txt --against - --matches m.jsonl",
        &gzip.finish().unwrap(),
        99,
    );
    assert_eq!(ran.stdout, lines(&[puzzle(2)]));
    assert_eq!(
        ran.stderr,
        "read 5 puzzles, kept 1, dropped 1 repeat and 3 found in --against\n\
         overlap with a.txt (3 puzzles): 2\noverlap with standard input (2 puzzles): 3\n"
    );
    let found = |index: usize, reason: &str, file: &str, line: u64| {
        let canon = input[index - 1].parse::<Puzzle>().unwrap().canonical().to_string();
        json!({"file": "in.txt", "line": index + 1, "index": index, "puzzle": input[index - 1],
               "reason": reason, "match_file": file, "match_line": line, "canon": canon})
    };
    let expected = [
        found(1, "against", "a.txt", 2),
        found(2, "against", "-", 1),
        found(4, "repeat", "in.txt", 4),
        found(5, "against", "a.txt", 2),
    ];
    assert_eq!(json_lines(&scratch.read("m.jsonl")), expected);

    let ran = scratch.run("dedupe in.txt --against a.txt --keep-repeats --matches m.csv");
    assert_eq!(ran.stdout, lines(&input[1..4]));
    let start = "file,line,index,puzzle,reason,match_file,match_line,canon\nin.txt,2,1,";
    assert!(scratch.read("m.csv").starts_with(&format!("{start}{},against,a.txt,2,", input[0])));
}

#[test]
fn solutions_and_pencil_marks_are_compared() {
    let marks = |text: String| -> String {
        text.chars().map(|cell| "123456789".replace(|digit| cell != '.' && digit != cell, ".")).collect()
    };
    let empty = ".".repeat(81);
    let list = [twin(0, 1), empty.clone(), empty, solution(&PUZZLES[0]), marks(puzzle(0)), marks(twin(0, 2))];
    let scratch = Scratch::with(&[("a.txt", &lines(&list))]);
    assert_eq!(scratch.run("dedupe a.txt").stdout, lines(&[&list[..2], &list[3..5]].concat()));
    let ran = scratch.run("dedupe a.txt --by solution");
    assert_eq!(ran.stdout, lines(&list[..3]));
    assert!(ran.stderr.contains("kept 2 puzzles without exactly one solution"));
}

#[test]
fn a_column_applies_to_the_lists_that_have_it() {
    let (first, second) = (puzzle(0), puzzle(1));
    let rows = |puzzle: &str| format!("a,b\n{},{puzzle}\n", PUZZLES[5]);
    let grid: Vec<_> = (0..9).map(|row| first[9 * row..][..9].to_owned()).collect();
    let scratch = Scratch::with(&[
        ("in.csv", &format!("{}{first},{second}\n", rows(&first))),
        ("same.csv", &rows(&first)),
        ("other.csv", &format!("id,quiz\n1,{first}\n")),
        ("plain.txt", &first),
        ("grid.txt", &lines(&grid)),
        ("same.json", &json!([{"a": second, "b": first, "c": second}]).to_string()),
        ("other.json", &json!([{"grid": first}]).to_string()),
    ]);
    for list in [
        "same.csv",
        "other.csv",
        "plain.txt",
        "grid.txt",
        "same.json",
        "other.json",
        "in.csv --against-column a",
    ] {
        let ran = scratch.run(&format!("dedupe in.csv --column b --against {list}"));
        assert_eq!(ran.stdout, format!("a,b\n{first},{second}\n"), "{list}: {}", ran.stderr);
    }
}

#[test]
fn faults_are_reported() {
    let damaged = lines(&[puzzle(1), puzzle(0)[1..].into()]);
    let scratch = Scratch::with(&[
        ("a.txt", &puzzle(0)),
        ("b.csv", &damaged),
        ("c.csv", &format!("id,quiz\n1,{}", puzzle(2))),
    ]);
    let ran = scratch.run("dedupe a.txt --against b.csv");
    assert!(ran.status == 1 && ran.stderr.contains("warning: b.csv, line 2"), "{}", ran.stderr);
    for (arguments, cause) in [
        ("dedupe a.txt --keep-repeats", "--against"),
        ("dedupe --against -", "only once"),
        ("dedupe a.txt --matches -", "standard output"),
        ("dedupe a.txt --against b.csv --matches b.csv", "is an input too"),
        ("dedupe a.txt --against none.txt --matches m.csv", "cannot read none.txt"),
        ("dedupe a.txt c.csv --matches m.csv", "different headers"),
    ] {
        let ran = scratch.run(arguments);
        assert!(ran.status == 2 && ran.stderr.contains(cause), "{arguments}: {}", ran.stderr);
    }
    assert_eq!(scratch.file_names(), ["a.txt", "b.csv", "c.csv"]);
}

#[test]
fn records_gain_the_solution_and_the_canonical_form() {
    let scratch = Scratch::with(&[("a.txt", &mixed_list())]);
    let records = json_lines(&scratch.run("classify a.txt --with canon,solution,canon --records -").stdout);
    scratch.run("classify a.txt --with solution,canon --records r.tsv");
    let table = scratch.read("r.tsv");
    assert!(table.lines().next().unwrap().ends_with("\tcandidates\tsolution\tcanon\terror"));
    assert!(records.len() > 60 && table.lines().count() == records.len() + 1);
    for (record, row) in records.iter().zip(table.lines().skip(1)) {
        let puzzle = record["puzzle"].as_str().map(|text| text.parse::<Puzzle>().unwrap());
        let solution = match puzzle.as_ref().map(ninefold::solve) {
            Some(Solutions::One(grid)) => Some(grid.to_string()),
            _ => None,
        };
        let canon = puzzle.map(|it| it.canonical().to_string());
        for (name, column, grid) in [("solution", 11, solution), ("canon", 12, canon)] {
            assert_eq!(row.split('\t').nth(column), Some(grid.as_deref().unwrap_or_default()));
            assert_eq!(record.get(name), Some(&Value::from(grid)));
        }
    }
}
