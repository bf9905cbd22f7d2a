//! Random lists in random forms, with hostile ids and notes, read back exactly.

use fastrand::Rng;
use serde_json::json;

use super::*;

const PIECES: [&str; 28] = [
    "a", "7", " ", ",", ";", "\t", "|", "\"", "\"\"", "'", "\n", "#", "//", "%", "\\", "<", ">", "&",
    "&amp;", "{", "]", "é", "€", "=1+1", "Total", "puzzle", "null", "-->",
];

fn hostile(rng: &mut Rng) -> String {
    (0..rng.usize(..6)).map(|_| PIECES[rng.usize(..PIECES.len())]).collect()
}

fn as_table(rng: &mut Rng, rows: &[Vec<String>]) -> String {
    let separator = [",", ";", "\t", "|"][rng.usize(..4)];
    let ending = ["\n", "\r\n"][rng.usize(..2)];
    let quotes_all = rng.bool();
    let field = |value: &String| {
        let needs_quotes = value.contains(separator) || value.contains(['"', '\n']) || value.trim() != value;
        if quotes_all || needs_quotes { format!("\"{}\"", value.replace('"', "\"\"")) } else { value.clone() }
    };
    rows.iter().map(|row| Vec::from_iter(row.iter().map(field)).join(separator) + ending).collect()
}

fn as_json(rng: &mut Rng, rows: &[Vec<String>]) -> String {
    let object = |row: &Vec<String>| {
        serde_json::Map::from_iter(rows[0].iter().cloned().zip(row.iter().map(|it| json!(it))))
    };
    let objects = Vec::from_iter(rows[1..].iter().map(object));
    match rng.usize(..4) {
        0 => json!(objects).to_string(),
        1 => format!("{:#}", json!({ "list": objects })),
        2 => objects.iter().map(|object| format!("{}\n", json!(object))).collect(),
        _ => objects
            .iter()
            .map(|object| format!("{}\n", json!({ "row": object, "tags": [{ "k": 1 }] })))
            .collect(),
    }
}

fn as_xml(rows: &[Vec<String>]) -> String {
    let escaped = |value: &str| {
        value.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&#34;").replace('\n', "&#10;")
    };
    let attributes = |row: &Vec<String>| {
        rows[0]
            .iter()
            .zip(row)
            .map(|(name, value)| format!(" {name}=\"{}\"", escaped(value)))
            .collect::<String>()
    };
    format!(
        "<list>{}</list>",
        rows[1..].iter().map(|row| format!("<game{}/>\n", attributes(row))).collect::<String>()
    )
}

#[test]
fn puzzles_and_kept_values_read_back_exactly() {
    let samples = [1, 2, 3, 4].map(sample);
    for seed in 0..1500 {
        let mut rng = Rng::with_seed(seed);
        let mut names = ["id", "note", "puzzle", "solution"].map(String::from);
        rng.shuffle(&mut names);
        let mut rows = vec![names.to_vec()];
        let mut expected = Vec::new();
        for _ in 0..rng.usize(1..6) {
            let (puzzle, solution) = &samples[rng.usize(..4)];
            let id = hostile(&mut rng);
            let note = hostile(&mut rng);
            let written = puzzle.replace('.', [".", "0", "_"][rng.usize(..3)]);
            expected.push(format!("{puzzle} {id} {note}"));
            let values = [("id", &id), ("note", &note), ("puzzle", &written), ("solution", solution)];
            rows.push(
                names.iter().map(|name| values.iter().find(|it| it.0 == name).unwrap().1.clone()).collect(),
            );
        }
        let text = match rng.usize(..4) {
            0 => as_json(&mut rng, &rows),
            1 => as_xml(&rows),
            _ => as_table(&mut rng, &rows),
        };
        assert_eq!(
            read(text.as_bytes(), &["id", "note"], rng.usize(1..200)),
            Ok((expected, 0)),
            "seed {seed}:\n{text}"
        );
    }
}
