mod accounting;
mod answers;
mod invariant;
mod notations;
mod round_trip;

use super::detect::detect;
use super::options::ReadOptions;
use super::parse::cause::Cause;
use super::{Batch, Entry, Fill, List};
use crate::solver::{Puzzle, Solutions, solve};

/// Each record as its puzzle or `line: cause`, followed by its kept values, and then the count of skipped lines.
type Outcome = Result<(Vec<String>, u64), String>;

fn keeping(names: &[&str]) -> ReadOptions {
    ReadOptions {
        keep: names.iter().map(|&name| name.into()).collect(),
        originals: true,
        ..ReadOptions::default()
    }
}

fn read(text: &[u8], keep: &[&str], limit: usize) -> Outcome {
    read_with(text, &keeping(keep), limit)
}

/// Reads in batches of `limit` records. A text without a sound puzzle is no error here.
fn read_with(text: &[u8], options: &ReadOptions, limit: usize) -> Outcome {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let mut list = List::from_files([file.path()]);
    list.options = ReadOptions { mmap: true, ..options.clone() };
    let mut open = list.open(limit, 1).unwrap();
    let mut batch = Batch::default();
    let mut records = Vec::new();
    let mut skipped = 0;
    loop {
        match open.read(&mut batch).map_err(|error| error.to_string()) {
            Ok(Fill::End) => break,
            Err(message) if message.contains("holds no puzzle") => break,
            other => other.map_err(|message| message.replace(&*file.path().to_string_lossy(), "FILE"))?,
        };
        skipped += batch.skipped;
        records.extend(batch.entries().enumerate().map(|(place, entry)| {
            let record = match entry {
                Entry::Puzzle { slot, .. } => batch.puzzles()[slot].to_string(),
                Entry::Malformed(bad) => format!("{}: {}", bad.line, bad.cause),
            };
            batch.kept(place).fold(record, |record, value| format!("{record} {}", value.unwrap_or("null")))
        }));
    }
    Ok((records, skipped))
}

#[test]
fn bytes_in_memory_read_as_their_file_does() {
    // Several blocks of a stream.
    let rows = format!("é,{}\r\n7,12345\r\n", Puzzle::random_minimal(1)).repeat(3000);
    let text = format!("\u{feff}id,puzzle\r\n{rows}");
    let utf16 = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, &text).unwrap();
    let entries = |list: List| Vec::from_iter(list.keep("id").entries().unwrap().map(Result::unwrap));
    let expected = entries(List::from_files([file.path()]));
    assert_eq!(expected.len(), 6000);
    for bytes in [text.into_bytes(), utf16] {
        assert_eq!(entries(List::from_bytes(&file.path().to_string_lossy(), bytes)), expected);
    }
}

fn records(text: &str) -> Vec<String> {
    read(text.as_bytes(), &[], usize::MAX).unwrap().0
}

/// A puzzle and its solution.
fn sample(seed: u64) -> (String, String) {
    let puzzle = Puzzle::random_minimal(seed);
    let Solutions::One(solution) = solve(&puzzle) else { panic!("generated puzzles are proper") };
    (puzzle.to_string(), solution.to_string())
}

fn spread(cells: &str, blank: &str, between: &str) -> String {
    cells.chars().map(|c| c.to_string().replace('.', blank)).collect::<Vec<_>>().join(between)
}

fn grid(cells: &str, blank: &str, between: &str, row_end: &str) -> String {
    (0..9).map(|row| spread(&cells[row * 9..][..9], blank, between) + row_end).collect()
}

/// A grid with a label, which is made from its number from 0, before each row.
fn labelled(cells: &str, label: &dyn Fn(u8) -> String) -> String {
    (0..)
        .zip(grid(cells, ".", " ", "\n").lines())
        .map(|(row, text)| format!("{}{text}\n", label(row)))
        .collect()
}

