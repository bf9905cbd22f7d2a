//! `bench`: what it checks, stores and refuses. No test depends on how fast anything ran.

use serde_json::{Value, json};

use crate::support::{PUZZLES, Ran, Scratch};

const NINEFOLD: &str = env!("CARGO_BIN_EXE_ninefold");

fn list(puzzles: impl IntoIterator<Item = ninefold::Puzzle>) -> String {
    puzzles.into_iter().map(|puzzle| format!("{puzzle}\n")).collect()
}

fn with_baseline() -> Scratch {
    let scratch = Scratch::with(&[("a.txt", &list(PUZZLES.clone()))]);
    assert_eq!(scratch.run("bench a.txt --order human --solve --no-times --save b.json").status, 0);
    scratch
}

fn write(scratch: &Scratch, name: &str, text: &str) {
    std::fs::write(scratch.0.path().join(name), text).unwrap();
}

fn result(ran: &Ran) -> Value {
    serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{}", ran.stderr))
}

#[test]
fn a_result_holds_samples_costs_and_latencies_and_joins_a_history() {
    let scratch = with_baseline();
    let ran =
        scratch.run("bench a.txt --budget 0.01 --save c.json --report c.md --report c.html --label <b>|");
    assert_eq!((ran.status, ran.stderr.as_str()), (0, ""));
    let case = &scratch.json("c.json")["cases"][0];
    assert!(case["timing"]["samples"].as_array().unwrap().len() >= 3);
    assert_eq!(case["parts"][0]["name"], "singles");
    let slowest = &case["latency"]["slowest"][0];
    assert_eq!(slowest["puzzle"], PUZZLES[slowest["line"].as_u64().unwrap() as usize - 1].to_string());
    assert_eq!(case["sweeps"], result(&scratch.run("classify a.txt --counts --report -"))["sweeps"]);
    assert_eq!(scratch.run("bench --history b.json c.json --report h.html").status, 0);
    for (name, chart) in [("c.html", "<i class=\"dot"), ("h.html", "<svg")] {
        let page = scratch.read(name);
        assert!(page.contains(chart) && page.contains("&lt;b&gt;|") && !page.contains("<b>|"));
    }
}

#[test]
fn signatures_hold_on_any_back_end_seed_and_file_name() {
    let scratch = with_baseline();
    write(&scratch, "zeros.txt", &list(PUZZLES.clone()).replace('.', "0"));
    for options in ["--backend reference", "--backend portable --seed 9 --threads 2"] {
        let ran = scratch
            .run(&format!("bench zeros.txt --order human --solve --no-times --baseline b.json {options}"));
        assert!(ran.status == 0 && ran.stdout.contains("Verdict: same answers"), "{}", ran.stdout);
    }
}

#[test]
fn a_changed_signature_or_count_of_sweeps_is_a_regression_unless_allowed() {
    let scratch = with_baseline();
    for (field, value) in [("/cases/0/signature", json!("0")), ("/cases/0/sweeps/pointing", json!(1))] {
        let mut baseline = scratch.json("b.json");
        *baseline.pointer_mut(field).unwrap() = value;
        write(&scratch, "c.json", &baseline.to_string());
        let ran = scratch.run("bench a.txt --no-times --baseline c.json --report -");
        assert_eq!((ran.status, &result(&ran)["gate"]["verdict"]), (1, &json!("records-changed")));
        let allowing = "bench a.txt --no-times --baseline c.json --allow-changed-records --order human";
        assert_eq!(scratch.run(&format!("{allowing} --solve")).status, 0);
        let ran = scratch.run(allowing);
        assert!(ran.status == 3 && ran.stdout.contains("solve on a.txt was not run"), "{}", ran.stdout);
    }
}

#[test]
fn another_list_or_machine_gives_no_verdict() {
    let scratch = with_baseline();
    write(&scratch, "other.txt", &list(PUZZLES[1..].to_vec()));
    let ran = scratch.run("bench other.txt --no-times --baseline b.json");
    assert!(ran.status == 3 && ran.stdout.contains("The list differs"), "{}", ran.stdout);
    let mut baseline = scratch.json("b.json");
    baseline["context"]["cpu"] = json!("abacus");
    write(&scratch, "c.json", &baseline.to_string());
    let ran = scratch.run("bench a.txt --budget 0.01 --baseline c.json");
    assert!(ran.status == 3 && ran.stdout.contains("abacus"), "{}", ran.stdout);
}

#[test]
fn a_damaged_or_newer_baseline_is_refused() {
    let scratch = with_baseline();
    let text = scratch.read("b.json");
    for (damaged, message) in [
        (text[..text.len() / 2].to_owned(), "at line"),
        (String::new(), "damaged"),
        (scratch.run("classify a.txt --report -").stdout, "no saved benchmark"),
        (text.replace("\"schema_version\": 1", "\"schema_version\": 2"), "format version 2"),
        (text.replace("\"puzzles\": 60", "\"puzzles\": -1"), "at line"),
        (text.replace("\"signature\"", "\"other\""), "case 1 lacks its signature"),
    ] {
        write(&scratch, "c.json", &damaged);
        let ran = scratch.run("bench a.txt --baseline c.json --save d.json");
        assert!(
            ran.status == 2 && ran.stderr.contains("c.json") && ran.stderr.contains(message),
            "{}",
            ran.stderr
        );
        assert!(!scratch.file_names().contains(&"d.json".into()));
    }
}

