//! `ninefold compare` says what separate runs of `classify` say.

use serde_json::{Value, json};

use crate::support::{PUZZLES, Scratch, json_lines, mixed_list};

const ORDERINGS: [(&str, &str); 3] = [("a", "singles"), ("b", "hidden-single,basic"), ("c", "human")];
const ORDERS: &str = "--order a=singles --order b=hidden-single,basic --order c=human";

fn scratch() -> Scratch {
    Scratch::with(&[("list.txt", &mixed_list())])
}

fn without(mut value: Value, keys: &[&str]) -> Value {
    value.as_object_mut().unwrap().retain(|key, _| !keys.contains(&key.as_str()));
    value
}

fn classified(scratch: &Scratch, list: &str) -> Vec<Value> {
    json_lines(&scratch.run(&format!("classify list.txt --order {list} --records -")).stdout)
}

#[test]
fn reports_and_records_are_those_of_classify() {
    let scratch = scratch();
    for options in ["", "--counts --essential --threads 3", "--assume-unique --backend reference"] {
        let ran = scratch.run(&format!("compare list.txt {ORDERS} {options} --report c.json --records -"));
        assert_eq!(ran.status, 1, "{}", ran.stderr);
        let (comparison, records) = (scratch.json("c.json"), json_lines(&ran.stdout));
        for (place, (name, list)) in ORDERINGS.into_iter().enumerate() {
            let alone = scratch
                .run(&format!("classify list.txt --order {list} {options} --report r.json --records -"));
            let entry =
                without(comparison["orderings"][place].clone(), &["name", "sweeps_per_puzzle", "run"]);
            assert_eq!(entry, without(scratch.json("r.json"), &["run"]));
            let own = records.iter().skip(place).step_by(ORDERINGS.len());
            assert!(own.clone().all(|record| record["ordering"] == name));
            let own: Vec<_> = own.map(|record| without(record.clone(), &["ordering"])).collect();
            assert_eq!(own, json_lines(&alone.stdout));
        }
    }
}

#[test]
fn a_pair_follows_from_the_records() {
    let scratch = scratch();
    let ran = scratch.pipe(&format!("compare {ORDERS} --threads 3 --report -"), mixed_list().as_bytes(), 500);
    let comparison: Value = serde_json::from_str(&ran.stdout).unwrap();
    let (a, b) = (classified(&scratch, "singles"), classified(&scratch, "human"));
    let verdict =
        |record: &Value| record["hardest"].as_str().or(record["status"].as_str()).unwrap().to_owned();
    let mut pair = json!({"a": "a", "b": "c", "both": 0, "only_a": 0, "only_b": 0, "neither": 0, "same_grade": 0, "hardest": {}});
    let count = |cell: &mut Value| *cell = json!(cell.as_u64().unwrap_or(0) + 1);
    let mut gains = Vec::new();
    for (a, b) in a.iter().zip(&b).filter(|(a, _)| a["status"] != "malformed") {
        let kind = 2 * usize::from(a["status"] == "solved") + usize::from(b["status"] == "solved");
        count(&mut pair[["neither", "only_b", "only_a", "both"][kind]]);
        if kind == 3 && a["grade"] == b["grade"] {
            count(&mut pair["same_grade"]);
        }
        count(&mut pair["hardest"][verdict(a)][verdict(b)]);
        let example = json!({"line": a["line"], "puzzle": a["puzzle"], "a": verdict(a), "b": verdict(b)});
        gains.extend((kind == 1).then_some(example));
    }
    assert_eq!(comparison["pairs"][1], pair);
    let examples = comparison["run"]["pairs"][1]["examples"].as_array().unwrap();
    assert_eq!(examples.iter().map(|it| without(it.clone(), &["file"])).collect::<Vec<_>>(), gains[..3]);
}

#[test]
fn an_ablation_follows_from_runs_without_each_technique() {
    let (scratch, techniques) =
        (scratch(), ["naked-single", "hidden-single", "pointing", "claiming", "xy-chain"]);
    let whole = techniques.join(",");
    scratch.run(&format!("compare list.txt --ablate --order {whole} --essential --report c.json"));
    let (comparison, with) = (scratch.json("c.json"), classified(&scratch, &whole));
    let uses =
        |record: &Value, name: &str| record["used"].as_array().is_some_and(|it| it.contains(&json!(name)));
    for (place, technique) in techniques.into_iter().enumerate() {
        let (entry, report) = (&comparison["ablation"][place], &comparison["orderings"][0]);
        assert_eq!(entry["used"], report["used"][technique]);
        assert_eq!(entry["essential"], report["essential"][technique]);
        let rest = classified(&scratch, &[&techniques[..place], &techniques[place + 1..]].concat().join(","));
        let covered =
            with.iter().zip(&rest).filter(|(with, rest)| uses(with, technique) && rest["status"] == "solved");
        assert_eq!(entry["covered"], covered.clone().count());
        for later in &techniques[place + 1..] {
            let newly = covered.clone().filter(|(with, rest)| uses(rest, later) && !uses(with, later));
            assert_eq!(entry["covered_by"][later].as_u64().unwrap_or(0), newly.count() as u64);
        }
    }
}