/// The same three puzzles in every form.
fn forms() -> (Vec<String>, Vec<String>) {
    let samples = [1, 2, 3].map(sample);
    let each = |head: &str, item: &dyn Fn(&str, &str) -> String, tail: &str| {
        format!("{head}{}{tail}", samples.iter().map(|(p, s)| item(p, s)).collect::<String>())
    };
    let names: String = (0..81).map(|cell| format!(",c{cell}")).collect();
    let forms = vec![
        each("3\r\nMy list, 2011\r\n", &|p, _| format!("{}\r\n\r\n", p.replace('.', "x")), "The end"),
        each("", &|p, s| format!("9f3a {p} {s} ED=1.2/1.2\r"), ""),
        each("", &|p, _| format!("{p}ED=1.2\n"), ""),
        each("", &|p, _| format!("play?cells={p}&level=1\n"), ""),
        each("", &|p, s| format!("{s},{p}\n"), ""),
        each("", &|p, _| format!("[{}]\n", spread(p, "0", ", ")), ""),
        each("", &|p, s| format!("{},{}\n", spread(p, "0", ","), spread(s, "0", ",")), ""),
        each(&format!("id{names}\n"), &|p, _| format!("7,{}\n", spread(p, "", ",")), ""),
        each(
            "sep=;\nTitle;;\n;;\nAnswer;Note;Grid\n",
            &|p, s| format!("\"{s}\";\"a;\"\"b\";\"{p}\"\n;;\n"),
            "",
        ),
        each("puzzle,note\n", &|p, _| format!("{p},\"two\nlines, here\"\n"), ""),
        each("puzzle,note\n", &|p, _| format!("{p},\"stray\n"), ""),
        each("puzzle,\"two\nlines\"\n", &|p, _| format!("{p},\"a\n\nb\"\n"), ""),
        each("id,puzzle,note; by\n", &|p, _| format!("1,{p},a; b\n"), ""),
        each("", &|p, _| format!("{}\n", p.replace('.', "?")), ""),
        each("", &|p, s| format!("[{}] {s}\n", spread(p, "null", ",")), ""),
        each("", &|p, _| format!("[{}.]\n", spread(p, "0", ". ")), ""),
        each("", &|p, _| format!("1. {} 2.0\n", spread(p, "0", " ")), ""),
        each("", &|p, _| format!("10:1234:05:{p}:by:me\n"), ""),
        each(&(names.replace('c', "")[1..].to_owned() + "\n"), &|p, _| spread(p, "0", ".0,") + ".0\n", ""),
        each("<l>", &|p, _| format!("<p>{p}<br/></p>"), "</l>"),
        each("", &|p, _| format!("[[{}.]]\n", spread(p, "0", ". ")), ""),
        each("", &|p, _| grid(p, "?", ",", "\n"), ""),
        each("", &|p, _| format!("* **{p}**\n"), ""),
        each("", &|p, _| format!("Try {}.\n", p.replace('.', "0")), ""),
        each("<!DOCTYPE html>\n<meta charset=utf-8>\n", &|p, _| format!("<p>{p}<br>\n"), ""),
        each("", &|p, _| labelled(p, &|row| format!("**{})** ", char::from(b'a' + row))) + "\n", ""),
        each("Bob wrote:\n", &|p, _| labelled(p, &|_| "> > ".into()) + ">\n", ""),
        each("INSERT INTO t VALUES ", &|p, _| format!("(1,'{p}','x'),"), "(0,'','');"),
        each("{\\rtf1\\ansi\n", &|p, _| format!("{p}\\\n"), "}"),
        each(
            "",
            &|p, _| {
                format!(
                    "\\begin{{sudoku}}\n|{}\\end{{sudoku}}\n",
                    grid(p, " ", "|", "|.\n|").trim_end_matches('|')
                )
            },
            "",
        ),
        each("", &|p, _| format!("- `{}`\n", grid(p, ".", "", " ").trim_end()), ""),
        each("", &|p, _| labelled(p, &|row| format!("{} | ", char::from(b'A' + row))) + "\n", ""),
        each(
            "",
            &|p, _| format!("  1 2 3 4 5 6 7 8 9\n{}\n", labelled(p, &|row| format!("{} ", row + 1))),
            "",
        ),
        each("", &|p, _| grid(p, "None", ", ", "\n"), ""),
        each("", &|p, _| grid(p, "*", " ", "\n") + "***********\n", ""),
        each("", &|p, _| grid(p, "0", ".000e+00 ", ".000e+00\n"), ""),
        each("<l>", &|p, _| format!("<g><row>{}</row></g>", grid(p, "0", "", "</row><row>")), "</l>"),
        each("", &|p, _| grid(p, "0", "", "\n"), ""),
        each("", &|p, _| grid(p, "-", " ", "\n\n") + "\n", ""),
        each("", &|p, s| format!("Grid 01\n{}\n{}", grid(p, "_", " ", "\n"), grid(s, "", " ", "\n")), ""),
        each("", &|p, _| grid(p, "-1", ",", "\n"), ""),
        each("", &|p, _| grid(p, "-1", " ", "\n") + "\n", ""),
        each("", &|p, _| grid(p, "", ",", "\n") + ",,,,,,,,\n", ""),
        each(
            "",
            &|p, _| format!("+---+---+\n|{}", grid(p, " ", "|", "|\n+---+---+\n|").trim_end_matches('|')),
            "",
        ),
        each(
            "// it's \"JSON\n[",
            &|p, s| format!("{{\"solution\":\"{s}\",\"puzzle\":\"{p}\",\"n\":[1,2]}},"),
            "{}]",
        ),
        each(
            "",
            &|p, s| {
                format!("{{\"a\":[[{}]],\"b\":\"{s}\"}}\n", grid(p, "0", ",", "],[").trim_end_matches("],["))
            },
            "",
        ),
        each("{\"puzzles\":[\n", &|p, _| format!("\"{}\",\n", grid(p, ".", "", "\\n")), "\"\"]}"),
        each(
            "<?xml version='1.0'?><l><!-- it's <b> -->",
            &|p, _| format!("<game id='>' data='{p}'/>"),
            "</l>",
        ),
        each("<l>", &|p, s| format!("<p><given>{p}</given><solution>{s}</solution></p>\n"), "</l>"),
    ];
    (forms, samples.map(|(puzzle, _)| puzzle).into())
}