#[cfg(unix)]
mod programs {
    use std::os::unix::fs::PermissionsExt;
    use std::process::Command;

    use super::*;

    /// Runs `bench` with the arguments as they are, and with temporary files in a folder of an awkward name.
    fn bench(scratch: &Scratch, arguments: &[&str]) -> (i32, Value) {
        let temporary = scratch.0.path().join("a b;$(exit 1)'");
        std::fs::create_dir_all(&temporary).unwrap();
        let mut command = scratch.command("bench a.txt --report -");
        let output = command.args(arguments).env("TMPDIR", &temporary).output().unwrap();
        assert_eq!(std::fs::read_dir(temporary).unwrap().count(), 0);
        (output.status.code().unwrap(), serde_json::from_slice(&output.stdout).unwrap_or_default())
    }

    fn script(scratch: &Scratch, body: &str) {
        // A copy made by another process, since a file that any thread has open for writing cannot be run.
        write(
            scratch,
            "text",
            &format!("#!/bin/sh\n{}\n", body.replace("NINEFOLD", &format!("'{NINEFOLD}'"))),
        );
        let [text, script] = ["text", "script"].map(|name| scratch.0.path().join(name));
        assert!(std::process::Command::new("cp").arg(text).arg(&script).status().unwrap().success());
        std::fs::set_permissions(script, PermissionsExt::from_mode(0o755)).unwrap();
    }