#[test]
fn orderings_come_from_files_and_get_distinct_names() {
    let mine = "\u{feff}# first\r\nsingles, pointing,\r\n\r\nx-wing # fish\r\n";
    let scratch =
        Scratch::with(&[("mine.txt", mine), ("bad.txt", "singles\nx-wign\n"), ("none.txt", "# no\n")]);
    scratch
        .run("compare --order @mine.txt --order x=@mine.txt --order x=basic --report c.json --records r.csv");
    let orderings = &scratch.json("c.json")["orderings"];
    assert_eq!([0, 1, 2].map(|place| orderings[place]["name"].clone()), ["mine", "x", "x#2"]);
    assert_eq!(orderings[1]["ordering"], json!(["naked-single", "hidden-single", "pointing", "x-wing"]));
    assert!(scratch.read("r.csv").starts_with("file,ordering,line,"));
    for (arguments, cause) in [
        ("--order @bad.txt --ablate", "bad.txt, line 2: unknown technique"),
        ("--order @none.txt --ablate", "none.txt names no technique"),
        ("--order @gone.txt --ablate", "cannot read gone.txt"),
        ("--order basic", "needs two orderings: name them with --order"),
        ("--order basic --order human --ablate", "takes one --order"),
    ] {
        let ran = scratch.run(&format!("compare {arguments}"));
        assert!(ran.status == 2 && ran.stderr.contains(cause), "{}", ran.stderr);
    }
}

#[test]
fn the_summary_fits_the_terminal() {
    let scratch = scratch();
    let four = format!("{ORDERS} --order hidden-single,naked-single,pointing");
    for (arguments, expected) in
        [(four.as_str(), "c against ordering 4"), ("--ablate", "too few puzzles to tell")]
    {
        let text = scratch.run(&format!("compare list.txt --threads 1 {arguments}")).stdout;
        assert!(text.contains(expected) && text.lines().all(|line| line.chars().count() <= 80), "{text}");
    }
}

#[test]
fn what_a_search_finds_is_made_of_the_given_techniques_and_is_checked_on_other_puzzles() {
    let scratch = scratch();
    let ran =
        scratch.run("compare list.txt --order basic,hidden-single --search --budget 0.3 --report r.json");
    let report = scratch.json("r.json");
    let (search, given) = (&report["run"]["search"], report["orderings"][0]["ordering"].as_array().unwrap());
    let count = |field: &str| search[field].as_u64().unwrap();
    let puzzles = classified(&scratch, "singles").iter().filter(|it| it["puzzle"].is_string()).count() as u64;
    assert_eq!((count("searched_on") + count("confirmed_on"), count("confirmed_on")), (puzzles, puzzles / 2));
    for goal in ["fastest", "fewest_sweeps", "smallest"] {
        let found = search[goal]["ordering"].as_array().unwrap();
        assert!(found.iter().all(|technique| given.contains(technique)));
        assert_eq!(found.len() == given.len(), goal != "smallest");
        // The puzzles that it was searched on are all solved, so any loss is among the others.
        let list = found.iter().map(|name| name.as_str().unwrap()).collect::<Vec<_>>().join(",");
        let solved = |list| classified(&scratch, list).iter().filter(|it| it["status"] == "solved").count();
        assert_eq!(search[goal]["lost"], solved("basic,hidden-single") - solved(&list), "{goal}");
        assert!(found == given || ran.stdout.contains(&format!("--order {list}\n")));
    }
}

#[test]
fn a_short_list_gets_times_and_a_conclusion_that_fits_its_counts() {
    let scratch = Scratch::with(&[("a.txt", &mixed_list())]);
    let ran = scratch.run("compare a.txt --order basic --order expert --report c.json --records r.jsonl");
    let (report, records) = (scratch.json("c.json"), json_lines(&scratch.read("r.jsonl")));
    assert!(report["run"]["pairs"][0]["time_ratio"]["value"].is_f64());
    let alike = records.chunks(2).filter(|it| it[0]["grade"].is_string() && it[0]["grade"] == it[1]["grade"]);
    assert_eq!(report["pairs"][0]["same_grade"], alike.count());
    let conclusion = ran.stdout.split_once("Conclusion\n").unwrap().1;
    let gain = format!("expert solves more: {} puzzles more than basic.", report["pairs"][0]["only_b"]);
    assert!(conclusion.contains(&gain) && conclusion.contains("do not grade alike"), "{conclusion}");
}

#[test]
fn a_family_is_left_out_whole() {
    let scratch = Scratch::with(&[
        ("a.txt", &mixed_list()),
        ("order.txt", "# two kinds\nsingles\nx-chain,pointing,xy-chain\n"),
    ]);
    scratch.run("compare a.txt --order @order.txt --ablate --families --report c.json");
    let solved = |order: &str| {
        scratch.run(&format!("classify a.txt --order {order} --report r.json"));
        scratch.json("r.json")["status"]["solved"].as_u64().unwrap()
    };
    let chains = &scratch.json("c.json")["ablation"][1];
    assert_eq!(
        (&chains["technique"], &chains["members"]),
        (&"chains".into(), &vec!["x-chain", "xy-chain"].into())
    );
    assert_eq!(chains["essential"], solved("@order.txt") - solved("singles,pointing"));
}

