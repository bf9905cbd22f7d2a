//! What `merge` adds up, and what it refuses.

use std::fs;

use serde_json::{Value, json};

use crate::support::{PUZZLES, Scratch, easy_line, mixed_list};

/// Runs `classify` with each set of arguments, into a report of the name beside it.
fn reports(runs: &[(&str, &str)]) -> Scratch {
    let table = format!("x,y\n{},{}\n", PUZZLES[0], PUZZLES[1]);
    let list = mixed_list();
    let edited = list.replacen('1', "2", 1);
    let scratch = Scratch::with(&[("a", &list), ("copy", &list), ("b", &edited), ("table", &table)]);
    for (name, arguments) in runs {
        assert!(scratch.run(&format!("classify {arguments} --report {name}.json")).status < 2);
    }
    scratch
}

fn assert_refused(scratch: &Scratch, names: &str, words: &str) {
    let ran = scratch.run(&format!("merge {names} --report out.json"));
    assert!(ran.status == 2 && ran.stderr.contains(words), "{names}: {}", ran.stderr);
    assert!(!scratch.file_names().contains(&"out.json".into()));
}

fn totals(mut report: Value) -> String {
    report["run"].take();
    report.to_string()
}

#[test]
fn reports_that_do_not_belong_together_are_refused() {
    let scratch = reports(&[
        ("1", "a --shard 1/2"),
        ("2", "a --shard 2/2"),
        ("whole", "a"),
        ("order", "a --shard 2/2 --order singles"),
        ("counts", "a --shard 2/2 --counts"),
        ("b", "b --shard 2/2"),
        ("third", "a --shard 2/3"),
        ("x", "table --shard 1/2 --column x"),
        ("y", "table --shard 2/2 --column y"),
    ]);
    assert_refused(&scratch, "1.json order.json", "1.json and order.json have different orderings");
    assert_refused(&scratch, "1.json counts.json", "only counts.json was made with --counts");
    assert_refused(&scratch, "1.json b.json", "1.json and b.json are shards of different inputs");
    assert_refused(&scratch, "x.json y.json", "different inputs");
    assert_refused(&scratch, "1.json third.json", "different numbers of shards");
    assert_refused(&scratch, "1.json 2.json 1.json", "shard 1/2 is repeated");
    assert_refused(&scratch, "whole.json whole.json", "count twice");
    assert_refused(&scratch, "whole.json 2.json", "shard 2/2 in 2.json is repeated");
}

#[test]
fn an_edit_between_the_samples_of_a_large_list_shows_at_the_seam() {
    let list = easy_line() + &"# a line of comment, 32 bytes..\n".repeat(1 << 18);
    let mut edited = list.clone();
    edited.replace_range(100_000..100_001, "!");
    let scratch = Scratch::with(&[("a", &list), ("b", &edited)]);
    scratch.run("classify a --shard 1/2 --report 1.json");
    scratch.run("classify b --shard 2/2 --report 2.json");
    let fingerprint = |name| scratch.json(name)["run"]["parts"][0]["fingerprint"].clone();
    assert_eq!(fingerprint("1.json"), fingerprint("2.json"));
    assert_refused(&scratch, "1.json 2.json", "different inputs");
}

#[test]
fn a_partial_sum_can_be_completed_from_another_path() {
    let scratch =
        reports(&[("1", "a --shard 1/3"), ("2", "copy --shard 2/3"), ("3", "a --shard 3/3"), ("whole", "a")]);
    assert_refused(&scratch, "1.json 3.json", "shard 2/3 is missing");
    let partial = scratch.run("merge 1.json 3.json --partial --report 13.json");
    assert!(partial.stdout.contains("Only 2 of the input's 3 shards"), "{}", partial.stderr);
    assert_refused(&scratch, "13.json 2.json 3.json", "in both 13.json and 3.json");
    assert_eq!(scratch.run("merge 13.json 2.json --report all.json").status, 0);
    assert_eq!(totals(scratch.json("all.json")), totals(scratch.json("whole.json")));
    assert_refused(&scratch, "all.json 2.json", "repeated");
}