    #[test]
    fn another_executable_must_give_the_same_records_and_enough_pairs() {
        let scratch = with_baseline();
        let (status, result) = bench(&scratch, &["--baseline-exe", NINEFOLD, "--budget", "0.001"]);
        assert_eq!((status, &result["cases"][0]["against"]["same_records"]), (3, &json!(true)));
        assert!(
            result["cases"][0]["against"]["notes"][0].as_str().unwrap().contains("does not cover the list")
        );

        script(&scratch, r#"NINEFOLD "$@" | sed '7s/"clues":../"clues":1/'"#);
        let (status, result) = bench(&scratch, &["--baseline-exe", "script", "--no-times"]);
        assert_eq!(status, 1);
        assert!(result["cases"][0]["against"]["notes"].to_string().contains("1, the first at a.txt, line 7"));

        script(&scratch, "echo other 1.0");
        assert_eq!(bench(&scratch, &["--baseline-exe", "script"]).0, 2);
    }

    #[test]
    fn a_subject_fails_unless_it_answers_everything_rightly() {
        let scratch = with_baseline();
        let baseline = format!("'{NINEFOLD}' solve");
        let gate = ["--subject", "./script {}", "--baseline-command", &baseline, "--no-times"];
        let last = PUZZLES[59].to_string();
        for (body, fault) in [
            (r#"NINEFOLD solve "$1""#, Value::Null),
            (r#"NINEFOLD solve "$1" | sed '2y/12/21/'"#, json!("wrong-answer")),
            (&format!(r#"grep -vF {last} "$1" | NINEFOLD solve"#), json!("missing-answer")),
            ("echo done", json!("missing-answer")),
            (r#"NINEFOLD solve "$1"; exit 4"#, json!("crash")),
            ("kill -9 $$", json!("crash")),
        ] {
            script(&scratch, body);
            let (status, result) = bench(&scratch, &gate);
            assert_eq!(
                (status, &result["cases"][0]["fault"]["kind"]),
                (i32::from(!fault.is_null()), &fault),
                "{body}"
            );
        }
        script(&scratch, r#"NINEFOLD solve "$1" | tr 12 21"#);
        assert_eq!(bench(&scratch, &[&gate[..], &["--no-check"]].concat()).0, 0);
        script(&scratch, "sleep 600; echo");
        let (status, result) = bench(&scratch, &[&gate[..], &["--time-limit", "0.2"]].concat());
        assert_eq!((status, &result["cases"][0]["fault"]["kind"]), (1, &json!("hang")));
    }

    #[test]
    fn a_crash_or_hang_names_its_puzzle_and_leaves_nothing_running() {
        let scratch = with_baseline();
        for (failure, kind) in
            [("exit 3", "crash"), ("setsid sh -c 'echo $$ >pid; exec sleep 600' & sleep 600", "hang")]
        {
            script(
                &scratch,
                &format!(r#"if grep -qF {} "$1"; then {failure}; fi; NINEFOLD solve "$1""#, PUZZLES[41]),
            );
            let (status, result) =
                bench(&scratch, &["--subject", "./script {}", "--no-times", "--time-limit", "3"]);
            let fault = &result["cases"][0]["fault"];
            assert_eq!((status, &fault["kind"]), (1, &json!(kind)));
            assert!(
                fault["detail"]
                    .as_str()
                    .unwrap()
                    .contains(&format!("a.txt, line 42, given as {}", PUZZLES[41])),
                "{fault}"
            );
        }
        #[cfg(target_os = "linux")]
        assert!(!std::path::Path::new("/proc").join(scratch.read("pid").trim()).exists());
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn the_passes_of_a_saved_result_run_on_one_core_and_have_a_pace() {
        let scratch = with_baseline();
        script(&scratch, r#"nproc >>cores.txt; NINEFOLD solve "$1""#);
        let (_, saved) =
            bench(&scratch, &["--subject", "./script {}", "--budget", "0.3", "--save", "s.json"]);
        let runs = &saved["cases"][0]["whole_list"]["runs"];
        let paced = ["samples", "startups"].map(|kind| runs[kind].as_array().unwrap().clone()).concat();
        assert!(paced.iter().all(|run| run["pace"]["sharing"].as_f64() > Some(0.0)));
        let (seen, all) = (scratch.read("cores.txt"), Command::new("nproc").output().unwrap().stdout);
        assert!(seen.lines().filter(|&cores| cores == "1").count() >= paced.len());
        assert!(seen.as_bytes().ends_with(&all), "the other runs are free");
    }

    #[test]
    fn a_subject_alone_is_saved_profiled_and_run_on_every_puzzle_as_written() {
        let scratch = with_baseline();
        script(&scratch, r#"cat "$1" >>seen.txt; NINEFOLD solve "$1""#);
        let subject = ["--subject", "./script {}", "--budget", "0.5"];
        let (status, saved) = bench(&scratch, &[&subject[..], &["--save", "s.json", "--no-check"]].concat());
        let (case, seen) = (&saved["cases"][0], scratch.read("seen.txt"));
        assert!(status == 0 && PUZZLES.iter().all(|puzzle| seen.contains(&puzzle.to_string())));
        assert!(
            case["whole_list"]["runs"]["samples"][0]["cpu_seconds"].is_f64()
                && case["profile"]["peak_memory_bytes"].as_u64() > Some(1 << 19)
        );
        let by_grade = case["profile"]["by_grade"].as_array().unwrap();
        assert_eq!(by_grade.iter().map(|it| it["puzzles"].as_u64().unwrap()).sum::<u64>(), 60);
        let (status, result) =
            bench(&scratch, &["--subject", "./script {}", "--no-times", "--baseline", "s.json"]);
        assert_eq!((status, &result["gate"]["verdict"]), (0, &json!("not-timed")));
    }

    #[test]
    fn only_a_puzzle_that_is_slow_every_time_is_named() {
        let scratch = with_baseline();
        script(&scratch, &format!(r#"grep -qF {} "$1" && sleep 0.5; NINEFOLD solve "$1""#, PUZZLES[41]));
        let (_, saved) = bench(&scratch, &["--subject", "./script {}", "--budget", "0.5"]);
        let slowest = saved["cases"][0]["profile"]["slowest"].as_array().unwrap();
        assert!(
            slowest.iter().all(|it| it["line"] == 42 && it["puzzle"] == PUZZLES[41].to_string()),
            "{slowest:?}"
        );
    }

    #[test]
    fn a_process_that_it_did_not_start_is_left_alone() {
        let scratch = with_baseline();
        script(&scratch, r#"NINEFOLD solve "$1""#);
        let line = r#"exec "$0" bench a.txt --subject './script {}' --no-times > >(tee log)"#;
        let ran = Command::new("bash").args(["-c", line, NINEFOLD]).current_dir(&scratch.0).output().unwrap();
        assert!(ran.status.success() && !ran.stdout.is_empty());
        assert_eq!(scratch.read("log").as_bytes(), ran.stdout);
    }

    #[test]
    fn an_ignored_hang_up_stays_ignored() {
        let scratch = with_baseline();
        script(&scratch, r#"kill -HUP $PPID; NINEFOLD solve "$1""#);
        let mut nohup = std::process::Command::new("nohup");
        nohup
            .args([NINEFOLD, "bench", "a.txt", "--no-times", "--subject", "./script {}"])
            .current_dir(&scratch.0);
        assert_eq!(nohup.output().unwrap().status.code(), Some(0));
    }

    #[test]
    fn peers_are_timed_and_checked_where_they_print_solutions() {
        let scratch = with_baseline();
        let peers = ["solve {}", "classify"].map(|work| format!("--peer={}='{NINEFOLD}' {work}", &work[..1]));
        let (status, result) =
            bench(&scratch, &["--solve", "--budget", "0.01", &peers[0], &peers[1], "--peer=x=false"]);
        assert_eq!(status, 1);
        let peers = result["peers"].as_array().unwrap().iter();
        let seen = peers.map(|it| json!([it["checked"], it["fault"]["kind"], it["speedups"][0]["work"]]));
        assert_eq!(
            Value::from_iter(seen),
            json!([[true, null, "solve"], [false, null, "solve"], [false, "crash", null]])
        );
        assert_eq!(result["peers"][0]["later_peers"].as_array().unwrap().len(), 1);
        assert_eq!(bench(&scratch, &["--peer", "x=./missing {}"]).0, 2);
        assert_eq!(bench(&scratch, &["--peer", "x=cat < {}"]).0, 2);
    }
}
