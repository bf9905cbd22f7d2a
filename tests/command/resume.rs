//! A run that is killed and taken up again gives what one run gives.

use std::fs;
use std::time::Duration;

use serde_json::Value;

use crate::support::{PUZZLES, Scratch, json_lines, mixed_list};

const JOB: &str = "classify a.csv b.txt --counts --essential --with solution,canon,solutions --records r.csv --report r.json";

fn outputs(scratch: &Scratch) -> (String, Value) {
    let mut report = scratch.json("r.json");
    (report["run"]["seconds"], report["run"]["threads"]) = (Value::Null, Value::Null);
    (scratch.read("r.csv"), report)
}

#[test]
fn killed_at_any_moment_or_torn_at_any_byte_it_gives_the_same_files() {
    let rows: String = (0..3000).map(|row| format!("{row},{}\n", PUZZLES[row % PUZZLES.len()])).collect();
    let scratch = Scratch::with(&[("a.csv", &format!("id,puzzle\n{rows}")), ("b.txt", &mixed_list())]);
    assert_eq!(scratch.run(JOB).status, 1);
    let (expected, journal, mut rng) =
        (outputs(&scratch), scratch.0.path().join("kept/journal"), fastrand::Rng::with_seed(1));
    let resumed = |rng: &mut fastrand::Rng| format!("{JOB} --resume kept --threads {}", rng.usize(1..9));
    for round in 0..6 {
        let mut child = scratch.command(&resumed(&mut rng)).spawn().unwrap();
        std::thread::sleep(Duration::from_millis(rng.u64(..150)));
        child.kill().unwrap();
        child.wait().unwrap();
        fs::remove_file(scratch.0.path().join("r.csv")).unwrap();
        assert_eq!(scratch.run(&resumed(&mut rng)).status, 1);
        assert!(outputs(&scratch) == expected, "round {round}");
        let mut bytes = fs::read(&journal).unwrap();
        bytes.truncate(rng.usize(1..bytes.len()));
        let place = rng.usize(..bytes.len());
        bytes[place] ^= u8::from(round % 2 == 0);
        fs::write(&journal, bytes).unwrap();
    }
}

#[test]
fn finished_work_is_not_done_again() {
    let scratch =
        Scratch::with(&[("a.txt", &format!("{}\n{}\n{}\n", PUZZLES[0], ".".repeat(81), PUZZLES[1]))]);
    let job = "classify a.txt --with solutions --max-solutions 1000000000 --time-limit 0.05 --records - --resume kept";
    let first = scratch.run(job);
    assert_eq!(json_lines(&first.stdout)[1]["status"], "timed-out");
    // With this limit, the same work would take hours.
    let described = scratch.read("kept/job.json").replace("0.05", "9999.0");
    fs::write(scratch.0.path().join("kept/job.json"), described).unwrap();
    let journal = fs::read(scratch.0.path().join("kept/journal")).unwrap();
    assert_eq!(scratch.run(&job.replace("0.05", "9999")).stdout, first.stdout.replace("0.05 s", "9999 s"));
    assert_eq!(fs::read(scratch.0.path().join("kept/journal")).unwrap(), journal);
}

#[test]
fn other_input_or_options_are_refused() {
    let [a, b] = [0, 1].map(|place| format!("{}\n", PUZZLES[place]));
    let scratch = Scratch::with(&[("a.txt", &format!("{a}{b}"))]);
    let assert_refused = |ran: crate::support::Ran, what: &str| {
        assert!(
            ran.status == 2 && ran.stderr.contains(&format!("differs in its {what}")),
            "{what}: {}",
            ran.stderr
        );
    };
    assert_eq!(scratch.run("classify a.txt --resume kept").status, 0);
    for (flags, what) in [
        ("--order basic", "ordering"),
        ("--counts", "options"),
        ("--time-limit 9", "time_limit"),
        ("a.txt", "input"),
    ] {
        assert_refused(scratch.run(&format!("classify a.txt {flags} --resume kept")), what);
    }
    fs::write(scratch.0.path().join("a.txt"), format!("{a}{a}")).unwrap();
    assert_refused(scratch.run("classify a.txt --resume kept"), "puzzle at line 2 of a.txt");
    assert_eq!(scratch.pipe("classify --resume piped", format!("{a}{b}").as_bytes(), 99).status, 0);
    assert_refused(scratch.pipe("classify --resume piped", a.as_bytes(), 99), "number of puzzles");
}
