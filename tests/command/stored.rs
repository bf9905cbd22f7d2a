//! What users have stored must open in every later release. The files in `stored/` never change.

use crate::support::Scratch;

fn stored() -> Scratch {
    Scratch::with(&[
        ("list.txt", include_str!("stored/list.txt")),
        ("shard.json", include_str!("stored/shard-v1.json")),
        ("bench.json", include_str!("stored/bench-v1.json")),
    ])
}

#[test]
fn a_shard_of_version_1_merges_with_a_new_one() {
    let (scratch, classify) = (stored(), "classify list.txt --order singles,pointing --counts --essential");
    scratch.run(&format!("{classify} --report whole.json"));
    scratch.run(&format!("{classify} --shard 2/2 --report rest.json"));
    let ran = scratch.run("merge shard.json rest.json --report merged.json");
    assert_eq!((ran.status, ran.stderr.as_str()), (0, ""));
    let [mut merged, mut whole] = ["merged.json", "whole.json"].map(|name| scratch.json(name));
    merged["run"].take();
    whole["run"].take();
    assert_eq!(merged, whole);
}

#[test]
fn a_benchmark_of_version_1_is_a_baseline_and_a_history() {
    let scratch = stored();
    let ran = scratch.run("bench list.txt --order singles,pointing --no-times --baseline bench.json");
    assert!(ran.status == 0 && ran.stdout.contains("Verdict: same answers"), "{}{}", ran.stdout, ran.stderr);
    assert!(scratch.run("bench --history bench.json").stdout.contains("list.txt: singles,pointing"));
}
