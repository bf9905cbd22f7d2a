//! `minimize`, and the fields of the hierarchy and of a puzzle's structure.

use ninefold::{Puzzle, Symmetry};

use crate::support::{PUZZLES, Scratch, json_lines, mixed_list, solution};

#[test]
fn minimize_gives_minimal_puzzles_that_depend_on_the_seed_alone() {
    let grid = solution(&PUZZLES[0]);
    let list = format!("{grid}\n").repeat(50)
        + &format!("{}\n11{}\n1.3..\n{}\n", ".".repeat(81), ".".repeat(79), PUZZLES[1]);
    let scratch = Scratch::with(&[("list.txt", &list)]);
    let ran = scratch.run("minimize list.txt --seed 1 --threads 1");
    let lines = Vec::from_iter(ran.stdout.lines());
    assert_eq!(
        (ran.status, &lines[50..]),
        (1, &["multiple-solutions", "no-solution", "malformed", &PUZZLES[1].to_string()][..])
    );
    assert!(lines[0] != lines[1] && lines[..50].iter().all(|line| solution(&line.parse().unwrap()) == grid));
    let puzzles = lines[..50].join("\n") + "\n";
    assert_eq!(scratch.pipe("filter --where minimal=true", puzzles.as_bytes(), 9999).stdout, puzzles);
    assert_eq!(scratch.run("minimize list.txt --seed 1 --threads 3 --backend reference").stdout, ran.stdout);
    assert_ne!(scratch.run("minimize list.txt --seed 2").stdout, ran.stdout);
}

#[test]
fn minimize_keeps_the_mirror_that_a_puzzle_has() {
    let made =
        Scratch::with(&[]).run("generate --count 20 --seed 1 --symmetry mirror --method random-add").stdout;
    let transposed =
        |line: &str| String::from_iter((0..81).map(|cell| line.as_bytes()[cell % 9 * 9 + cell / 9] as char));
    let list = String::from_iter(made.lines().map(|line| format!("{line}\n{}\n", transposed(line))));
    let fewer =
        Scratch::with(&[("list.txt", &list)]).run("minimize list.txt --seed 1 --symmetry mirror").stdout;
    assert!(fewer.matches('.').count() > list.matches('.').count());
    assert!(fewer.lines().all(|line| Symmetry::Mirror.holds_for(&line.parse::<Puzzle>().unwrap())));
}

#[test]
fn tests_that_stop_early_pass_the_puzzles_that_whole_values_would() {
    let scratch =
        Scratch::with(&[("list.txt", &(mixed_list() + "\n" + include_str!("../properties/deep.txt")))]);
    let records =
        json_lines(&scratch.run("classify list.txt --with depth,b,bxb,backdoor --records -").stdout);
    for (field, value) in [("depth", 1), ("depth", 2), ("b", 1), ("b", 3), ("bxb", 1), ("backdoor", 1)] {
        for (operator, orders) in
            [("<", &[-1][..]), ("<=", &[-1, 0]), ("=", &[0]), ("!=", &[-1, 1]), (">=", &[0, 1]), (">", &[1])]
        {
            let passes = |known: i64| orders.contains(&(known - value).signum());
            let expected = records.iter().filter(|record| record[field].as_i64().is_some_and(passes)).count();
            let ran = scratch.run(&format!("filter list.txt --where {field}{operator}{value}"));
            assert_eq!(ran.stdout.lines().count(), expected, "{field}{operator}{value}");
        }
    }
}

#[test]
fn the_measures_of_generate_are_fields() {
    let scratch = Scratch::with(&[]);
    let made = scratch.run("generate --count 30 --seed 1 --measures").stdout;
    let records = scratch.pipe("classify --with opening,turn,hunt --records -", made.as_bytes(), 9999).stdout;
    let line = |record: serde_json::Value| {
        let turn = record["turn"].as_u64().map_or("-".into(), |turn| format!("{turn}%"));
        format!(
            "{} opening={} turn={turn} hunt={}\n",
            record["puzzle"].as_str().unwrap(),
            record["opening"],
            record["hunt"]
        )
    };
    assert_eq!(String::from_iter(json_lines(&records).into_iter().map(line)), made);
}
