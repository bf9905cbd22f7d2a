//! `classify --by`, the moves on offer, and charts as SVG.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::support::{Scratch, json_lines};

const LIST: &str = include_str!("../../datasets/minimal.txt");

/// Two tables with every status, and a column with blanks and with long values that start alike.
fn tables() -> Scratch {
    let long = "x".repeat(120);
    let sources = ["north".into(), "south".into(), String::new(), format!("{long}1"), format!("{long}2")];
    let odd = [format!("11{}", ".".repeat(79)), format!("1{}", ".".repeat(80)), ".".repeat(80)];
    let table = |skipped| {
        let puzzles = LIST.lines().skip(skipped).take(300).chain(odd.iter().map(String::as_str));
        let rows = puzzles.zip(sources.iter().cycle()).map(|(puzzle, source)| format!("{puzzle},{source}\n"));
        format!("puzzle,source\n{}", String::from_iter(rows))
    };
    Scratch::with(&[("a.csv", &table(0)), ("b.csv", &table(300))])
}

fn without_zeros(counts: &Value) -> BTreeMap<String, u64> {
    let all = counts.as_object().unwrap().iter().map(|(name, count)| (name.clone(), count.as_u64().unwrap()));
    all.filter(|&(_, count)| count > 0).collect()
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

#[test]
fn groups_equal_a_count_over_the_records_also_after_merge() {
    let scratch = tables();
    let run = "classify a.csv b.csv --by grade,clues,file,kept.source,er,minimal --counts --essential";
    assert_eq!(scratch.run(&format!("{run} --records all.jsonl --report all.json")).status, 1);
    let report = scratch.json("all.json");
    let records = json_lines(&scratch.read("all.jsonl"));
    for (field, groups) in report["by"].as_object().unwrap() {
        let mut expected = BTreeMap::<String, Vec<&Value>>::new();
        for record in &records {
            let value = match field.as_str() {
                "kept.source" => json!(record["kept"]["source"].as_str().filter(|it| !it.is_empty())),
                "grade" | "clues" if record[field].is_null() => record["status"].clone(),
                _ => record[field].clone(),
            };
            expected.entry(text(&value)).or_default().push(record);
        }
        let groups = groups.as_object().unwrap();
        assert_eq!(groups.len(), expected.len(), "{field}");
        for (value, records) in expected.iter().filter(|(value, _)| value.len() < 100) {
            let group = &groups[value];
            assert_eq!(group["records"], records.len(), "{field} {value}");
            for name in ["status", "grade", "hardest", "used", "essential", "clues", "er"] {
                let mut counts = BTreeMap::new();
                let values = records
                    .iter()
                    .flat_map(|it| it[name].as_array().cloned().unwrap_or(vec![it[name].clone()]));
                values.filter(|it| !it.is_null()).for_each(|it| *counts.entry(text(&it)).or_default() += 1);
                assert_eq!(
                    without_zeros(group.get(name).unwrap_or(&group["histograms"][name])),
                    counts,
                    "{field} {value} {name}"
                );
            }
        }
    }
    assert_eq!(report["by"].as_object().unwrap().len(), 6);

    for shard in 1..=3 {
        scratch.run(&format!("{run} --shard {shard}/3 --report {shard}.json"));
    }
    assert_eq!(scratch.run("merge 3.json 1.json 2.json --report sum.json").status, 0);
    assert_eq!(scratch.json("sum.json")["by"].to_string(), report["by"].to_string());
}

#[test]
fn merge_refuses_other_or_damaged_groups() {
    let scratch = tables();
    scratch.run("classify a.csv --by clues --report a.json");
    scratch.run("classify b.csv --report b.json");
    let ran = scratch.run("merge a.json b.json");
    assert!(ran.status == 2 && ran.stderr.contains("only a.json was made with --by clues"), "{}", ran.stderr);
    let mut report = scratch.json("a.json");
    report["by"]["clues"]["24"]["used"]["pointing"] = json!(1);
    let ran = scratch.pipe("merge -", report.to_string().as_bytes(), 1 << 16);
    assert!(ran.status == 2 && ran.stderr.contains("`by` does not agree"), "{}", ran.stderr);
}

#[test]
fn fields_that_cannot_group_are_refused_or_given_up() {
    let ids =
        String::from_iter(LIST.lines().take(1001).enumerate().map(|(id, puzzle)| format!("{puzzle},{id}\n")));
    let scratch = Scratch::with(&[("a.csv", &format!("puzzle,id\n{ids}"))]);
    assert!(scratch.run("classify a.csv --by used").stderr.contains("cannot group by used"));
    let ran = scratch.run("classify a.csv --keep id --by id,grade --report a.json");
    assert!(ran.status == 1 && ran.stderr.contains("kept.id has over 1,000 values"), "{}", ran.stderr);
    let by = &scratch.json("a.json")["by"];
    assert!(by["kept.id"].is_null() && by["grade"].is_object());
}

#[test]
fn two_groups_differ_only_if_their_puzzles_do() {
    let part = |skipped| String::from_iter(LIST.lines().skip(skipped).take(1000).map(|it| format!("{it}\n")));
    let hard = include_str!("../../datasets/bench/hard-v1.txt");
    let scratch = Scratch::with(&[("a.txt", &part(0)), ("b.txt", &part(1000)), ("hard.txt", hard)]);
    let alike = scratch.run("classify a.txt b.txt --by file").stdout;
    assert!(alike.contains("differ no more than chance explains"), "{alike}");

    scratch.run("classify a.txt hard.txt --by file --report r.csv --report r.json");
    let stuck = scratch.json("r.json")["by"]["file"]["a.txt"]["status"]["stuck"].as_f64().unwrap();
    let csv = scratch.read("r.csv");
    let line = csv
        .lines()
        .find(|line| line.contains("Shares that differ") && line.contains("status stuck,B less A"))
        .unwrap();
    let figures = Vec::from_iter(line.split(',').filter_map(|it| it.parse::<f64>().ok()));
    assert!((figures[0] - (1.0 - stuck / 1000.0)).abs() < 1e-12, "{line}");
    assert!(figures[1] < figures[0] && figures[0] < figures[2] && figures[2] - figures[1] < 0.1, "{line}");
}

#[test]
fn pairs_of_techniques_are_counted_among_the_puzzles_beyond_singles() {
    let scratch = Scratch::with(&[("a.txt", LIST)]);
    scratch.run("classify a.txt --report r.csv --records r.jsonl");
    let records = json_lines(&scratch.read("r.jsonl"));
    let count = |test: &dyn Fn(&[Value]) -> bool| {
        records.iter().filter(|it| test(it["used"].as_array().unwrap())).count() as f64
    };
    let using = |names: &[&str]| count(&|used| names.iter().all(|name| used.contains(&json!(name))));
    let beyond = count(&|used| used.iter().any(|it| !text(it).ends_with("-single")));
    let lift = using(&["xy-wing", "xy-chain"]) * beyond / using(&["xy-wing"]) / using(&["xy-chain"]);
    assert!(
        scratch.read("r.csv").contains(&format!("xy-wing and xy-chain,ratio,{}", &lift.to_string()[..8]))
    );
}

#[test]
fn a_technique_is_on_offer_whenever_it_is_taken() {
    let puzzles = String::from_iter(LIST.lines().take(40).map(|it| format!("{it}\n")));
    let scratch = Scratch::with(&[("a.txt", &puzzles)]);
    let order = "--order singles,pointing,xy-wing,trial-1";
    scratch.run(&format!(
        "classify a.txt {order} --with offered,taken,moves.pointing --records r.jsonl --report r.json"
    ));
    let records = json_lines(&scratch.read("r.jsonl"));
    let count = |counts: &Value, name: &str| counts[name].as_u64().unwrap_or(0);
    for record in &records {
        assert_eq!(count(&record["taken"], "pointing"), record["moves.pointing"]);
        assert_eq!(record["taken"]["naked-single"], record["offered"]["naked-single"]);
        assert!(
            without_zeros(&record["taken"])
                .iter()
                .all(|(name, &taken)| taken <= count(&record["offered"], name))
        );
    }
    let sum: u64 = records.iter().map(|it| count(&it["offered"], "xy-wing")).sum();
    assert_eq!(scratch.json("r.json")["histograms"]["offered"]["xy-wing"], sum);
}

#[test]
fn charts_are_written_as_one_sheet_or_each_alone() {
    let scratch =
        Scratch::with(&[("<a>&.txt", LIST), ("b.txt", include_str!("../../datasets/bench/hard-v1.txt"))]);
    assert_eq!(
        scratch.run("classify <a>&.txt b.txt --by file,clues --report all.svg --report charts/%n.svg").status,
        0
    );
    let files = || std::fs::read_dir(scratch.0.path().join("charts")).unwrap().count();
    let sheet = scratch.read("all.svg");
    assert_eq!(sheet.matches("<g ").count(), files());
    assert!(sheet.contains("&lt;a&gt;&amp;.txt") && !sheet.contains("<a>") && !sheet.contains("NaN"));
    assert!((1..=files()).any(|number| {
        scratch.read(&format!("charts/{number}.svg")).contains("<title>Grade by clues</title>")
    }));
    let before = files();
    scratch.run("classify b.txt --report charts/%n.svg");
    assert!((1..before / 2).contains(&files()));
}