#[test]
fn a_field_and_a_column_that_holds_it_are_tracked_alike() {
    let scratch = Scratch::with(&[("a.txt", &mixed_list())]);
    let rated = scratch.run("rate a.txt --format %g,%r").stdout;
    let rows = String::from_iter(
        rated.lines().filter(|line| line.find(',') == Some(81)).map(|line| format!("{line}\n")),
    );
    std::fs::write(scratch.0.path().join("a.csv"), format!("puzzle,se\n{rows}")).unwrap();
    let tracked = |flags: &str| {
        let ran = scratch.run(&format!(
            "compare a.csv --order singles --order graded {flags} --report c.json --report c.html"
        ));
        assert!(ran.status == 0 && scratch.read("c.html").contains("Rank correlation"), "{}", ran.stderr);
        scratch.json("c.json")["against_rating"]["orderings"].clone()
    };
    let by_field = tracked("--against-rating er --search --budget 0.2");
    assert!(scratch.json("c.json")["run"]["search"]["best_predictor"]["correlation"].is_object());
    assert_eq!(
        [tracked("--against-rating kept.se --threads 3"), tracked("--keep se --against-rating se")],
        [by_field.clone(), by_field.clone()]
    );
    let [singles, graded] = [0, 1].map(|place| by_field[place]["correlation"]["value"].as_f64().unwrap());
    assert!(0.5 < singles && singles < graded && graded < 1.0);
    for field in ["grade", "open", "nothing", "kept.missing"] {
        assert_eq!(scratch.run(&format!("compare a.csv --against-rating {field}")).status, 2, "{field}");
    }
}

#[test]
fn a_rating_that_no_ordering_tracks_or_that_is_no_number_is_called_so() {
    // Each puzzle comes once with each rating, so the correlation is exactly 0.
    let rows = PUZZLES.iter().flat_map(|puzzle| [1, 2].map(|rating| format!("{puzzle},{rating},easy\n")));
    let scratch = Scratch::with(&[("a.csv", &format!("puzzle,rating,label\n{}", String::from_iter(rows)))]);
    let summary = |column| {
        scratch
            .run(&format!("compare a.csv --order basic --order human --against-rating kept.{column}"))
            .stdout
    };
    assert!(summary("rating").contains("No ordering tracks kept.rating measurably"));
    assert!(summary("label").contains("No solved or stuck puzzle has a number as its kept.label."));
}

#[test]
fn moves_and_cost_are_those_of_classify_and_the_search_lowers_the_cost() {
    let list = String::from_iter(include_str!("../../datasets/minimal.txt").split_inclusive('\n').take(600));
    let weights =
        "weights = { naked-single = 4, hidden-single = 14, pointing = 50, xy-wing = 160, xy-chain = 260 }";
    let scratch = Scratch::with(&[("a.txt", &list), ("weights.toml", weights)]);
    let orders = ["xy-chain,singles,pointing", "singles,pointing,xy-wing"];
    let run = format!("compare a.txt --scale weights.toml --order {} --order {}", orders[0], orders[1]);
    scratch.run(&format!(
        "{run} --against-rating effort --search --budget 4 --records both.jsonl --report r.json"
    ));
    let costs = orders.map(|order| {
        let records = json_lines(
            &scratch
                .run(&format!("classify a.txt --scale weights.toml --order {order} --with moves --records -"))
                .stdout,
        );
        Vec::from_iter(records.iter().map(|it| (it["moves"].as_f64(), it["cost"].as_f64())))
    });
    for (order, costs) in orders.iter().zip(&costs) {
        let records = json_lines(&scratch.read("both.jsonl"));
        let own = records
            .iter()
            .filter(|it| it["ordering"] == *order)
            .map(|it| (it["moves"].as_f64(), it["cost"].as_f64()));
        assert!(costs.len() == 600 && own.eq(costs.iter().copied()));
    }
    let changes = Vec::from_iter(costs[0].iter().zip(&costs[1]).filter_map(|(a, b)| Some(b.1? - a.1?)));
    let report = scratch.json("r.json");
    let pair = &report["moves"]["pairs"][0];
    let mean = changes.iter().sum::<f64>() / changes.len() as f64;
    assert!((pair["change"]["cost"]["value"].as_f64().unwrap() - mean).abs() < 1e-6);
    assert_eq!(pair["cheaper_under_b"], changes.iter().filter(|&&change| change < 0.0).count());
    assert!(report["against_rating"]["orderings"][1]["cost_correlation"]["low"].as_f64() > Some(0.3));

    let search = &report["run"]["search"];
    assert_eq!(search["least_cost"]["ordering"][0], "naked-single", "{search}");
    assert!(search["least_cost"]["cost_per_puzzle"].as_f64() < search["cost_per_puzzle"].as_f64());
}
