//! `--where` and `--sort`, against the records of `classify`.

use std::cmp::Reverse;

use serde_json::Value;

use crate::support::{PUZZLES, Scratch, json_lines, mixed_list};

const GRADES: [&str; 5] = ["easy", "medium", "hard", "fiendish", "extreme"];

/// The lines of a list with every status, each with its record.
fn listed(scratch: &Scratch) -> Vec<(String, Value)> {
    let (text, ran) =
        (scratch.read("a.txt"), scratch.run("classify a.txt --with essential,canon --records -"));
    let lines: Vec<_> = text.lines().map(|line| format!("{line}\n")).collect();
    let puzzles = json_lines(&ran.stdout).into_iter().filter(|record| !record["puzzle"].is_null());
    puzzles.map(|record| (lines[record["line"].as_u64().unwrap() as usize - 1].to_owned(), record)).collect()
}

fn text(lines: &[(String, Value)]) -> String {
    lines.iter().map(|(line, _)| line.as_str()).collect()
}

fn grade(record: &Value) -> Option<usize> {
    GRADES.iter().position(|grade| record["grade"] == *grade)
}

fn has(list: &Value, name: &str) -> Option<bool> {
    Some(list.as_array()?.iter().any(|it| it == name))
}

/// An argument, and what it should make of a record.
type Reading<'a, T> = (&'a str, &'a dyn Fn(&Value) -> T);

#[test]
fn a_test_passes_the_puzzles_whose_records_meet_it() {
    let scratch = Scratch::with(&[("a.txt", &mixed_list())]);
    let (all, canon) = (listed(&scratch), PUZZLES[1].canonical().to_string());
    let number = |record: &Value, field: &str| record[field].as_u64();
    let cases: [Reading<bool>; 16] = [
        ("clues<24", &|it| number(it, "clues") < Some(24)),
        ("clues!=24", &|it| it["clues"] != 24),
        ("clues=23..24", &|it| matches!(number(it, "clues"), Some(23..=24))),
        ("clues!=23..25 --where clues==..26", &|it| matches!(number(it, "clues"), Some(..=22 | 26))),
        ("open!=0", &|it| number(it, "open") > Some(0)),
        ("open<=40 --where candidates>0", &|it| matches!(number(it, "open"), Some(1..=40))),
        ("index>=50 --where status=solved", &|it| {
            number(it, "index") >= Some(50) && it["status"] == "solved"
        }),
        ("status!=solved", &|it| it["status"] != "solved"),
        ("grade>=hard", &|it| grade(it) >= Some(2)),
        ("grade!=easy --grade easy,medium", &|it| it["grade"] == "medium"),
        ("hardest<=pointing --where hardest>hidden-single", &|it| it["hardest"] == "pointing"),
        ("hardest=xy-chain:6", &|it| it["hardest"] == "xy-chain"),
        ("used=pointing --where used!=claiming", &|it| {
            has(&it["used"], "pointing") == Some(true) && has(&it["used"], "claiming") == Some(false)
        }),
        ("essential=xy-chain", &|it| has(&it["essential"], "xy-chain") == Some(true)),
        ("essential!=hidden-single", &|it| has(&it["essential"], "hidden-single") == Some(false)),
        (&format!("canon={canon}"), &|it| it["canon"] == canon),
    ];
    for (test, passes) in cases {
        let expected: Vec<_> = all.iter().filter(|(_, record)| passes(record)).cloned().collect();
        assert!((1..all.len()).contains(&expected.len()), "{test} decides nothing");
        assert_eq!(scratch.run(&format!("filter a.txt --where {test}")).stdout, text(&expected), "{test}");
    }
    assert_eq!(scratch.run("filter a.txt --where grade>easy --grade easy").stdout, "");
}

#[test]
fn sorting_keeps_ties_in_order_and_puts_nulls_last() {
    let scratch = Scratch::with(&[("a.txt", &(mixed_list() + "\n").repeat(3))]);
    let all = listed(&scratch);
    let keys: [Reading<Option<usize>>; 4] = [
        ("grade", &grade),
        ("open", &|it| it["open"].as_u64().map(|open| open as usize)),
        ("clues", &|it| it["clues"].as_u64().map(|clues| clues as usize)),
        ("line", &|it| it["line"].as_u64().map(|line| line as usize)),
    ];
    for (field, key) in keys {
        let (mut up, mut down) = (all.clone(), all.clone());
        up.sort_by_key(|(_, record)| (key(record).is_none(), key(record)));
        down.sort_by_key(|(_, record)| Reverse(key(record)));
        for (sort, expected) in [(field.to_owned(), up), (format!("{field}:desc"), down)] {
            let sorted =
                |more: &str| scratch.run(&format!("filter a.txt --threads 3 --sort {sort} {more}")).stdout;
            assert_eq!(sorted(""), text(&expected), "{sort}");
            assert_eq!(sorted("--limit 17"), text(&expected[..17]), "{sort}");
            let solved: Vec<_> =
                expected.into_iter().filter(|(_, record)| record["status"] == "solved").collect();
            assert_eq!(sorted("--status solved --limit 99"), text(&solved[..99]), "{sort}");
        }
    }
}

