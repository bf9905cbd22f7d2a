//! `--rule`, and the trait behind it.

use ninefold::rules::{Cells, Position, Removals, Rule};
use ninefold::{Classifier, Digit, Error, ErrorKind, Grade, Ordering, Puzzle, Technique};

use crate::support::{Ran, Scratch, example_rule};

const POINTING: &str = "mine:medium=python3 pointing.py";

fn scratch() -> Scratch {
    let odd = format!("11{0}\n1.{0}\n", ".".repeat(79));
    let puzzles = String::from_iter(
        include_str!("../../datasets/minimal.txt").lines().take(120).map(|it| format!("{it}\n")),
    );
    let scale = "order = 'singles,xy-wing,NAME'\nweights = { naked-single = 1, hidden-single = 2, xy-wing = 90, NAME = 5 }";
    Scratch::with(&[
        ("a.txt", &(puzzles + &odd)),
        ("pointing.py", &example_rule()),
        ("mine.toml", &scale.replace("NAME", "mine")),
        ("pointing.toml", &scale.replace("NAME", "pointing")),
    ])
}

fn with_rule(scratch: &Scratch, arguments: &str, rule: &str) -> Ran {
    scratch.run_with(arguments, &["--rule", rule])
}

#[test]
fn a_program_that_does_what_pointing_does_gives_its_records() {
    let scratch = scratch();
    for arguments in [
        "classify a.txt --order singles,NAME,claiming,xy-wing --counts --essential --with moves.NAME,filled,turn --records -",
        "classify a.txt --order NAME,singles,unique-rectangle-1 --shard 1/6 --backend reference --records -",
        "classify a.txt --scale NAME.toml --with offered --shard 1/20 --records -",
        "filter a.txt --order singles,NAME --hardest NAME --where used=NAME",
        "generate --count 2 --seed 1 --order singles,NAME --with moves --records -",
    ] {
        let own = with_rule(&scratch, &arguments.replace("NAME", "mine"), POINTING);
        assert_eq!((own.status, own.stderr.as_str()), (0, ""), "{arguments}");
        assert!(!own.stdout.is_empty(), "{arguments}");
        assert_eq!(
            own.stdout.replace("mine", "pointing"),
            scratch.run(&arguments.replace("NAME", "pointing")).stdout,
            "{arguments}"
        );
    }
}

#[test]
fn a_rule_works_in_explain_compare_and_merge() {
    let scratch = scratch();
    for path in ["", "--short", "--moves"] {
        let ran = with_rule(
            &scratch,
            &format!("explain a.txt --line 2 --order singles,mine,xy-chain {path} --report a.html"),
            POINTING,
        );
        assert!(ran.status == 0 && ran.stdout.contains("mine"), "{}", ran.stderr);
        assert!(scratch.read("a.html").contains("By the rule mine, r"));
    }

    let compare = "compare a.txt --scale NAME.toml --ablate --report NAME.json";
    scratch.run(&compare.replace("NAME", "pointing"));
    assert_eq!(
        with_rule(&scratch, &format!("{} --search --budget 2", compare.replace("NAME", "mine")), POINTING)
            .status,
        0
    );
    let [own, built_in] = ["mine.json", "pointing.json"].map(|name| scratch.json(name));
    for part in ["ablation", "moves"] {
        assert_eq!(own[part].to_string().replace("mine", "pointing"), built_in[part].to_string());
    }
    assert!(own["run"]["search"]["least_cost"]["ordering"].to_string().contains("mine"));

    for (shard, rule) in [(1, POINTING), (2, POINTING), (3, "mine=python3 pointing.py")] {
        with_rule(
            &scratch,
            &format!("classify a.txt --order singles,mine --shard {}/2 --report {shard}.json", shard.min(2)),
            rule,
        );
    }
    assert!(scratch.run("merge 1.json 2.json").stdout.contains("medium"));
    assert!(scratch.run("merge 1.json 3.json").stderr.contains("different options"));
}

