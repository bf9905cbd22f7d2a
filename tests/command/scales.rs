//! Scales in every command, and the tests that their levels are made of.

use std::collections::BTreeSet;

use ninefold::Puzzle;
use serde_json::{Value, json};

use crate::support::{PUZZLES, Scratch, json_lines, mixed_list};

const HOUSE: &str = r#"order = "singles,pointing,claiming,naked-pair,x-wing,xy-wing"

[weights]
naked-single = 4
hidden-single = 14
pointing = 50
claiming = 50
naked-pair = 60
x-wing = 140
xy-wing = 160

[[level]]
name = "Short, \"sweet\" and quick"
where = ["grade=easy", "clues>=25"]

[[level]]
name = "=Plain"
where = ["grade=easy"]

[[level]]
name = "Knotty"
where = ["grade=medium,hard", "cost>400", "er<=4.4"]

[[level]]
name = "=Plain"
where = ["moves=1", "essential!=pointing"]
"#;
const SWEET: &str = "Short, \"sweet\" and quick";

fn scratch() -> Scratch {
    let list = String::from_iter(PUZZLES.iter().map(|puzzle| format!("{puzzle}\n")));
    Scratch::with(&[("a.txt", &list), ("mixed.txt", &mixed_list()), ("house.toml", HOUSE)])
}

/// The records of the puzzles that `filter` passes.
fn filtered(scratch: &Scratch, arguments: &[&str]) -> Vec<String> {
    let output = scratch.command("filter").args(arguments).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    String::from_utf8(output.stdout).unwrap().lines().map(String::from).collect()
}

fn puzzles_where(records: &[Value], holds: impl Fn(&Value) -> bool) -> Vec<String> {
    let puzzles =
        Vec::from_iter(records.iter().filter(|it| holds(it)).map(|it| it["puzzle"].as_str().unwrap().into()));
    assert!(!puzzles.is_empty() && puzzles.len() < records.len(), "the sample does not tell");
    puzzles
}

#[test]
fn the_level_is_the_first_whose_tests_pass() {
    let scratch = scratch();
    let level_of = |it: &Value| match it["grade"].as_str() {
        _ if it["er"].is_null() => Value::Null,
        Some("easy") => json!(if it["clues"].as_u64() >= Some(25) { SWEET } else { "=Plain" }),
        Some(_) if it["cost"].as_u64() > Some(400) && it["er"].as_f64() <= Some(4.4) => json!("Knotty"),
        Some(_) if it["moves"] == 1 && !it["essential"].to_string().contains("pointing") => json!("=Plain"),
        _ => Value::Null,
    };
    let records = |flags| {
        json_lines(&scratch.run(&format!("classify a.txt mixed.txt --scale house.toml {flags}")).stdout)
    };
    let full = records("--with er,moves,essential --records -");
    let levels = Vec::from_iter(full.iter().map(level_of));
    assert_eq!(BTreeSet::from_iter(levels.iter().map(Value::to_string)).len(), 4);
    for records in [&full, &records("--records -")] {
        assert_eq!(Vec::from_iter(records.iter().map(|it| it["level"].clone())), levels);
    }
    assert!(full.iter().all(|it| it["cost"].is_null() == (it["status"] != "solved")));

    scratch.run("classify a.txt --scale house.toml --records a.csv");
    let table = scratch.read("a.csv");
    assert!(table.contains(",\"Short, \"\"sweet\"\" and quick\",") && table.contains("'=Plain"), "{table}");
}

#[test]
fn levels_compare_and_sort_in_the_order_of_the_scale() {
    let scratch = scratch();
    let records = json_lines(&scratch.run("classify a.txt --scale house.toml --records -").stdout);
    let among = |names: &[&str]| puzzles_where(&records, |it| names.iter().any(|name| it["level"] == *name));
    let passing = |flags: &[&str]| filtered(&scratch, &[&["a.txt", "--scale", "house.toml"], flags].concat());
    assert_eq!(passing(&["--where", &format!("level={SWEET}")]), among(&[SWEET]));
    assert_eq!(passing(&["--where", "level<knotty"]), among(&[SWEET, "=Plain"]));
    assert_eq!(passing(&["--where", "level=Knotty,\"=Plain\""]), among(&["Knotty", "=Plain"]));
    let sorted = [among(&["Knotty"]), among(&["=Plain"]), among(&[SWEET])].concat();
    assert_eq!(passing(&["--sort", "level:desc"])[..sorted.len()], sorted);
}