#[test]
fn every_form_gives_its_puzzles() {
    let (forms, puzzles) = forms();
    for form in forms {
        assert_eq!(records(&form), puzzles, "{form}");
    }
}

#[test]
fn damaged_forms_read_the_same_however_they_arrive() {
    let mut rng = fastrand::Rng::with_seed(1);
    for form in forms().0 {
        for _ in 0..30 {
            let mut bytes = form.clone().into_bytes();
            for _ in 0..rng.usize(..12) {
                let place = rng.usize(..bytes.len());
                bytes[place] =
                    if rng.bool() { rng.u8(..) } else { rng.choice(*b"\n\r\",[]{}<>1. ").unwrap() };
            }
            let text = String::from_utf8_lossy(&bytes);
            assert_eq!(read(&bytes, &[], rng.usize(1..3)).ok(), read(&bytes, &[], usize::MAX).ok(), "{text}");
            let layout = |head, is_all| {
                let layout = detect(head, is_all, &keeping(&[])).map_err(|it| it.to_string()).transpose()?;
                Some(layout.map(|it| std::mem::discriminant(&it)))
            };
            let early = layout(&bytes[..rng.usize(..bytes.len())], false);
            assert!(early.is_none() || early == layout(&bytes, true), "{text}");
        }
    }
}

#[test]
fn a_lost_row_costs_only_its_own_grid() {
    let puzzles = [1, 2, 3].map(|seed| sample(seed).0);
    for (between, line) in [("", 10), ("\n", 11), ("Next\n", 11)] {
        let mut grids = puzzles.clone().map(|puzzle| grid(&puzzle, ".", "", "\n"));
        grids[1].replace_range(40..50, "");
        let damaged = format!("{line}: the grid has 8 rows where 9 are needed");
        assert_eq!(records(&grids.join(between)), [puzzles[0].clone(), damaged, puzzles[2].clone()]);
    }
}

#[test]
fn a_stray_field_is_named_with_its_row() {
    let puzzles = [1, 2].map(|seed| sample(seed).0);
    for (field, found) in [("NaN", "the letter N"), ("about 7", "the letter a"), ("?", "the character '?'")] {
        for row in [0, 4, 8] {
            let mut grids = puzzles.clone().map(|puzzle| grid(&puzzle, "0", ",", "\n"));
            grids[0].replace_range(18 * row..=18 * row, field);
            let damaged = format!("2: row {} of the grid has {found}", row + 1);
            assert_eq!(records(&format!("Week,1,,,,,,,\n{}", grids.concat())), [damaged, puzzles[1].clone()]);
        }
    }
}

#[test]
fn damage_is_a_record_and_other_text_is_counted() {
    let (puzzle, solution) = sample(1);
    let text = format!("Title\n# comment\n{puzzle}\nPage 2\n{}\n{puzzle}\n", &puzzle[..30]);
    let (found, skipped) = read(text.as_bytes(), &[], 99).unwrap();
    assert_eq!((found.len(), skipped), (3, 2));
    assert!(records(&puzzle.replacen('.', "?", 1))[0].contains("'?'"));
    assert!(records(&puzzle.replace('.', "~"))[0].contains("'~'"));
    assert!(found[1].starts_with("5: the line has 30 cells"), "{found:?}");
    assert!(records(&format!("puzzle,solution\n{puzzle},{solution}\n,{solution}\n"))[1].starts_with("3: "));
    let cut = records(&format!("{{\"puzzle\":\"{}\n{{\"puzzle\":\"{puzzle}\"}}\n", &puzzle[..9]));
    assert!(
        cut[0].starts_with("1: the row is not valid JSON: it breaks off") && cut[1..] == [puzzle],
        "{cut:?}"
    );
}

#[test]
fn kept_values_follow_their_records() {
    let puzzle = sample(1).0;
    for text in [
        format!("ID;puzzle;rating\n\"a \"\"b\"\"\";{puzzle};7,2\n"),
        format!("{{\"id\":\"a \\\"b\\\"\",\"puzzle\":\"{puzzle}\",\"rating\":\"7,2\"}}"),
        format!("<l><p id='a &quot;b&quot;' rating='7,2'>{puzzle}</p></l>"),
    ] {
        assert_eq!(read(text.as_bytes(), &["rating", "id"], 7).unwrap().0, [format!("{puzzle} 7,2 a \"b\"")]);
        assert!(read(text.as_bytes(), &["level"], 7).unwrap_err().to_string().contains("rating"));
    }
}

#[test]
fn a_refusal_leaves_the_spelling_of_its_option_to_the_caller() {
    let first = sample(1).0;
    let second = sample(2).0;
    let refusal = read(format!("a,b\n{first},{second}\n").as_bytes(), &[], usize::MAX).unwrap_err();
    assert_eq!(
        refusal,
        "cannot read FILE: the columns \"a\" and \"b\" could both be the puzzle; choose one with `column`"
    );
}
