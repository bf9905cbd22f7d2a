//! Whatever the table of fields holds works in every format, in reports and in `merge`.

use std::collections::BTreeMap;

use ninefold::{Classifier, Field, FieldType, Puzzle, Scale};
use serde_json::{Value, json};

use crate::support::{Scratch, json_lines, mixed_list};

/// `--with` for every field, the last first.
fn with_all() -> String {
    let names: Vec<_> = Field::all().map(|field| field.to_string()).collect();
    format!("--scale hodoku --with {}", names.into_iter().rev().collect::<Vec<_>>().join(","))
}

fn as_cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) if text.contains([',', ';']) => format!("\"{text}\""),
        Value::String(text) => text.clone(),
        Value::Array(names) => names.iter().map(as_cell).collect::<Vec<_>>().join(" "),
        Value::Object(counts) => {
            counts.iter().map(|(name, n)| format!("{name}={n}")).collect::<Vec<_>>().join(" ")
        }
        other => other.to_string(),
    }
}

#[test]
fn every_field_is_listed_and_documented() {
    let (listed, manual) = (Scratch::with(&[]).run("fields").stdout, include_str!("../../docs/results.md"));
    for field in Field::all() {
        assert!(listed.contains(&format!("\n  {field:<15}{}", field.kind().name())), "{field}");
        assert!(manual.contains(&format!("`{field}`")), "{field}");
    }
}

#[test]
fn json_csv_and_the_library_agree_on_every_field() {
    let scratch = Scratch::with(&[("a.txt", &mixed_list())]);
    let records = json_lines(&scratch.run(&format!("classify a.txt {} --records -", with_all())).stdout);
    scratch.run(&format!("classify a.txt {} --records a.csv", with_all()));
    let names: Vec<_> = Field::all().map(|field| field.to_string()).collect();
    let row =
        |record: &Value| names.iter().map(|name| as_cell(&record[name])).collect::<Vec<_>>().join(",") + "\n";
    assert_eq!(scratch.read("a.csv"), names.join(",") + "\n" + &records.iter().map(row).collect::<String>());
    for name in &names {
        assert!(records.iter().any(|record| !record[name].is_null()), "{name} is never set");
    }

    let scale: Scale = "hodoku".parse().unwrap();
    let scaled = Classifier::new(scale.ordering()).scale(&scale).unwrap();
    let classifier = Field::all().fold(scaled, Classifier::with);
    for mut record in records {
        let Some(puzzle) = record["puzzle"].as_str().map(|text| text.parse::<Puzzle>().unwrap()) else {
            continue;
        };
        record
            .as_object_mut()
            .unwrap()
            .retain(|name, _| !["file", "line", "index", "puzzle", "error"].contains(&&**name));
        assert_eq!(serde_json::to_value(classifier.classify(&puzzle)).unwrap(), record);
    }
}

#[test]
fn numbers_get_histograms_and_charts_without_records_and_add_up_over_shards() {
    let (scratch, classify) =
        (Scratch::with(&[("a.txt", &mixed_list())]), format!("classify a.txt {}", with_all()));
    let records = json_lines(&scratch.run(&format!("{classify} --records -")).stdout);
    let summary = scratch.run(&format!("{classify} --report whole.json --report whole.html")).stdout;
    let (mut whole, page) = (scratch.json("whole.json"), scratch.read("whole.html"));
    let is_counted =
        |field: &Field| matches!(field.kind(), FieldType::Boolean | FieldType::Integer | FieldType::Decimal);
    for field in Field::all().filter(is_counted) {
        let mut expected = BTreeMap::<String, u64>::new();
        for value in records.iter().map(|record| &record[field.name()]).filter(|value| !value.is_null()) {
            *expected.entry(value.to_string()).or_default() += 1;
        }
        assert_eq!(whole["histograms"][field.name()], json!(expected), "{field}");
        let is_drawn =
            summary.contains(&format!("\nField {field}\n")) && page.contains(&format!("Field {field}</h2>"));
        assert!(is_drawn || field.name() == "clues", "{field}");
    }
    (1..=3)
        .for_each(|shard| drop(scratch.run(&format!("{classify} --shard {shard}/3 --report {shard}.json"))));
    assert_eq!(scratch.run("merge 3.json 1.json 2.json --report merged.json").stderr, "");
    let mut merged = scratch.json("merged.json");
    whole["run"].take();
    merged["run"].take();
    assert_eq!(merged, whole);
}

#[test]
fn merge_keeps_a_histogram_that_it_does_not_know_or_refuses() {
    let scratch = Scratch::with(&[("a.txt", &mixed_list())]);
    let store = |name: &str, shard: u8, histogram: Option<Value>| {
        scratch.run(&format!("classify a.txt --shard {shard}/2 --report {name}"));
        let mut report = scratch.json(name);
        histogram.into_iter().for_each(|histogram| report["histograms"]["<b>new"] = histogram);
        std::fs::write(scratch.0.path().join(name), report.to_string()).unwrap();
    };
    store("1.json", 1, Some(json!({"10.5": 2, "9.5": 1})));
    store("2.json", 2, Some(json!({"9.5": 4, "\u{1b}<i>": 1})));
    store("without.json", 2, None);
    store("nested.json", 2, Some(json!({"easy": {"9.5": 1}})));
    store("huge.json", 2, Some(json!({"1": u64::MAX})));

    let summary = scratch.run("merge 1.json 2.json --report sum.json --report sum.html").stdout;
    let sum = scratch.json("sum.json")["histograms"]["<b>new"].to_string();
    assert_eq!(sum, r#"{"9.5":5,"10.5":2,"\u001b<i>":1}"#);
    assert!(summary.contains("\nField <b>new\n  9.5 ") && !summary.contains('\u{1b}'), "{summary}");
    assert!(scratch.read("sum.html").contains("&lt;b&gt;new") && !scratch.read("sum.html").contains("<i><"));
    for (other, cause) in [
        ("without.json", "only 1.json was made with the field <b>new"),
        ("nested.json", "`histograms.<b>new` is not a count for each value"),
        ("huge.json", "`histograms.<b>new` does not add up"),
    ] {
        let ran = scratch.run(&format!("merge 1.json {other}"));
        assert!(ran.status == 2 && ran.stderr.contains(cause), "{}", ran.stderr);
    }
}

#[test]
fn lists_with_the_same_content_count_twice_only_on_request() {
    let scratch = Scratch::with(&[("a.txt", &mixed_list()), ("b.txt", &mixed_list())]);
    ["a", "b"].iter().for_each(|it| drop(scratch.run(&format!("classify {it}.txt --report {it}.json"))));
    assert_eq!(scratch.run("merge a.json b.json").status, 2);
    scratch.run("merge a.json b.json --count-repeats --report sum.json");
    assert_eq!(scratch.json("sum.json")["records"], 2 * scratch.json("a.json")["records"].as_u64().unwrap());
}

#[test]
fn a_kept_column_is_a_field_too() {
    let scratch =
        Scratch::with(&[("a.csv", &format!("id,puzzle,level\n7,{},soft\n", Puzzle::random_minimal(1)))]);
    let by_field = scratch.run("classify a.csv --keep level --with kept.id,kept.level --records -").stdout;
    assert!(by_field.ends_with(",\"kept\":{\"level\":\"soft\",\"id\":\"7\"}}\n"), "{by_field}");
}

#[test]
fn the_list_of_fields_sets_each_name_apart() {
    let list = Scratch::with(&[]).run("fields").stdout;
    assert!(Field::all().all(|field| list.contains(&format!("  {field}  "))), "{list}");
}
