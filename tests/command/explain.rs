//! `ninefold explain`

use std::collections::BTreeSet;

use serde_json::Value;

use crate::replay::{Replay, changes};
use crate::support::{PUZZLES, Scratch, json_lines, mixed_list, solution};

#[test]
fn replayed_steps_reach_the_record() {
    let list: Vec<_> = include_str!("../../datasets/techniques.txt").lines().step_by(8).collect();
    let scratch = Scratch::with(&[("a.txt", &format!("{}\n{}", mixed_list(), list.join("\n")))]);
    let mut seen = BTreeSet::new();
    for order in ["human", "singles,x-cycle,xyz-wing,x-wing,trial-1"] {
        let records = json_lines(&scratch.run(&format!("classify a.txt --order {order} --records -")).stdout);
        for record in records.iter().filter(|record| record["status"] != "malformed") {
            let ran = scratch.run(&format!("explain a.txt --line {} --order {order} --json", record["line"]));
            let explained = json_lines(&ran.stdout).remove(0);
            record.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&explained[key], value));
            let steps = explained["steps"].as_array().unwrap();
            let Some(used) = record["used"].as_array() else {
                assert!(steps.is_empty());
                continue;
            };
            let puzzle = record["puzzle"].as_str().unwrap();
            let (mut replay, solution) = (Replay::new(puzzle), solution(&puzzle.parse().unwrap()));
            let is_true = |(cell, digit): (usize, u8)| solution.as_bytes()[cell] == b'0' + digit;
            for step in steps {
                let (removes, places) = (changes(&step["removes"]), changes(&step["places"]));
                assert!(removes.len() + places.len() > 0, "{step}");
                assert!(removes.iter().all(|&it| replay.0.remove(&it) && !is_true(it)), "{step}");
                assert!(places.iter().all(|&it| is_true(it)), "{step}");
                places.into_iter().for_each(|it| replay.place(it));
            }
            assert_eq!(record["candidates"], replay.0.len());
            assert_eq!(record["open"], replay.0.iter().map(|it| it.0).collect::<BTreeSet<_>>().len());
            let fired: BTreeSet<_> = steps.iter().map(|step| step["technique"].to_string()).collect();
            assert_eq!(fired, used.iter().map(Value::to_string).collect());
            seen.extend(fired);
        }
    }
    assert!(seen.len() >= 12, "{seen:?}");
}

#[test]
fn any_blank_spells_the_same_puzzle() {
    let scratch = Scratch::with(&[]);
    for start in ["..", ".2"] {
        let puzzle = format!("{start}{}", ".".repeat(79));
        let plain = scratch.run(&format!("explain {puzzle}")).stdout;
        assert!(plain.contains("several solutions"), "{plain}");
        for blank in ["-", "0", "_"] {
            assert_eq!(scratch.run(&format!("explain {}", puzzle.replace('.', blank))).stdout, plain);
        }
    }
    let clash = scratch.run(&format!("explain 11{}", "-".repeat(79))).stdout;
    assert!(clash.contains("no solution") && clash.contains("r1c1 and r1c2"), "{clash}");
}

#[test]
fn a_line_picks_the_record_that_covers_it() {
    let grid = |place: usize| {
        let cells = PUZZLES[place].to_string();
        (0..9).map(|row| cells[row * 9..][..9].to_owned() + "\n").collect::<String>()
    };
    let list = format!("{}\n# note\n{}\n{}", PUZZLES[0], grid(1), grid(2));
    let scratch = Scratch::with(&[("a.txt", &list), ("bad.txt", &mixed_list())]);
    for (line, place) in [(1, 0), (3, 1), (11, 1), (13, 2), (21, 2)] {
        let ran = scratch.pipe(&format!("explain - --line {line} --json"), list.as_bytes(), 50);
        assert_eq!(json_lines(&ran.stdout)[0]["puzzle"], PUZZLES[place].to_string());
    }
    for (arguments, message) in [
        ("a.txt", "choose with --line"),
        ("a.txt --line 2", "no puzzle at line 2"),
        ("a.txt --line 22", "no puzzle at line 22"),
        ("bad.txt --line 13", "bad.txt, line 13: "),
        ("missing.txt", "cannot read missing.txt"),
        (&".".repeat(80), "80"),
    ] {
        let ran = scratch.run(&format!("explain {arguments}"));
        assert!(ran.status == 2 && ran.stderr.contains(message), "{arguments}: {}", ran.stderr);
    }
}