#[test]
fn a_rule_that_fails_stops_the_run_and_shows_the_position() {
    let scratch = scratch();
    for (command, cause) in [
        ("sh -c 'while read line; do echo \"r123456789c1<>1\"; done'", "is unsound: it removes r"),
        ("sh -c 'read line; exit 3'", "ended with exit status: 3"),
        ("sh -c 'sleep 60; :'", "no answer within 0.5 s"),
        ("sh -c 'while read line; do echo none; done'", "its answer has \"none\""),
        ("yes ''", "several lines for one position"),
        ("./missing", "cannot run ./missing"),
    ] {
        for job in [
            "classify a.txt --records out.csv",
            "explain a.txt --line 1",
            "compare a.txt --ablate",
            "bench a.txt",
        ] {
            let ran = with_rule(
                &scratch,
                &format!("{job} --order singles,x --rule-timeout 0.5"),
                &format!("x={command}"),
            );
            assert!(ran.status == 2 && ran.stderr.contains(cause), "{job}: {}", ran.stderr);
            assert!(
                job.starts_with("explain") || ran.stderr.starts_with("error: a.txt, line "),
                "{}",
                ran.stderr
            );
            assert_eq!(ran.stderr.lines().last().map(str::len), Some(81 + 1 + 729));
        }
    }
    assert!(!scratch.file_names().contains(&"out.csv".into()));
    let ran = with_rule(&scratch, "generate --count 5 --order singles,x --hardest x --seed 1", "x=false");
    assert!(ran.status == 2 && ran.stderr.contains("the rule x failed"), "{}", ran.stderr);
}

#[test]
fn requests_that_would_mislead_are_refused() {
    let scratch = scratch();
    for (arguments, rule, cause) in [
        ("", POINTING, "is in no ordering"),
        ("--order singles,pointing", "pointing=true", "means something already"),
        ("--order singles,mine --resume folder", POINTING, "--resume cannot tell"),
        ("--order singles,a,b", "a,b=true", "cannot name a rule"),
        ("--order singles,mine:3", POINTING, "takes no limit"),
        ("--order singles,mien", POINTING, "did you mean \"mine\""),
    ] {
        let ran = with_rule(&scratch, &format!("classify a.txt {arguments}"), rule);
        assert!(ran.status == 2 && ran.stderr.contains(cause), "{}", ran.stderr);
    }
}

/// Removes one digit everywhere, or if it has none, a candidate that is gone already.
struct Reckless(Option<Digit>);

impl Rule for Reckless {
    fn find(&self, position: &Position, removals: &mut Removals) -> Result<(), Error> {
        match self.0 {
            Some(digit) => removals.remove(digit, Cells::ALL),
            None => {
                Digit::all().for_each(|digit| removals.remove(digit, position.open() - position.spots(digit)))
            }
        }
        Ok(())
    }
}

#[test]
fn the_library_checks_a_rule_too() {
    let puzzles = Vec::from_iter((0..100).map(Puzzle::random_minimal));
    let classifier = |rule| {
        let rules = [Technique::from_rule("mine", Grade::Hard, rule).unwrap()];
        Classifier::new(Ordering::parse_with("singles,mine", &rules).unwrap())
    };
    let error = classifier(Reckless(Digit::from_value(5))).try_classify_all(&puzzles).unwrap_err();
    assert!(error.kind() == ErrorKind::Rule && error.details().len() > 13, "{error}");
    let plain = Classifier::new("singles".parse().unwrap()).classify_all(&puzzles);
    let idle = classifier(Reckless(None)).try_classify_all(&puzzles).unwrap();
    assert!(idle.iter().zip(&plain).all(|(ours, theirs)| ours.candidates() == theirs.candidates()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_rule_ends_when_the_command_is_killed() {
    let scratch = scratch();
    let mut command = scratch.command("classify a.txt --order x --threads 1");
    let mut child = command.args(["--rule", "x=sh -c 'echo started >&2; exec sleep 600'"]).spawn().unwrap();
    let mut stderr = std::io::BufReader::new(child.stderr.take().unwrap());
    let mut lines = std::io::BufRead::lines(&mut stderr).map(Result::unwrap);
    assert_eq!(lines.next().as_deref(), Some("started"));
    child.kill().unwrap();
    child.wait().unwrap();
    // The rule holds the pipe open for as long as it runs.
    assert_eq!(lines.next(), None);
}