#[test]
fn a_test_takes_several_values_or_a_field() {
    let scratch = scratch();
    let records =
        json_lines(&scratch.run("classify a.txt --with er,ep,filled,solution,b --records -").stdout);
    let has = |it: &Value, name: &str| it["used"].as_array().unwrap().contains(&json!(name));
    type Holds<'a> = &'a dyn Fn(&Value) -> bool;
    let cases: [(&str, Holds); 8] = [
        ("hardest=pointing, xy-wing", &|it| it["hardest"] == "pointing" || it["hardest"] == "xy-wing"),
        ("clues!=..23,25", &|it| it["clues"] == 24 || it["clues"].as_u64() > Some(25)),
        ("er=1.5,7.1..7.2", &|it| [1.5, 7.1, 7.2].map(Some).contains(&it["er"].as_f64())),
        ("used=claiming,xy-wing", &|it| has(it, "claiming") || has(it, "xy-wing")),
        ("used!=claiming,xy-wing", &|it| !has(it, "claiming") && !has(it, "xy-wing")),
        ("er=ep", &|it| it["er"] == it["ep"]),
        ("filled!=solution", &|it| it["status"] == "stuck"),
        ("b>ep", &|it| it["b"].as_f64() > it["ep"].as_f64()),
    ];
    for (test, holds) in cases {
        assert_eq!(filtered(&scratch, &["a.txt", "--where", test]), puzzles_where(&records, holds), "{test}");
    }
    for (test, cause) in [
        ("grade=clues", "cannot be compared with the field clues"),
        ("filled<puzzle", "only = and !="),
        ("er=7,2", "with a point"),
    ] {
        let ran = scratch.run(&format!("filter a.txt --where {test}"));
        assert!(ran.status == 2 && ran.stderr.contains(cause), "{}", ran.stderr);
    }
}

#[test]
fn a_kept_column_compares_with_a_field_and_keeps_its_commas() {
    let easy = Puzzle::random_minimal(0).to_string();
    let record =
        &json_lines(&Scratch::with(&[("a", &easy)]).run("classify a --with er --records -").stdout)[0];
    let er = &record["er"];
    let table = format!("id;puzzle;rating;by\n1;{easy};{er};Doe, Jo\n2;{easy};12,5;Doe\n3;{easy};0;er\n");
    let scratch = Scratch::with(&[("a.csv", &table)]);
    for (test, ids) in [
        ("kept.rating=er", "1"),
        ("er<kept.rating", "2"),
        ("kept.id=1,3", "13"),
        ("kept.id=1, 3", "13"),
        ("kept.rating=12,5", "2"),
        ("kept.by=Doe, Jo", "1"),
        ("kept.by=\"er\",Doe", "23"),
        ("kept.by=er", "3"),
        ("kept.id>kept.rating", "3"),
    ] {
        let rows = filtered(&scratch, &["a.csv", "--where", test]);
        assert_eq!(String::from_iter(rows[1..].iter().map(|row| &row[..1])), ids, "{test}");
    }
}

#[test]
fn a_fault_names_its_line() {
    for (from, to, line, cause) in [
        ("x-wing,xy", "x-wnig,xy", 1, "did you mean \"x-wing\""),
        ("claiming = 50", "claiming = 0.5", 7, "a whole number"),
        ("claiming = 50", "claiming = \"50\"", 7, "a whole number"),
        ("claiming = 50", "claming = 50", 7, "did you mean \"claiming\""),
        ("claiming = 50", "pointing = 50", 7, "duplicate"),
        ("claiming = 50", "", 3, "none for claiming"),
        ("[weights]", "[wieghts]", 3, "unknown field `wieghts`"),
        ("[\"grade=easy\"]", "\"grade=easy\"", 18, "where = [\""),
        ("name = \"Knotty\"", "name = Knotty", 21, "quoted"),
        ("name = \"Knotty\"", "name = \" \"", 21, "needs a name"),
        ("name = \"Knotty\"", "", 20, "missing field `name`"),
        ("cost>400", "price>400", 22, "unknown field \"price\""),
        ("cost>400", "cost>much", 22, "a whole number"),
        ("cost>400", "hardest=aic", 22, "unknown value \"aic\""),
        ("cost>400", "moves.aic=1", 22, "not in the ordering"),
        ("cost>400", "level=Knotty", 22, "cannot test level"),
        ("cost>400", "er=kept.rating", 22, "cannot test kept.rating"),
    ] {
        let scratch = Scratch::with(&[("a.txt", &mixed_list()), ("s.toml", &HOUSE.replacen(from, to, 1))]);
        for command in ["classify a.txt --scale s.toml", "scales s.toml"] {
            let ran = scratch.run(command);
            let is_named =
                ran.stderr.contains(&format!("s.toml, line {line}: ")) && ran.stderr.contains(cause);
            assert!(ran.status == 2 && is_named, "{to}: {}", ran.stderr);
        }
    }
}