#[test]
fn the_page_draws_each_step() {
    let stalls = |puzzle: &&ninefold::Puzzle| {
        ninefold::Classifier::new("singles".parse().unwrap()).classify(puzzle).open() != Some(0)
    };
    let scratch = Scratch::with(&[("a&b.txt", &PUZZLES.iter().find(stalls).unwrap().to_string())]);
    let ran = scratch.run("explain a&b.txt --order human,trial-1 --json --report a.html");
    let (explained, page) = (json_lines(&ran.stdout).remove(0), scratch.read("a.html"));
    let steps = explained["steps"].as_array().unwrap();
    assert!(steps.iter().any(|step| !changes(&step["removes"]).is_empty()));
    assert_eq!(page.matches("<figure").count(), steps.len() + 2);
    assert!(page.contains("a&amp;b.txt") && !page.contains("a&b.txt"));
}

#[test]
fn each_step_of_a_short_path_holds_on_the_grid_before_it() {
    let list = Vec::from_iter(include_str!("../../datasets/techniques.txt").lines().step_by(3));
    let scratch = Scratch::with(&[("a.txt", &format!("{}\n{}", mixed_list(), list.join("\n")))]);
    let mut seen = BTreeSet::new();
    for order in ["human", "graded", "singles,x-wing,xyz-wing,trial-1"] {
        let paths =
            |flag| json_lines(&scratch.run(&format!("explain a.txt --all --order {order}{flag}")).stdout);
        let mut beyond_singles = [0, 0];
        for (short, full) in paths(" --short").iter().zip(paths("")).filter(|it| it.1["status"] == "solved") {
            let (puzzle, ordering) =
                (short["puzzle"].as_str().unwrap(), short["ordering"].as_array().unwrap());
            let (mut replay, solution) = (Replay::new(puzzle), solution(&puzzle.parse().unwrap()));
            let rank = |name: &Value| ordering.iter().position(|it| it == name).unwrap();
            for step in short["steps"].as_array().unwrap() {
                assert!(rank(&step["technique"]) <= rank(&full["hardest"]), "{puzzle}: {step}");
                assert!(step["sentence"].as_str().unwrap().ends_with('.') && step["notation"].is_string());
                replay.check_and_apply(step, &solution);
                seen.insert(step["technique"].to_string());
            }
            assert!(replay.0.is_empty(), "{puzzle}");
            for (count, path) in beyond_singles.iter_mut().zip([short, &full]) {
                *count += path["steps"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .filter(|it| changes(&it["places"]).is_empty())
                    .count();
            }
        }
        assert!(beyond_singles[0] < beyond_singles[1], "{order}: {beyond_singles:?}");
    }
    assert!(seen.len() >= 20, "{seen:?}");
}

#[test]
fn a_list_gets_the_json_of_each_record_in_order() {
    let scratch = Scratch::with(&[("a.txt", &mixed_list())]);
    let records = json_lines(&scratch.run("classify a.txt --records -").stdout);
    for kind in ["", " --short"] {
        let all = scratch.run(&format!("explain a.txt --all --threads 3{kind}"));
        assert_eq!((all.status, json_lines(&all.stdout).len()), (1, records.len()));
        for (path, record) in json_lines(&all.stdout).iter().zip(&records) {
            assert_eq!((&path["line"], &path["status"]), (&record["line"], &record["status"]));
            if record["status"] != "malformed" {
                let one = scratch.run(&format!("explain a.txt --json --line {}{kind}", record["line"]));
                assert_eq!(*path, json_lines(&one.stdout)[0]);
            }
        }
    }
}