#[test]
fn different_lists_add_up_and_one_report_is_rendered_again() {
    let scratch = reports(&[("a", "a"), ("b", "b"), ("both", "a b"), ("1", "a --shard 1/2 --report 1.html")]);
    assert_eq!(scratch.run("merge a.json b.json --report sum.json").status, 0);
    assert_eq!(totals(scratch.json("sum.json")), totals(scratch.json("both.json")));
    assert_refused(&scratch, "sum.json b.json", "count twice");
    assert_eq!(scratch.run("merge 1.json --report again.json --report again.html").status, 0);
    assert_eq!(totals(scratch.json("again.json")), totals(scratch.json("1.json")));
    assert_eq!(scratch.read("again.html"), scratch.read("1.html"));
}

#[test]
fn damaged_and_foreign_files_are_refused() {
    let scratch = reports(&[("good", "a --counts")]);
    let write = |text: &str| fs::write(scratch.0.path().join("bad.json"), text).unwrap();
    let edits = [
        ("/schema_version", json!(2), "use a newer one"),
        ("/records", json!(u64::MAX), "more than"),
        ("/status/solved", json!(u64::MAX), "`status` does not add up"),
        ("/used/naked-single", json!(1), "`used` does not agree"),
        ("/ordering/0", json!("guessing"), "guessing"),
        ("/sets/0/used", json!(["guessing"]), "not in the ordering"),
        ("/histograms/clues", json!({"99999999999": 66}), "histograms.clues"),
        ("/options/counts", json!(false), "`sweeps` does not agree"),
        ("/grade", json!([]), "is damaged"),
    ];
    for (pointer, value, words) in edits {
        let mut report = scratch.json("good.json");
        *report.pointer_mut(pointer).unwrap() = value;
        write(&report.to_string());
        assert_refused(&scratch, "bad.json", words);
    }
    write(&scratch.read("good.json")[..500]);
    assert_refused(&scratch, "bad.json", "cut off");
    assert_refused(&scratch, "a", "not a JSON report");
    scratch.run("compare a --order singles --order human --report bad.json");
    assert_refused(&scratch, "bad.json", "ninefold compare");
}

#[test]
fn a_file_in_two_reports_is_not_counted_twice() {
    let [a, b, c] = [0, 1, 2].map(|place| format!("{}\n", crate::support::PUZZLES[place]));
    let scratch = Scratch::with(&[("a", &a), ("b", &b), ("c", &c)]);
    for (files, report) in [("a", "a"), ("a b", "ab"), ("c b", "cb"), ("c c", "cc"), ("a b --shard 1/1", "s")]
    {
        assert_eq!(scratch.run(&format!("classify {files} --report {report}.json")).status, 0);
    }
    assert_eq!(scratch.run("merge ab.json cc.json --report sum.json").status, 0);
    for reports in ["a.json ab.json", "ab.json cb.json", "s.json a.json", "sum.json a.json"] {
        let ran = scratch.run(&format!("merge {reports}"));
        assert!(ran.status == 2 && ran.stderr.contains("same file"), "{reports}: {}", ran.stderr);
        assert_eq!(scratch.run(&format!("merge {reports} --count-repeats")).status, 0);
    }
}

#[test]
fn a_list_is_known_to_be_no_report_from_its_first_lines() {
    use std::io::Write;

    let mut child = Scratch::with(&[]).command("merge -").current_dir(".").spawn().unwrap();
    let (mut stdin, lines) = (child.stdin.take().unwrap(), crate::support::easy_line().repeat(1000));
    assert!((0..100).try_for_each(|_| stdin.write_all(lines.as_bytes())).is_err());
    assert!(
        String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap().contains("not a JSON report")
    );
}

#[test]
fn reports_without_sets_have_the_same_totals_and_add_up() {
    let scratch = Scratch::with(&[("a.txt", &crate::support::mixed_list())]);
    for run in [
        "--report all.json",
        "--no-sets --shard 1/2 --report 1.json",
        "--no-sets --shard 2/2 --report 2.json",
    ] {
        scratch.run(&format!("classify a.txt {run}"));
    }
    assert_eq!(scratch.run("merge 1.json 2.json --report sum.json --report sum.html").status, 0);
    let (all, sum) = (scratch.json("all.json"), scratch.json("sum.json"));
    assert!(
        ["status", "grade", "hardest", "used", "histograms"].iter().all(|&field| all[field] == sum[field])
    );
    assert_eq!((sum["sets"].as_array().unwrap().len(), &sum["options"]["no_sets"]), (0, &true.into()));
    assert!(scratch.run("merge all.json sum.json").stderr.contains("was made with --no-sets"));
}