#[test]
fn a_sample_is_drawn_and_then_sorted() {
    let scratch =
        Scratch::with(&[("a.txt", &PUZZLES.iter().map(|it| format!("{it}\n")).collect::<String>())]);
    let sample = scratch.run("filter a.txt --sample 9 --seed 1").stdout;
    let mut expected: Vec<_> = sample.split_inclusive('\n').collect();
    expected.sort();
    assert_eq!(scratch.run("filter a.txt --sample 9 --seed 1 --sort puzzle").stdout, expected.concat());
}

#[test]
fn kept_columns_compare_as_numbers_where_they_hold_some() {
    let ratings = ["9", "", "10,5", "n/a", "-1", "100", "2024-01-31"];
    let rows =
        Vec::from_iter(ratings.iter().zip(&*PUZZLES).map(|(rating, puzzle)| format!("{puzzle};{rating}\n")));
    let scratch = Scratch::with(&[("a.csv", &format!("puzzle;rating\n{}", rows.concat()))]);
    for (arguments, places) in [
        ("--where kept.rating>9", &[2, 5][..]),
        ("--where kept.rating=-1..10.5", &[0, 2, 4]),
        ("--where kept.rating!=9.0", &[2, 3, 4, 5, 6]),
        ("--where kept.rating=n/a", &[3]),
        ("--where kept.rating<2024-02-01", &[6]),
        ("--sort kept.rating", &[4, 0, 2, 5, 6, 3, 1]),
        ("--sort kept.2:desc", &[5, 2, 0, 4, 3, 6, 1]),
    ] {
        let expected = "puzzle;rating\n".to_owned() + &String::from_iter(places.iter().map(|&it| &*rows[it]));
        assert_eq!(scratch.run(&format!("filter a.csv {arguments}")).stdout, expected, "{arguments}");
    }
}

#[test]
fn a_generator_meets_tests_as_it_meets_the_flags_that_say_the_same() {
    let scratch = Scratch::with(&[]);
    for (tests, flags) in [
        ("--where grade=medium..hard --where clues<24", "--grade medium,hard --clues ..23"),
        (
            "--method crafted --where hardest=naked-pair --where clues=28",
            "--method crafted --hardest naked-pair --clues 28",
        ),
    ] {
        let made = |conditions| scratch.run(&format!("generate --count 3 --seed 5 {conditions}")).stdout;
        assert_eq!((made(tests).lines().count(), made(tests)), (3, made(flags)));
    }
    let stuck = scratch.run("generate --count 5 --seed 5 --where open>=45").stdout;
    let records = json_lines(&scratch.pipe("classify --records -", stuck.as_bytes(), 1000).stdout);
    assert!(records.len() == 5 && records.iter().all(|record| record["open"].as_u64() >= Some(45)));
}

#[test]
fn a_wrong_field_or_value_is_refused_with_the_choices() {
    let scratch = Scratch::with(&[("a.txt", &mixed_list())]);
    for (arguments, cause) in [
        ("classify a.txt --with colour", "the choices are file, line,"),
        ("filter a.txt --where colour=red", "canon, "),
        ("filter a.txt --where clues", "a shell needs the quotes"),
        ("filter a.txt --where clues=many", "clues takes a whole number, not \"many\""),
        ("filter a.txt --where clues=", "clues takes a whole number"),
        ("filter a.txt --where clues=30..20", "from the lesser value to the greater"),
        ("filter a.txt --where grade=tough", "the choices are easy, medium, hard, fiendish, extreme"),
        ("filter a.txt --where used=aic --order singles", "the choices are naked-single, hidden-single"),
        ("filter a.txt --where used>pointing", "used takes only = and !="),
        ("filter a.txt --where canon=123", "3 cells where 81"),
        ("filter a.txt --where sweeps=1", "cannot test sweeps; the choices are"),
        ("filter a.txt --sort used", "cannot sort by used; the choices are file,"),
        ("filter a.txt --sort clues:down", "the choices are asc, desc"),
        ("generate --count 1 --where line=1", "the choices are puzzle, clues,"),
        ("generate --count 1 --where clues<17", "fewer than 17 clues"),
        ("generate --count 1 --where grade<easy", "no puzzle can pass grade<easy"),
        ("generate --count 1 --where status=no-solution", "exactly one solution"),
    ] {
        let ran = scratch.run(arguments);
        assert!(
            ran.status == 2 && ran.stdout.is_empty() && ran.stderr.contains(cause),
            "{arguments}: {}",
            ran.stderr
        );
    }
}
