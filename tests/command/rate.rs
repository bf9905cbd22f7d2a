//! `rate`, the fields `er`, `ep` and `ed`, and `explain --explainer`.

use ninefold::Puzzle;
use serde_json::Value;

use crate::support::{PUZZLES, Scratch, easy_line, json_lines, mixed_list, solution};

fn list() -> String {
    PUZZLES.iter().map(|puzzle| format!("{puzzle}\n")).collect()
}

fn tenths(value: &Value) -> i64 {
    (value.as_f64().unwrap() * 10.0).round() as i64
}

#[test]
fn rate_prints_what_the_fields_hold_on_any_threads_and_back_end() {
    let scratch = Scratch::with(&[("list.txt", &mixed_list())]);
    let line = |record: &Value| match (
        record["puzzle"].as_str(),
        ["er", "ep", "ed"].map(|it| record[it].as_f64()),
    ) {
        (Some(puzzle), [Some(er), Some(ep), Some(ed)]) => format!("{puzzle} ED={er:.1}/{ep:.1}/{ed:.1}\n"),
        (Some(puzzle), [None, None, None]) => format!("{puzzle} {}\n", record["status"].as_str().unwrap()),
        _ => "malformed\n".into(),
    };
    let records = json_lines(&scratch.run("classify list.txt --with er,ep,ed --records -").stdout);
    let expected = String::from_iter(records.iter().map(line));
    assert!(
        ["no-solution\n", "multiple-solutions\n", "ED=0.0/0.0/0.0", "ED=7.1/"]
            .iter()
            .all(|it| expected.contains(it))
    );
    for options in ["--threads 1", "--threads 3 --backend reference"] {
        let ran = scratch.run(&format!("rate list.txt {options}"));
        assert_eq!((ran.status, ran.stdout), (1, expected.clone()));
    }
    for name in ["er", "ep", "ed"] {
        let alone = json_lines(&scratch.run(&format!("classify list.txt --with {name} --records -")).stdout);
        assert!(alone.iter().map(|it| &it[name]).eq(records.iter().map(|it| &it[name])), "{name}");
    }
}

#[test]
fn a_format_has_the_codes_of_serate_and_no_others() {
    let scratch = Scratch::with(&[("list.txt", &format!("# Two\n{0}{0}", easy_line()))]);
    let puzzle = easy_line().trim().to_owned();
    let ran = scratch.run("rate list.txt --format %n:%g;%d,%p,%r%%é");
    assert_eq!(ran.stdout, format!("1:{puzzle};1.0,1.0,1.0%é\n2:{puzzle};1.0,1.0,1.0%é\n"));
    let times = scratch.run("rate list.txt --format %e").stdout;
    assert_eq!(times.lines().filter(|line| line.parse::<f64>().is_ok()).count(), 2);
    for (format, cause) in [("%g%x", "%x is no code"), ("%r%", "% is no code"), ("%g\n%r", "line break")] {
        let ran = scratch.run(&format!("rate list.txt --format {format}"));
        assert!(ran.status == 2 && ran.stdout.is_empty() && ran.stderr.contains(cause), "{}", ran.stderr);
    }
}

#[test]
fn tests_that_stop_early_pass_the_puzzles_that_whole_ratings_would() {
    let scratch = Scratch::with(&[("list.txt", &list())]);
    let records = json_lines(&scratch.run("classify list.txt --with er,ep --records -").stdout);
    type Holds = fn(i64, i64) -> bool;
    let cases: [(&str, Holds); 6] = [
        ("er<=4.2", |er, _| er <= 42),
        ("er<2.6", |er, _| er < 26),
        ("er>=7.1", |er, _| er >= 71),
        ("er!=1.5", |er, _| er != 15),
        ("er=2..6.65", |er, _| (20..=66).contains(&er)),
        ("ep<=1.2 --where er>6.6", |er, ep| ep <= 12 && er > 66),
    ];
    for (test, holds) in cases {
        let passing = records.iter().filter(|it| holds(tenths(&it["er"]), tenths(&it["ep"])));
        let expected = String::from_iter(passing.map(|it| format!("{}\n", it["puzzle"].as_str().unwrap())));
        assert!(!expected.is_empty() && expected != list(), "{test}");
        assert_eq!(scratch.run(&format!("filter list.txt --where {test}")).stdout, expected, "{test}");
    }
    let made = scratch.run("generate --count 3 --seed 1 --where er=4.2").stdout;
    assert_eq!(scratch.pipe("rate --format %r", made.as_bytes(), 4096).stdout, "4.2\n".repeat(3));
}

#[test]
fn a_rating_that_takes_too_long_is_given_up_alone() {
    let deep = include_str!("../properties/deep.txt").lines().last().unwrap();
    let scratch = Scratch::with(&[("list.txt", &format!("{0}{deep}\n{0}", easy_line()))]);
    let ran = scratch.run("rate list.txt --format %r --time-limit 0.001");
    assert_eq!((ran.status, ran.stdout.as_str()), (1, "1.0\ntimed-out\n1.0\n"), "{}", ran.stderr);
    let ran = scratch.run("explain list.txt --line 2 --explainer --time-limit 0.001");
    assert!(ran.status == 1 && ran.stdout.is_empty() && ran.stderr.contains("timed-out"), "{}", ran.stderr);
}

#[test]
fn the_explained_steps_solve_the_puzzle_and_give_its_ratings() {
    let scratch = Scratch::with(&[("list.txt", &list())]);
    let rated = scratch.run("rate list.txt --format %r").stdout;
    let (line, er) = (1..).zip(rated.lines()).max_by_key(|(_, er)| *er).unwrap();
    let ran = scratch.run(&format!("explain list.txt --line {line} --explainer --json --report a.html"));
    let (path, puzzle): (Value, &Puzzle) = (serde_json::from_str(&ran.stdout).unwrap(), &PUZZLES[line - 1]);
    let (steps, mut grid) = (path["steps"].as_array().unwrap(), puzzle.to_string().into_bytes());
    for place in steps.iter().flat_map(|step| step["places"].as_array().unwrap()) {
        let [row, column, digit] = ["row", "column", "digit"].map(|it| place[it].as_u64().unwrap() as usize);
        grid[9 * row + column - 10] = b'0' + digit as u8;
    }
    assert_eq!(grid, solution(puzzle).into_bytes());
    assert_eq!(steps.iter().map(|step| tenths(&step["rating"])).max(), Some(tenths(&path["er"])));
    assert_eq!((path["er"].to_string().as_str(), &path["ed"]), (er, &steps[0]["rating"]));
    let chains = steps.iter().filter(|step| step["branches"][0].is_array()).count();
    assert!(chains > 0 && scratch.read("a.html").matches("complexity ").count() == chains);
    let text = scratch.run(&format!("explain list.txt --line {line} --explainer")).stdout;
    assert!(text.contains(&format!("ER {er},")) && text.matches("complexity ").count() == chains);

    let open = scratch.run(&format!("explain {} --explainer --json", ".".repeat(81))).stdout;
    assert!(open.contains(r#""status":"multiple-solutions","er":null"#), "{open}");
    assert_eq!(scratch.run("explain list.txt --line 1 --explainer --order expert").status, 2);
}
