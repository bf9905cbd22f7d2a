//! The hand-written records, against serde and the library.

use indexmap::IndexMap;
use ninefold::{Classifier, Ordering, Puzzle, Status};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::support::{Scratch, easy_line, json_lines, mixed_list};

/// A record under `--counts --essential`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    file: String,
    line: usize,
    index: usize,
    puzzle: Option<String>,
    clues: Option<u8>,
    status: String,
    grade: Option<String>,
    hardest: Option<String>,
    used: Option<Vec<String>>,
    open: Option<u8>,
    candidates: Option<u16>,
    sweeps: Option<IndexMap<String, u16>>,
    essential: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

fn names(items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

#[test]
fn json_lines_are_what_serde_writes_and_what_the_library_finds() {
    let text = mixed_list();
    let ran = Scratch::with(&[("é.txt", &text)]).run("classify é.txt --counts --essential --records -");
    let classifier = Classifier::new(Ordering::default()).counts(true).essential(true);
    let lines = text.lines().zip(1..).filter(|(line, _)| !line.is_empty() && !line.starts_with('#'));
    assert_eq!(ran.stdout.lines().count(), lines.clone().count());
    for (place, (json, (line, number))) in ran.stdout.lines().zip(lines).enumerate() {
        let stored: Stored = serde_json::from_str(json).unwrap();
        assert_eq!(serde_json::to_string(&stored).unwrap(), json);
        assert_eq!((&*stored.file, stored.line, stored.index), ("é.txt", number, place + 1));
        let Ok(puzzle) = line.split(' ').next().unwrap().parse::<Puzzle>() else {
            assert!(stored.status == "malformed" && stored.error.is_some() && stored.puzzle.is_none());
            continue;
        };
        let record = classifier.classify(&puzzle);
        assert_eq!((stored.puzzle, stored.clues), (Some(puzzle.to_string()), Some(record.clues())));
        assert_eq!(stored.status, record.status().name());
        assert_eq!(stored.grade, record.grade().map(|grade| grade.to_string()));
        assert_eq!(stored.hardest, record.hardest().map(|technique| technique.to_string()));
        assert_eq!((stored.open, stored.candidates), (record.open(), record.candidates()));
        assert_eq!(stored.used, record.used().map(names));
        assert_eq!(stored.essential, record.essential().map(names));
        let sweeps =
            record.sweeps().map(|sweeps| sweeps.iter().map(|&(it, count)| (it.to_string(), count)).collect());
        assert_eq!(stored.sweeps, sweeps);
        assert_eq!(stored.error.is_some(), record.status() == Status::NoSolution);
    }
}

fn cell(value: &Value) -> String {
    let joined = |items: Vec<String>| items.join(" ");
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(names) => joined(names.iter().map(cell).collect()),
        Value::Object(sweeps) => {
            joined(sweeps.iter().map(|(name, count)| format!("{name}={count}")).collect())
        }
        number => number.to_string(),
    }
}

#[test]
fn tables_hold_the_same_as_json_lines() {
    let scratch = Scratch::with(&[("a.txt", &mixed_list())]);
    for flags in ["", "--counts", "--essential", "--counts --essential"] {
        for name in ["r.jsonl", "r.csv", "r.TSV"] {
            assert_eq!(scratch.run(&format!("classify a.txt {flags} --records {name}")).status, 1);
        }
        let records = json_lines(&scratch.read("r.jsonl"));
        let malformed = records.iter().find(|record| record["status"] == "malformed").unwrap();
        let columns = names(malformed.as_object().unwrap().keys());
        let mut rows = vec![columns.clone()];
        rows.extend(records.iter().map(|record| columns.iter().map(|name| cell(&record[name])).collect()));
        let table = |separator, write: fn(&String) -> String| -> String {
            rows.iter().map(|row| names(row.iter().map(write)).join(separator) + "\n").collect()
        };
        assert_eq!(scratch.read("r.TSV"), table("\t", String::clone));
        let quoted = |text: &String| if text.contains(',') { format!("\"{text}\"") } else { text.clone() };
        assert_eq!(scratch.read("r.csv"), table(",", quoted));
    }
}

#[test]
fn every_input_counts_its_own_lines() {
    let (line, two) = (easy_line(), format!("\n{}", easy_line().repeat(2)));
    let ran = Scratch::with(&[("a", &two)]).pipe("classify a - a --records -", line.as_bytes(), 82);
    let place = |record: &Value| ["file", "line", "index"].map(|field| cell(&record[field])).join(" ");
    let places: Vec<_> = json_lines(&ran.stdout).iter().map(place).collect();
    assert_eq!(places, ["a 2 1", "a 3 2", "- 1 1", "a 2 1", "a 3 2"]);
}

#[test]
fn kept_columns_stay_text_and_titles_are_counted() {
    let text = format!("My list\nid,puzzle,rating\n=1+1,{},-1.5\n", easy_line().trim());
    let scratch = Scratch::with(&[("a.csv", &text)]);
    let ran = scratch.run("classify a.csv --keep rating,id --records - --report r.json");
    assert_eq!(json_lines(&ran.stdout)[0]["kept"], serde_json::json!({"rating": "-1.5", "id": "=1+1"}));
    assert_eq!(scratch.json("r.json")["run"]["skipped_examples"][0]["text"], "My list");
    assert!(scratch.run("classify a.csv --keep rating,id --records r.csv").stdout.contains("Skipped 1 line"));
    let table = scratch.read("r.csv");
    assert!(
        table.contains(",kept.rating,kept.id,") && table.contains(",-1.5,") && table.contains("'=1+1"),
        "{table}"
    );
    assert_eq!(scratch.run("classify a.csv --keep level").status, 2);
}
