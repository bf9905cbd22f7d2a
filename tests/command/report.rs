//! The report, against sums of the records.

use serde_json::{Map, Value, json};

use crate::support::{Scratch, json_lines, mixed_list};

/// How often each name or number occurs.
fn occurrences(values: impl IntoIterator<Item = Value>) -> Map<String, Value> {
    let mut counts = Map::new();
    for value in values.into_iter().filter(|value| !value.is_null()) {
        let count = counts.entry(value.to_string().replace('"', "")).or_insert(json!(0));
        *count = json!(count.as_u64().unwrap() + 1);
    }
    counts
}

fn without_zeros(counts: &Value) -> Map<String, Value> {
    counts.as_object().unwrap().clone().into_iter().filter(|(_, count)| *count != 0).collect()
}

#[test]
fn the_report_sums_up_the_records() {
    let scratch = Scratch::with(&[("a.txt", &mixed_list())]);
    let ran = scratch.run("classify a.txt --counts --essential --threads 3 --records r.jsonl --report -");
    let report: Value = serde_json::from_str(&ran.stdout).unwrap();
    let (records, histograms) = (json_lines(&scratch.read("r.jsonl")), &report["histograms"]);
    let all = |field: &str| records.iter().map(|record| record[field].clone()).collect::<Vec<_>>();
    let only = |key: &str, value: &str, field: &str| -> Vec<_> {
        records.iter().filter(|record| record[key] == value).map(|record| record[field].clone()).collect()
    };
    let check = |counts: &Value, values: Vec<Value>| assert_eq!(without_zeros(counts), occurrences(values));

    assert_eq!(report["records"], records.len());
    assert_eq!(without_zeros(&report["status"]).len(), 5);
    for field in ["status", "grade", "hardest"] {
        check(&report[field], all(field));
    }
    for field in ["used", "essential"] {
        check(&report[field], all(field).iter().filter_map(Value::as_array).flatten().cloned().collect());
    }
    check(&histograms["clues"], all("clues"));
    check(&histograms["open_when_stuck"], only("status", "stuck", "open"));
    check(&histograms["candidates_when_stuck"], only("status", "stuck", "candidates"));
    let sweeps = all("sweeps");
    let total = |counts: &Map<_, _>| json!(counts.values().filter_map(Value::as_u64).sum::<u64>());
    check(&histograms["sweeps_per_puzzle"], sweeps.iter().filter_map(Value::as_object).map(total).collect());
    for name in report["ordering"].as_array().unwrap().iter().filter_map(Value::as_str) {
        check(&histograms["clues_by_hardest"][name], only("hardest", name, "clues"));
        assert_eq!(report["sweeps"][name], sweeps.iter().filter_map(|it| it[name].as_u64()).sum::<u64>());
    }
    for status in ["solved", "stuck"] {
        let sets = report["sets"].as_array().unwrap().iter();
        let counts = sets.map(|set| (set["used"].to_string().replace('"', ""), set[status].clone()));
        check(&counts.collect(), only("status", status, "used"));
    }
    assert_eq!(
        report["run"]["files"],
        json!([{"file": "a.txt", "records": records.len(), "format": "text"}])
    );
}

#[test]
fn assuming_uniqueness_is_stated() {
    let scratch = Scratch::with(&[("a.txt", &".".repeat(81))]);
    assert!(scratch.run("classify a.txt --assume-unique --report r.json").stdout.contains("--assume-unique"));
    let report = scratch.json("r.json");
    assert_eq!((&report["options"]["assume_unique"], &report["status"]["stuck"]), (&json!(true), &json!(1)));
}
