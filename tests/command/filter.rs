use serde_json::Value;

use crate::support::{Scratch, easy_line, json_lines, mixed_list};

#[test]
fn conditions_pass_the_puzzles_whose_records_meet_them() {
    let text = mixed_list();
    let scratch = Scratch::with(&[("a.txt", &text)]);
    let records = json_lines(&scratch.run("classify a.txt --essential --records -").stdout);
    let has = |list: &Value, name: &str| list.as_array().is_some_and(|list| list.contains(&name.into()));
    let check = |flags: &str, passes: &dyn Fn(&Value) -> bool| {
        let line = |record: &Value| text.lines().nth(record["line"].as_u64().unwrap() as usize - 1).unwrap();
        let expected: Vec<_> = records.iter().filter(|record| passes(record)).map(line).collect();
        assert!(!expected.is_empty() && expected.len() < records.len(), "{flags}");
        assert_eq!(
            scratch.run(&format!("filter a.txt {flags}")).stdout.lines().collect::<Vec<_>>(),
            expected,
            "{flags}"
        );
    };
    check("--grade hard,fiendish", &|it| it["grade"] == "hard" || it["grade"] == "fiendish");
    check("--hardest pointing", &|it| it["hardest"] == "pointing");
    check("--needs xy-chain", &|it| has(&it["essential"], "xy-chain"));
    check("--uses pointing --without claiming", &|it| {
        has(&it["used"], "pointing") && !has(&it["used"], "claiming")
    });
    check("--status stuck,no-solution", &|it| it["status"] == "stuck" || it["status"] == "no-solution");
    check("--clues 24..25", &|it| it["clues"] == 24 || it["clues"] == 25);
    assert_eq!(scratch.run("filter a.txt --uses trial-1").status, 2);
}

#[test]
fn a_limit_takes_the_first_and_a_sample_depends_only_on_its_seed() {
    let scratch = Scratch::with(&[("a.txt", &mixed_list())]);
    let all = scratch.run("filter a.txt --grade easy").stdout;
    assert!(scratch.run("filter a.txt --grade easy --limit 3").stdout.lines().eq(all.lines().take(3)));
    let sample = |flags: &str| scratch.run(&format!("filter a.txt --grade easy --sample 5 {flags}")).stdout;
    let drawn = sample("--seed 1 --threads 1");
    assert!(drawn.lines().count() == 5 && drawn.lines().eq(all.lines().filter(|line| drawn.contains(line))));
    assert_eq!(sample("--seed 1 --threads 5"), drawn);
    assert_ne!(sample("--seed 2"), drawn);
}

#[test]
fn forms_pass_as_they_came_under_one_header() {
    let cells = easy_line().trim().to_owned();
    let table = format!("id;puzzle\n\"a;1\";{cells}\n");
    let rows: String = (0..9).map(|row| format!("|{}|\n", &cells[row * 9..][..9])).collect();
    let grid = format!("Grid 1\n+---+\n{rows}+---+\n");
    let (grids, json) = (grid.repeat(2), format!("[\"{cells}\"]"));
    let scratch = Scratch::with(&[("a.csv", &table), ("b.txt", &grids), ("c.json", &json)]);
    assert_eq!(scratch.run("filter a.csv a.csv").stdout, format!("{table}\"a;1\";{cells}\n"));
    assert_eq!(scratch.run("filter b.txt").stdout, format!("{grid}\n{grid}\n"));
    assert_eq!(scratch.run("filter a.csv b.txt c.json --whole-rows=false").stdout, easy_line().repeat(4));
    assert!(scratch.run("filter b.txt c.json").stderr.contains("--whole-rows=false"));
    let mixed = scratch.run("filter a.csv b.txt");
    assert!(mixed.status == 2 && mixed.stderr.contains("different headers"));
}

#[test]
fn completions_and_the_man_page_know_the_flags() {
    let scratch = Scratch::with(&[]);
    assert!(scratch.run("completions bash").stdout.contains("rotate-180"));
    let page = scratch.run("man").stdout;
    assert!(page.contains(".SH \"NINEFOLD FILTER\"") && page.contains("symmetry"));
}

