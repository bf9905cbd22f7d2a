//! `score`, `augment` and `split`.

use std::collections::{BTreeMap, HashSet};

use ninefold::Puzzle;
use serde_json::{Value, json};

use crate::support::{PUZZLES, Scratch, json_lines, solution};

fn lines(puzzles: impl IntoIterator<Item = impl ToString>) -> String {
    puzzles.into_iter().map(|puzzle| puzzle.to_string() + "\n").collect()
}

fn grid(value: &Value) -> Puzzle {
    value.as_str().unwrap().parse().unwrap()
}

/// Right, an echo, another's solution, one wrong blank, prose, and none, in turn.
fn answer(number: usize) -> Option<String> {
    let (puzzle, mut right) = (PUZZLES[number].to_string(), solution(&PUZZLES[number]));
    Some(match number % 6 {
        0 => format!("It is\n{right}."),
        1 => puzzle,
        2 => solution(&PUZZLES[0]),
        3 => {
            let blank = puzzle.rfind('.').unwrap();
            right.replace_range(blank..=blank, if &right[blank..=blank] == "1" { "2" } else { "1" });
            right
        }
        4 => "I cannot".into(),
        _ => return None,
    })
}

#[test]
fn scores_agree_with_a_plain_count_in_every_form() {
    let row = |number: usize| {
        format!("\"{}\",{},s{}", answer(number).unwrap_or_default(), PUZZLES[number], number % 2)
    };
    let object = |number: usize| {
        let mut row = json!({"grid": PUZZLES[number], "source": format!("s{}", number % 2)});
        let as_digits = |text: String| Vec::from_iter(text.chars().map(|cell| cell.to_digit(10)));
        answer(number)
            .into_iter()
            .for_each(|it| row["reply"] = if it.len() == 81 { json!(as_digits(it)) } else { json!(it) });
        row
    };
    // The first rows lack their answers, or offer another puzzle.
    let order = || (0..60).rev();
    let table = format!("reply,grid,source\n{}x,1.3,s0\n", lines(order().map(row)));
    let scratch = Scratch::with(&[
        ("a.csv", &table),
        ("a.jsonl", &(lines(order().map(object)) + r#"{"puzzle":"1.3......."}"#)),
    ]);
    for file in ["a.csv", "a.jsonl"] {
        let ran = scratch.run(&format!("score {file} --answer reply --keep source --with clues --records r.jsonl --report r.json --report r.html"));
        assert!(
            ran.status == 1 && ran.stdout.contains("Correct: 10 of 60 answers"),
            "{}{}",
            ran.stdout,
            ran.stderr
        );
        let records = json_lines(&scratch.read("r.jsonl"));
        for (number, record) in order().zip(&records) {
            let (puzzle, right) = (PUZZLES[number].to_string(), solution(&PUZZLES[number]));
            let given = if number % 6 == 0 {
                right.clone()
            } else {
                answer(number).filter(|it| it.len() == 81).unwrap_or_default()
            };
            let same = || given.chars().zip(right.chars()).zip(puzzle.chars()).filter(|((a, b), _)| a == b);
            let expected =
                json!([number % 6 == 0, same().count(), same().filter(|(_, cell)| *cell == '.').count()]);
            assert_eq!(
                json!([record["correct"], record["cells_right"], record["blanks_right"]]),
                expected,
                "{file} {number}"
            );
            if number % 6 == 3 {
                let blank = puzzle.rfind('.').unwrap();
                assert_eq!(record["first_wrong"], format!("r{}c{}", blank / 9 + 1, blank % 9 + 1));
                assert!(
                    record["status"] == "stuck"
                        || record["used"].as_array().unwrap().contains(&record["first_wrong_technique"])
                );
            }
        }
        assert_eq!((&records[60]["status"], &records[60]["correct"]), (&json!("malformed"), &Value::Null));
        let score = &scratch.json("r.json")["score"];
        assert_eq!(
            json!([score["answers"], score["unreadable"], score["first_wrong"]["given"]]),
            json!([60, 20, 10])
        );
        assert_eq!(
            json!([score["by"]["kept.source"]["s0"]["correct"], score["by"]["kept.source"]["s1"]["correct"]]),
            json!([10, 0])
        );
        let easy = records.iter().filter(|record| record["grade"] == "easy").count();
        assert_eq!(score["by"]["grade"]["easy"]["answers"], easy);
        assert!(scratch.read("r.html").contains("By clues"));
        let ran = scratch.run(&format!("score {file} --answer replies"));
        assert!(ran.status == 2 && ran.stderr.contains("no column \"replies\""), "{}", ran.stderr);
    }

    for shard in 1..=2 {
        scratch.run(&format!(
            "score a.csv --answer reply --keep source --with clues --shard {shard}/2 --report {shard}.json"
        ));
    }
    assert_eq!(scratch.run("merge 1.json 2.json --report sum.json").status, 0);
    assert_eq!(scratch.json("sum.json")["score"], scratch.json("r.json")["score"]);
    scratch.run("classify a.jsonl --with clues --report plain.json");
    assert!(scratch.run("merge sum.json plain.json").stderr.contains("made with scores by grade"));
}

#[test]
fn any_solution_of_an_open_puzzle_is_correct_and_a_full_grid_must_obey_the_rules() {
    let (blank, full) = (".".repeat(81), solution(&PUZZLES[0]));
    let table = format!("puzzle,answer\n{blank},{full}\n{blank},{}\n", "123456789".repeat(9));
    let records = json_lines(
        &Scratch::with(&[("a.csv", &table)]).run("score a.csv --answer answer --records -").stdout,
    );
    assert_eq!(
        Vec::from_iter(records.iter().map(|it| json!([it["correct"], it["blanks_right"]]))),
        [json!([true, 81]), json!([false, 0])]
    );
}

#[test]
fn an_array_in_json_is_read_as_numbers() {
    let digits = Vec::from_iter(solution(&PUZZLES[0]).bytes().map(|cell| i32::from(cell - b'0')));
    let hot = Vec::from_iter(digits.iter().map(|&cell| Vec::from_iter((1..=9).map(|digit| digit == cell))));
    let mut shifted = Vec::from_iter(digits.iter().map(|cell| cell + 1));
    let mut answers = vec![json!(hot), json!(shifted)];
    shifted[..2].copy_from_slice(&[11, -1]);
    answers.push(json!(shifted));
    let rows = lines(answers.iter().map(|answer| json!({"puzzle": PUZZLES[0], "tokens": answer})));
    let ran =
        Scratch::with(&[("a.jsonl", &rows)]).run("score a.jsonl --answer tokens --offset 1 --records -");
    assert_eq!(
        Vec::from_iter(json_lines(&ran.stdout).iter().map(|it| it["cells_right"].clone())),
        [81, 81, 79]
    );
}

#[test]
fn copies_are_isomorphs_with_their_solutions_and_kept_columns() {
    let rows = lines(PUZZLES[..20].iter().enumerate().map(|(id, puzzle)| format!("p{id},{puzzle}")));
    let scratch =
        Scratch::with(&[("a.csv", &format!("id,puzzle\n{rows}bad,1.3\nopen,{}\n", ".".repeat(81)))]);
    let run = |flags: &str| scratch.run(&format!("augment a.csv --copies 3 {flags}")).stdout;
    let records = json_lines(&run("--seed 1 --keep id --with clues,grade --records -"));
    for (place, record) in records[..80].iter().enumerate() {
        let (original, copy) = (&PUZZLES[place / 4], grid(&record["puzzle"]));
        assert_eq!(
            json!([record["group"], record["copy"], record["kept"]["id"]]),
            json!([place / 4 + 1, place % 4, format!("p{}", place / 4)])
        );
        assert_eq!((copy.canonical(), copy == *original), (original.canonical(), place % 4 == 0));
        assert_eq!(
            (&record["solution"], &record["grade"]),
            (&json!(solution(&copy)), &records[place / 4 * 4]["grade"])
        );
    }
    assert!(records.len() == 85 && records[80]["error"].is_string() && records[84]["solution"].is_null());
    let plain = lines(records.iter().map(|record| record["puzzle"].as_str().unwrap_or("malformed")));
    assert_eq!(run("--seed 1 --threads 3 --backend portable"), plain);
    assert_ne!(run("--seed 2"), plain);

    let mut added = HashSet::new();
    for record in &json_lines(&run("--seed 1 --add-clues 2..4 --records -"))[..80] {
        let (copy, original) =
            (grid(&record["puzzle"]), &PUZZLES[record["group"].as_u64().unwrap() as usize - 1]);
        assert_eq!(record["solution"], solution(&copy));
        added.insert((record["copy"] == 0, copy.clues() - original.clues()));
    }
    assert_eq!(added, HashSet::from([(true, 0), (false, 2), (false, 3), (false, 4)]));
    assert_eq!(run("--seed 1 --add-clues 81").lines().nth(1).unwrap().matches('.').count(), 1);
    assert_eq!(scratch.run("augment a.csv --copies 100001").status, 2);
}

#[test]
fn parts_share_no_class_and_keep_to_their_shares_in_each_stratum() {
    let scratch = Scratch::with(&[("a.txt", &lines(&*PUZZLES))]);
    for (making, by) in [("", "puzzle"), ("--add-clues 1..3", "solution")] {
        scratch.run(&format!("augment a.txt --copies 2 --seed 1 {making} --records all.csv"));
        let run = |flags: &str| {
            let ran =
                scratch.run(&format!("split all.csv --into a.csv=75% --into b.csv=25% --by {by} {flags}"));
            assert_eq!(ran.status, 0, "{}", ran.stderr);
            ["a.csv", "b.csv"].map(|part| scratch.read(part))
        };
        let (parts, all) = (run("--seed 1"), scratch.read("all.csv"));
        assert!(parts == run("--seed 1 --threads 3") && parts != run("--seed 2"));
        let [ours, theirs] = parts
            .each_ref()
            .map(|part| HashSet::<_>::from_iter(part.lines().map(|row| row.split(',').nth(2).unwrap())));
        assert_eq!(Vec::from_iter(ours.intersection(&theirs)), [&"group"]);
        assert!(theirs.len().abs_diff(16) <= 1);
        assert_eq!(
            HashSet::<_>::from_iter(parts.iter().flat_map(|part| part.lines())),
            HashSet::from_iter(all.lines())
        );
    }
    scratch.run("split a.txt --into x.txt=1 --into y.txt=1 --stratify clues --seed 1");
    let mut excess = BTreeMap::<_, i32>::new();
    for (part, sign) in [("x.txt", 1), ("y.txt", -1)] {
        scratch
            .read(part)
            .lines()
            .for_each(|line| *excess.entry(line.matches('.').count()).or_default() += sign);
    }
    assert!(excess.len() > 3 && excess.values().all(|excess| excess.abs() <= 1), "{excess:?}");

    for (flags, cause) in [
        ("--into p.txt=0.8 --into q.txt=0.1", "add up to 0.9"),
        ("--into p.txt=1 --into q.txt=0", "above 0"),
        ("--into p.txt=1 --into q.parquet=1", "extension to match"),
        ("--into p.txt=1 --into q.jsonl=1", "extension to match"),
        ("--into p.txt=1 --into a.txt=1", "is an input too"),
        ("--into p.txt=1 --stratify used", "cannot stratify by used"),
    ] {
        let ran = scratch.run(&format!("split a.txt {flags}"));
        assert!(ran.status == 2 && ran.stderr.contains(cause), "{}", ran.stderr);
        assert!(!scratch.file_names().contains(&"p.txt".into()));
    }
}

#[test]
fn any_number_of_clues_is_generated_by_default() {
    for (flags, least, most) in
        [("31..51", 31, 51), ("30", 30, 30), ("80", 80, 80), ("41..45 --symmetry rotate-90", 41, 45)]
    {
        let ran = Scratch::with(&[]).run(&format!("generate --count 60 --seed 1 --clues {flags}"));
        let puzzles = Vec::from_iter(ran.stdout.lines().map(|line| line.parse::<Puzzle>().unwrap()));
        let counts = HashSet::<_>::from_iter(puzzles.iter().map(Puzzle::clues));
        assert!(
            puzzles.len() == 60
                && ran.stderr.is_empty()
                && counts.iter().all(|it| (least..=most).contains(it)),
            "{flags}"
        );
        assert!(2 * counts.len() > usize::from(most - least));
        puzzles.iter().for_each(|puzzle| drop(solution(puzzle)));
    }
}

#[test]
fn by_default_a_puzzle_and_its_copies_with_added_clues_stay_on_one_side() {
    let scratch = Scratch::with(&[("a.txt", &lines(&*PUZZLES))]);
    scratch.run("augment a.txt --copies 3 --seed 1 --add-clues 1..3 --records all.jsonl");
    assert_eq!(scratch.run("split all.jsonl --into a.jsonl=50% --into b.jsonl=50% --seed 1").status, 0);
    let groups = |name| {
        HashSet::<_>::from_iter(json_lines(&scratch.read(name)).iter().map(|it| it["group"].to_string()))
    };
    let [ours, theirs] = ["a.jsonl", "b.jsonl"].map(groups);
    assert!(ours.is_disjoint(&theirs) && ours.len() + theirs.len() == 60);
    for shares in ["x=80% --into y=10%", "x=0.8 --into y=0.1"] {
        let ran = scratch.run(&format!("split a.txt --seed 1 --into {shares}"));
        assert!(ran.status == 2 && ran.stderr.contains("add up to"), "{}", ran.stderr);
    }
}

#[test]
fn one_of_many_unreadable_answers_is_shown() {
    let scratch = Scratch::with(&[("a.csv", &format!("puzzle,reply\n{},I give up\n", PUZZLES[0]))]);
    assert!(scratch.run("score a.csv --answer reply").stdout.contains("a.csv, line 2: I give up"));
    assert!(
        scratch.run("score a.csv --answer reply --records -").stderr.contains("a.csv, line 2: I give up")
    );
}