#[test]
fn a_field_that_means_nothing_is_refused_with_the_remedy() {
    let scratch = scratch();
    for (arguments, cause) in [
        ("classify a.txt --with level", "such as --scale everyday"),
        ("filter a.txt --sort cost", "such as --scale hodoku"),
        ("generate --count 1 --scale everyday --where cost>1", "the scale has none"),
        ("classify a.txt --with moves.aic", "add it with --order"),
        (
            "classify a.txt --scale house.toml --order human",
            "line 3: each technique of the ordering needs a weight",
        ),
        ("filter a.txt --where grade=hardest", "cannot be compared with the field hardest"),
        ("classify a.txt --scale evryday", "the choices are everyday, hodoku"),
    ] {
        let ran = scratch.run(arguments);
        assert!(ran.status == 2 && ran.stderr.contains(cause), "{arguments}: {}", ran.stderr);
    }
}

#[test]
fn a_printed_scale_is_the_built_in_one_and_reports_merge_only_on_the_same() {
    let scratch = scratch();
    let text = scratch.run("scales hodoku").stdout;
    std::fs::write(scratch.0.path().join("copy.toml"), format!("\u{feff}{}", text.replace('\n', "\r\n")))
        .unwrap();
    std::fs::write(scratch.0.path().join("other.toml"), text.replace("cost<=800", "cost<=700")).unwrap();
    for (name, flags) in [("whole", "hodoku"), ("1", "hodoku --shard 1/2"), ("2", "copy.toml --shard 2/2")] {
        scratch.run(&format!("classify a.txt --scale {flags} --report {name}.json"));
    }
    let summary = scratch.run("merge 1.json 2.json --report sum.json").stdout;
    let [mut sum, mut whole] = ["sum.json", "whole.json"].map(|name| scratch.json(name));
    assert_eq!(
        whole["scale"]["level"][0],
        json!({"name": "easy", "where": ["hardest<=hidden-single", "cost<=800"]})
    );
    sum["run"].take();
    whole["run"].take();
    assert_eq!(sum, whole);
    let rows = summary.split("\nLevel\n").nth(1).unwrap().lines().take(5);
    let names = Vec::from_iter(rows.filter_map(|row| row.split_whitespace().next()));
    assert_eq!(names, ["easy", "medium", "hard", "unfair", "extreme"]);

    for (flags, cause) in
        [("--scale other.toml", "their levels differ"), ("", "only 1.json was made with the scale")]
    {
        scratch.run(&format!("classify a.txt {flags} --shard 2/2 --report 3.json"));
        let ran = scratch.run("merge 1.json 3.json");
        assert!(ran.status == 2 && ran.stderr.contains(cause), "{}", ran.stderr);
    }
}

#[test]
fn quotas_fill_levels_that_minimal_puzzles_never_have_and_records_name_them() {
    let scratch = scratch();
    let quotas = [("level=Beginner", 3), ("level=Hard and moves=1", 2), ("level=Easy", 2)];
    let generate = |flags: &str| {
        let mut command =
            scratch.command(&format!("generate --scale everyday --seed 1 --with moves --records - {flags}"));
        quotas.iter().for_each(|(tests, count)| _ = command.arg(format!("--quota={tests}:{count}")));
        json_lines(&String::from_utf8(command.output().unwrap().stdout).unwrap())
    };
    let records = generate("--threads 1");
    for (tests, count) in quotas {
        let own = Vec::from_iter(records.iter().filter(|it| it["quota"] == tests));
        let passes = |it: &&Value| {
            tests.contains(it["level"].as_str().unwrap()) && it["moves"] == u8::from(tests.len() > 14)
        };
        assert!(own.len() == count && own.iter().all(passes), "{records:?}");
    }
    assert_eq!(generate("--threads 3"), records);

    let puzzles = |records: &[Value]| BTreeSet::from_iter(records.iter().map(|it| it["puzzle"].to_string()));
    let disguised =
        |it: &Value| it["puzzle"].as_str().unwrap().parse::<Puzzle>().unwrap().random_isomorph(1).to_string();
    std::fs::write(
        scratch.0.path().join("old.txt"),
        Vec::from_iter(records.iter().map(disguised)).join("\n"),
    )
    .unwrap();
    let fresh = generate("--against old.txt --against a.txt");
    assert!(fresh.len() == records.len() && puzzles(&fresh).is_disjoint(&puzzles(&records)));
}