#[test]
fn rows_of_json_pass_whole() {
    let row = |id: usize, place: usize| {
        format!(
            "{{\"id\": {id}, \"game\": {{\"puzzle\": \"{}\"}}, \"by\": \"é\"}}\n",
            crate::support::PUZZLES[place]
        )
    };
    let rows = [row(1, 0), row(2, 1), row(3, 0)];
    let list = format!("[{}]", rows.join(","));
    let scratch = Scratch::with(&[("a.jsonl", &rows.concat().replace('\n', "\r\n")), ("a.json", &list)]);
    assert_eq!(scratch.run("filter a.jsonl --where kept.id>1").stdout, rows[1..].concat());
    assert_eq!(scratch.run("dedupe a.jsonl --whole-rows").stdout, rows[..2].concat());
    assert_eq!(scratch.run("dedupe a.jsonl --whole-rows=false").stdout.len(), 2 * 82);
    let passed: serde_json::Value =
        serde_json::from_str(&scratch.run("filter a.json --where kept.id>1").stdout).unwrap();
    assert_eq!(passed, serde_json::json!(crate::support::json_lines(&rows[1..].concat())));
    let nothing = scratch.run("filter a.json --where kept.id>7").stdout;
    assert_eq!(scratch.pipe("solve", nothing.as_bytes(), 100).status, 0);
    assert_eq!(scratch.pipe("solve", br#"[{"id": 1}]"#, 100).status, 2);
}

#[test]
fn rows_of_xml_pass_whole_within_their_root() {
    let game = |id: usize| format!("<game id=\"{id}\" data=\"{}\"/>\n", crate::support::PUZZLES[id]);
    let file = |games: String| format!("<?xml version=\"1.0\"?>\n<set by=\"me\">\n{games}</set>\n");
    let scratch = Scratch::with(&[("a.xml", &file((0..3).map(game).collect()))]);
    assert_eq!(scratch.run("filter a.xml --where kept.id=1").stdout, file(game(1)));
}

#[test]
fn kept_numbers_are_compared_exactly_or_counted_aloud() {
    let long = "7".repeat(80);
    let values = [&format!("{long}1"), &format!("{long}2"), "\"1,234.5\"", "999", "n/a", "\"1,234\"", ""];
    let rows = values.map(|value| format!("{},{value}\n", crate::support::PUZZLES[0]));
    let scratch = Scratch::with(&[("a.csv", &format!("puzzle,x\n{}", rows.concat()))]);
    let ran = scratch.run(&format!("filter a.csv --where kept.x={long}2"));
    assert_eq!((ran.status, ran.stdout), (0, format!("puzzle,x\n{}", rows[1])));
    let ran = scratch.run("filter a.csv --where kept.x>1000");
    assert_eq!((ran.status, ran.stdout), (1, format!("puzzle,x\n{}", rows[..3].concat())));
    assert!(
        ran.stderr.contains("left out 2 rows") && ran.stderr.contains("\"n/a\" in a.csv, line 6"),
        "{}",
        ran.stderr
    );
}

#[test]
fn a_kept_value_that_was_guarded_from_spreadsheets_reads_back_as_it_was() {
    let values = ["-x", "'-x", "'tis", "=1+1"];
    let rows = values.map(|value| format!("{},{value}\n", crate::support::PUZZLES[0]));
    let scratch = Scratch::with(&[("a.csv", &format!("puzzle,x\n{}", rows.concat()))]);
    scratch.run("classify a.csv --keep x --records b.csv");
    assert!(scratch.read("b.csv").contains(",'-x"));
    let records = crate::support::json_lines(&scratch.run("classify b.csv --keep x --records -").stdout);
    assert_eq!(Vec::from_iter(records.iter().map(|it| it["kept"]["x"].as_str().unwrap())), values);
}

#[test]
fn a_condition_that_nothing_can_meet_is_explained() {
    let scratch = Scratch::with(&[("a.txt", &crate::support::easy_line())]);
    for (condition, cause) in
        [("--needs x-wing", "covered by skyscraper"), ("--grade extreme", "no technique of the grade")]
    {
        let ran = scratch.run(&format!("filter a.txt {condition}"));
        assert!(ran.status == 0 && ran.stdout.is_empty() && ran.stderr.contains(cause), "{}", ran.stderr);
    }
    assert_eq!(scratch.run("filter a.txt --needs xy-chain").stderr, "");
}
