//! `generate`: conditions, seeds, patterns, refusals and the timeout.

use crate::support::{Scratch, json_lines};

const PATTERN: &str =
    "xx..x....\nx..xxx...\n.xx....x.\nx...x...x\nx..x.x..x\nx...x...x\n.x....xx.\n...xxx..x\n....x..xx\n";

fn generated(scratch: &Scratch, arguments: &str) -> String {
    let ran = scratch.run(&format!("generate --seed 1 {arguments}"));
    assert_eq!((ran.status, ran.stderr.as_str()), (0, ""), "{arguments}");
    ran.stdout
}

#[test]
fn every_method_meets_the_conditions_on_any_threads_and_back_end() {
    let scratch = Scratch::with(&[]);
    for (method, conditions) in [
        ("minimal", "--symmetry rotate-180 --hardest xy-wing --without claiming"),
        ("minimal", "--order singles,xy-chain,pointing --needs xy-chain --clues 23..24"),
        ("random-add", "--symmetry diagonal --grade medium,hard --uses pointing"),
        ("crafted", "--symmetry mirror --grade medium --clues 28"),
        ("crafted", "--symmetry rotate-90 --hardest skyscraper"),
        ("climb", "--symmetry diagonal --uses x-wing --without claiming --clues 32..34"),
        ("climb", "--symmetry rotate-180 --clues ..26 --grade fiendish --where effort>=400"),
    ] {
        let puzzles = generated(&scratch, &format!("--count 4 --method {method} {conditions} --threads 3"));
        let filter = format!("filter --status solved {conditions}");
        assert_eq!(
            (puzzles.lines().count(), &scratch.pipe(&filter, puzzles.as_bytes(), 99).stdout),
            (4, &puzzles)
        );
        let fewer = generated(
            &scratch,
            &format!("--count 2 --method {method} {conditions} --threads 1 --backend portable"),
        );
        assert_eq!(fewer, puzzles[..2 * 82], "{method}");
    }
}

#[test]
fn the_seed_that_was_chosen_repeats_the_run() {
    let scratch = Scratch::with(&[]);
    let ran = scratch.run("generate --count 3 --method random-add");
    let seed = ran.stderr.trim().strip_prefix("seed: ").unwrap();
    assert_eq!(
        scratch.run(&format!("generate --count 3 --method random-add --seed {seed}")).stdout,
        ran.stdout
    );
}

#[test]
fn crafted_puzzles_keep_to_the_pattern_and_turn_in_mid_solve() {
    let scratch = Scratch::with(&[("p.txt", PATTERN)]);
    for line in generated(&scratch, "--count 3 --pattern p.txt --hardest xy-wing --measures").lines() {
        let (puzzle, measures) = line.split_once(' ').unwrap();
        assert_eq!(puzzle.replace(|it| it != '.', "x"), PATTERN.replace('\n', ""));
        let figures =
            measures.split(' ').map(|it| it.trim_matches(|it: char| !it.is_numeric()).parse().unwrap());
        let [opening, turn, hunt] = figures.collect::<Vec<usize>>()[..] else { panic!("{line}") };
        assert!(opening >= 4 && (25..=75).contains(&turn) && hunt <= 4, "{line}");
        // What the techniques before the wing leave open tells the turn independently.
        let before = "singles,pointing,claiming,naked-pair,hidden-pair,naked-triple,hidden-triple,naked-quad,\
                      hidden-quad,x-wing,simple-swordfish,swordfish,jellyfish,turbot-fish";
        let ran = scratch.pipe(&format!("classify --order {before} --records -"), line.as_bytes(), 99);
        let open = json_lines(&ran.stdout)[0]["open"].as_u64().unwrap() as usize;
        assert_eq!(turn, 100 * (51 - open) / 51);
    }
}