#[test]
fn a_plain_count_is_made_up_past_an_archive() {
    let scratch = Scratch::with(&[]);
    let first = scratch.run("generate --count 5 --seed 1").stdout;
    std::fs::write(scratch.0.path().join("old.txt"), &first[..3 * 82]).unwrap();
    let later = scratch.run("generate --count 5 --seed 1 --against old.txt").stdout;
    assert!(later.starts_with(&first[3 * 82..]) && later.lines().count() == 5);
}

#[test]
fn a_book_has_the_levels_of_the_scale_in_their_order() {
    let scratch = scratch();
    let records = json_lines(&scratch.run("classify a.txt --scale everyday --records -").stdout);
    let levels = ["Beginner", "Easy", "Medium", "Tricky", "Hard", "Fiendish", "Extreme"];
    let of_level = |name| records.iter().filter(move |it| it["level"] == name);
    let row = |it: &Value| format!("{},{}\n", it["puzzle"].as_str().unwrap(), it["level"].as_str().unwrap());
    let table = String::from_iter(levels.into_iter().flat_map(of_level).map(row));
    std::fs::write(scratch.0.path().join("a.csv"), format!("puzzle,name\n{table}")).unwrap();
    let pages = |arguments| {
        scratch.run(&format!("print {arguments} --output a.pdf"));
        std::fs::read(scratch.0.path().join("a.pdf")).unwrap()
    };
    let by_column = pages("a.csv --level kept.name --label kept.name --book --title T");
    assert!(pages("a.txt --scale everyday --book --title T") == by_column);

    // These levels differ only in their effort.
    let easy =
        scratch.run("generate --seed 1 --scale everyday --quota level=Beginner:1 --quota level=Easy:1");
    std::fs::write(scratch.0.path().join("b.txt"), &easy.stdout).unwrap();
    std::fs::write(scratch.0.path().join("c.txt"), [&easy.stdout[82..], &easy.stdout[..82]].concat())
        .unwrap();
    assert!(pages("b.txt --scale everyday --sort grade") == pages("c.txt --scale everyday --sort grade"));
}

#[test]
fn crafting_finds_the_clues_of_a_level_and_a_timeout_names_the_quota() {
    let scratch = scratch();
    let generate =
        |flags| scratch.run(&format!("generate --seed 1 --scale everyday --quota level=Medium:1 {flags}"));
    assert_eq!(generate("--quota level=Beginner:2 --method crafted").stdout.lines().count(), 3);
    let stderr = generate("--quota level=Beginner:1 --clues 24..28 --timeout 0.001").stderr;
    assert!(stderr.contains("the first quota that is not full is level="), "{stderr}");
}

#[test]
fn an_explanation_has_the_numbers_behind_its_level() {
    let text = "level = [{ name = \"A\", where = [\"effort<1\"] }]";
    let scratch =
        Scratch::with(&[("a", &Puzzle::random_minimal(0).to_string()), ("s.toml", text), ("empty.toml", "")]);
    let record = &json_lines(&scratch.run("classify a --with effort --records -").stdout)[0];
    let words =
        Vec::from_iter(scratch.run("explain a --scale s.toml").stdout.split_whitespace().map(String::from));
    let expected = format!("Level: none, with clues={}, effort={}.", record["clues"], record["effort"]);
    assert!(words.join(" ").contains(&expected), "{words:?}");
    assert!(scratch.run("scales empty.toml").stderr.contains("has no order"));
}

#[cfg(unix)]
#[test]
fn the_guide_to_a_year_of_dailies_runs() {
    let guide = include_str!("../../docs/guides/dailies.md");
    let archive =
        String::from_iter(include_str!("../../datasets/minimal.txt").split_inclusive('\n').take(200));
    let house = crate::support::fenced(guide, "toml").next().unwrap();
    let scratch = Scratch::with(&[("house.toml", house), ("archive.txt", &archive)]);
    scratch.follow(&guide.replace("datasets/minimal.txt", "archive.txt"));
    let lines = ["year.txt", "sundays.csv"].map(|name| scratch.read(name).lines().count());
    assert_eq!(lines, [365, 53]);
    assert_eq!(scratch.read("learned.toml").matches("[[level]]").count(), 4);
}
