//! Parquet and Arrow as ninefold itself writes them. `python/tests/test_tables.py` has the files of other programs.

use std::fs;

use serde_json::Value;

use crate::support::{Scratch, json_lines, mixed_list};

fn column(scratch: &Scratch, arguments: &str, name: &str) -> Vec<Value> {
    let ran = scratch.run(&format!("classify {arguments} --records -"));
    assert!(ran.status < 2, "{}", ran.stderr);
    json_lines(&ran.stdout).iter().map(|record| record.pointer(name).unwrap().clone()).collect()
}

fn redirected(scratch: &Scratch, arguments: &str, name: &str) {
    fs::write(scratch.0.path().join(name), scratch.command(arguments).output().unwrap().stdout).unwrap();
}

#[test]
fn records_read_back_and_rows_pass_on_as_from_text() {
    let scratch = Scratch::with(&[("a.txt", &mixed_list())]);
    scratch.run("classify a.txt --counts --records a.csv");
    for table in ["a.parquet", "a.arrow"] {
        scratch.run(&format!("classify a.txt --counts --records {table}"));
        let expected = column(&scratch, "a.txt", "/status");
        assert_eq!(column(&scratch, table, "/status"), expected);
        assert_eq!(column(&scratch, &format!("{table} --keep status"), "/kept/status"), expected);
        let piped = scratch.pipe("solve", &fs::read(scratch.0.path().join(table)).unwrap(), 100);
        assert_eq!(piped.stdout, scratch.run("solve a.txt").stdout);
        for job in ["filter --grade easy --limit 9", "filter --sort kept.clues:desc --limit 20", "dedupe"] {
            redirected(&scratch, &format!("{job} {table} {table}"), "passed");
            redirected(&scratch, &format!("{job} a.csv a.csv"), "passed.csv");
            let lines = |file| column(&scratch, &format!("{file} --keep line"), "/kept/line");
            assert_eq!(lines("passed"), lines("passed.csv"), "{job}");
        }
        assert!(scratch.run(&format!("filter a.txt {table}")).stderr.contains("different schemas"));
    }
}

#[test]
fn shards_are_row_groups() {
    let scratch = Scratch::with(&[("a.txt", &crate::support::easy_line())]);
    scratch.run("augment a.txt --copies 69999 --seed 1 --records a.parquet");
    let mut sizes = Vec::new();
    for shard in 1..=2 {
        scratch.run(&format!("classify a.parquet --order singles --shard {shard}/2 --report {shard}.json"));
        sizes.push(scratch.json(&format!("{shard}.json"))["records"].as_u64().unwrap());
    }
    assert!(sizes.iter().all(|&size| size > 0) && sizes[0] != sizes[1], "{sizes:?}");
    assert_eq!(scratch.run("merge 1.json 2.json --report sum.json").status, 0);
    assert_eq!(scratch.json("sum.json")["records"], 70_000);
    assert_eq!(scratch.json("2.json")["run"]["examples"][0]["line"], sizes[0] + 1);
}

#[test]
fn damage_is_an_error_and_never_a_panic() {
    let (scratch, mut rng) = (Scratch::with(&[("a.txt", &mixed_list())]), fastrand::Rng::with_seed(1));
    for table in ["a.parquet", "a.arrow"] {
        scratch.run(&format!("classify a.txt --records {table}"));
        let whole = fs::read(scratch.0.path().join(table)).unwrap();
        for round in 0..40 {
            let mut bytes = whole.clone();
            match round {
                0..4 => bytes.truncate(rng.usize(10..whole.len())),
                _ => (0..4).for_each(|_| bytes[rng.usize(8..whole.len())] = rng.u8(..)),
            }
            fs::write(scratch.0.path().join("damaged"), bytes).unwrap();
            let ran = scratch.command("filter damaged").output().unwrap();
            let message = String::from_utf8_lossy(&ran.stderr);
            assert!(
                ran.status.code().is_some_and(|it| it <= 2) && !message.contains("panicked"),
                "{message}"
            );
            assert!(round >= 4 || message.contains("damaged or cut short"), "{message}");
        }
    }
}

#[test]
fn shards_that_divide_a_row_group_do_not_merge_with_one_that_took_it_whole() {
    let scratch = Scratch::with(&[("a.txt", &crate::support::easy_line())]);
    scratch.run("augment a.txt --copies 9 --seed 1 --records a.parquet");
    for shard in 1..=2 {
        scratch.run(&format!("classify a.parquet --shard {shard}/2 --report {shard}.json"));
        assert_eq!(scratch.json(&format!("{shard}.json"))["records"], 5);
    }
    assert_eq!(scratch.run("merge 1.json 2.json").status, 0);
    let mut earlier = scratch.json("1.json");
    earlier["run"]["version"] = "0.1.0".into();
    earlier["run"]["parts"][0]["shard"]["end_hash"] = "0".repeat(32).into();
    fs::write(scratch.0.path().join("1.json"), earlier.to_string()).unwrap();
    let ran = scratch.run("merge 1.json 2.json");
    assert!(ran.status == 2 && ran.stderr.contains("the releases 0.1.0 and"), "{}", ran.stderr);
}
