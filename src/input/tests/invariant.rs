//! Every value that is shaped like a puzzle becomes a record or is counted as skipped, unless the run stops.

use fastrand::Rng;
use serde_json::{Value, json};

use super::*;

const KEYS: [&str; 14] = [
    "puzzle",
    "puzzles",
    "solution",
    "one_solution",
    "solved",
    "answer",
    "grid",
    "id",
    "easy",
    "results",
    "question",
    "data",
    "n7",
    "tries",
];

/// Makes random files, in which no two puzzles are the same.
struct Maker {
    rng: Rng,
    solution: String,
    placed: usize,
}

impl Maker {
    fn scalar(&mut self) -> String {
        match self.rng.usize(..8) {
            0 => "some words".into(),
            1 => self.rng.u16(..).to_string(),
            2 => self.solution.clone(),
            _ => {
                self.placed += 1;
                self.solution.chars().map(|cell| if self.rng.u8(..3) == 0 { cell } else { '.' }).collect()
            }
        }
    }

    fn keys(&mut self) -> Vec<&'static str> {
        let count = self.rng.usize(1..5);
        self.rng.choose_multiple(KEYS, count)
    }

    fn tree(&mut self, depth: usize) -> Value {
        match self.rng.usize(..3) {
            0 if depth > 0 => self.keys().iter().map(|_| self.tree(depth - 1)).collect(),
            1 if depth > 0 => self.object(depth - 1),
            _ => json!(self.scalar()),
        }
    }

    fn object(&mut self, depth: usize) -> Value {
        self.keys().into_iter().map(|key| (key, self.tree(depth))).collect()
    }

    fn table(&mut self) -> String {
        let names = self.keys();
        let mut rows = vec![names.join(",")];
        for _ in 0..self.rng.usize(1..5) {
            rows.push(Vec::from_iter(names.iter().map(|_| self.scalar())).join(","));
        }
        rows.join("\n")
    }

    fn file(&mut self) -> String {
        match self.rng.usize(..6) {
            0 => format!("{:#}", self.object(3)),
            1 => json!([self.tree(3), self.tree(3)]).to_string(),
            2 => (0..3).map(|_| format!("{}\n", self.object(2))).collect(),
            3 => as_xml("list", &self.object(3)),
            4 => self.table(),
            _ => (0..6)
                .map(|_| format!("{}{}\n", ["", "# ", "Answer: ", "7 "][self.rng.usize(..4)], self.scalar()))
                .collect(),
        }
    }
}

fn as_xml(name: &str, value: &Value) -> String {
    let inside = match value {
        Value::Array(items) => items.iter().map(|item| as_xml("item", item)).collect(),
        Value::Object(members) => members.iter().map(|(key, member)| as_xml(key, member)).collect(),
        text => text.as_str().unwrap().to_owned(),
    };
    format!("<{name}>{inside}</{name}>\n")
}

#[test]
fn no_puzzle_is_lost_in_silence() {
    let solution = sample(1).1;
    let mut refused = 0;
    let mut losses = Vec::new();
    const FILES: u64 = 4000;
    for seed in 0..FILES {
        let mut maker = Maker { rng: Rng::with_seed(seed), solution: solution.clone(), placed: 0 };
        let text = maker.file();
        let Ok((records, skipped)) = read(text.as_bytes(), &[], 50) else {
            refused += 1;
            continue;
        };
        let puzzles = records.iter().filter(|record| record.len() == 81 && record.contains('.')).count();
        // A line with several puzzles is one malformed record, which says so.
        let is_said = records.iter().any(|record| record.contains("several"));
        assert!(puzzles <= maker.placed, "seed {seed}:\n{text}");
        if !is_said && puzzles + (skipped as usize) < maker.placed {
            losses.push(format!("seed {seed}: {records:?} and {skipped} skipped:\n{text}"));
        }
    }
    losses.sort_by_key(String::len);
    assert!(
        losses.is_empty(),
        "{} files, such as {}",
        losses.len(),
        losses[..losses.len().min(9)].join("\n\n")
    );
    assert!(refused < FILES / 3, "{refused}");
}