#[test]
fn impossible_requests_are_refused_with_the_reason() {
    let swappable = format!("{}{}", ".".repeat(18), "x".repeat(63));
    let scratch =
        Scratch::with(&[("p.txt", PATTERN), ("swappable.txt", &swappable), ("bad.txt", "x........\nx.?")]);
    for (arguments, reason) in [
        ("--clues 16", "fewer than 17"),
        ("--clues 22..23 --symmetry rotate-90", "multiple of 4"),
        ("--method minimal --clues 50..", "--method padded"),
        ("--hardest trial-1", "not in the ordering"),
        ("--needs x-wing", "--hardest x-wing"),
        ("--needs xy-wing", "covered by xy-chain"),
        ("--order singles,x-chain,skyscraper --hardest skyscraper", "never fires after x-chain"),
        ("--uses pointing --without pointing", "ruled out"),
        ("--hardest x-wing --grade easy", "at least hard"),
        ("--hardest x-wing --uses xy-chain", "comes after x-wing"),
        ("--grade extreme", "no technique of the grade"),
        ("--grade fiendish --hardest pointing", "can be the hardest"),
        ("--order pointing --method crafted", "naked-single"),
        ("--pattern swappable.txt", "row 1 and row 2"),
        ("--pattern p.txt --symmetry mirror", "lacks the symmetry"),
        ("--pattern p.txt --clues 24", "30 clues"),
        ("--pattern p.txt --method minimal", "crafted"),
        ("--pattern bad.txt", "bad.txt, line 2: '?'"),
    ] {
        let ran = scratch.run(&format!("generate --count 1 --timeout 5 {arguments}"));
        assert!(ran.status == 2 && ran.stderr.contains(reason), "{arguments}: {}", ran.stderr);
    }
}

#[test]
fn a_timeout_keeps_the_start_of_the_full_run() {
    let scratch = Scratch::with(&[]);
    for options in ["--grade hard", "--method crafted"] {
        let ran = scratch.run(&format!("generate --count 999999999 --seed 1 --timeout 0.3 {options}"));
        let found = ran.stdout.lines().count();
        assert!(ran.status == 1 && ran.stderr.contains(&format!("with {found} of")), "{}", ran.stderr);
        assert_eq!(generated(&scratch, &format!("--count {found} {options}")), ran.stdout);
    }
}

#[test]
fn each_puzzle_goes_to_the_first_quota_with_room() {
    let scratch = Scratch::with(&[]);
    let made = |threads| {
        let quotas = "--quota grade=hard:3 --quota er>=4:4 --quota grade=easy:6";
        scratch
            .run(&format!("generate --seed 5 {quotas} --records bank.jsonl --with er --threads {threads}"))
            .stdout
    };
    let puzzles = made(1);
    assert_eq!(made(3), puzzles);
    let records = crate::support::json_lines(&scratch.read("bank.jsonl"));
    assert!(records.iter().map(|it| &it["puzzle"]).eq(puzzles.lines()));
    let mut room = [3, 4, 6];
    for record in records {
        let meets =
            [record["grade"] == "hard", record["er"].as_f64().unwrap() >= 4.0, record["grade"] == "easy"];
        room[(0..3).find(|&at| meets[at] && room[at] > 0).unwrap()] -= 1;
    }
    assert_eq!(room, [0; 3]);
    let ran = scratch.run("generate --quota grade=extreme:1");
    assert!(ran.status == 2 && ran.stderr.contains("extreme"), "{}", ran.stderr);
}

#[test]
fn other_conditions_give_other_solution_grids() {
    let scratch = Scratch::with(&[]);
    let grids = |conditions: &str| {
        let puzzles = scratch.run(&format!("generate --count 30 --seed 1 {conditions}")).stdout;
        Vec::from_iter(puzzles.lines().map(|line| crate::support::solution(&line.parse().unwrap())))
    };
    let all = ["", "--grade easy", "--grade easy,medium", "--symmetry rotate-180", "--clues 30..34"]
        .map(grids)
        .concat();
    assert_eq!(std::collections::HashSet::<_>::from_iter(&all).len(), 150);
    assert_eq!(grids("--grade easy,medium"), grids("--grade medium,easy"));
}
