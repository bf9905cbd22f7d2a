//! `ninefold drills`

use crate::pdf::list;
use crate::replay::{Replay, changes};
use crate::support::{Scratch, json_lines};

#[test]
fn each_drill_is_where_its_technique_comes_next() {
    let scratch = Scratch::with(&[("in.txt", &list(60))]);
    let ran = scratch.run("drills in.txt --technique pointing,xy-wing,aic,squirmbag,naked-single");
    let drills = json_lines(&ran.stdout);
    let hints = json_lines(&scratch.pipe("hint --json", ran.stdout.as_bytes(), 4096).stdout);
    assert!(drills.len() > 30 && drills.len() == hints.len() && ran.status == 0);
    for (drill, hint) in drills.iter().zip(&hints).filter(|(drill, _)| drill["technique"] != "squirmbag") {
        assert_eq!(drill["technique"], hint["step"]["technique"]);
        // The marks alone are the same position, and no earlier technique applies in it.
        let marks = drill["marks"].as_str().unwrap();
        let alone = json_lines(&scratch.run(&format!("hint --json {marks}")).stdout).remove(0);
        assert!(
            drill["technique"] == "naked-single" || alone["step"]["technique"] == drill["technique"],
            "{drill}"
        );
        assert!(changes(&hint["step"]["removes"]).iter().all(|it| Replay::new(marks).0.contains(it)));
    }
    assert_eq!(
        scratch
            .run("drills in.txt --technique pointing,xy-wing,aic,squirmbag,naked-single --threads 1")
            .stdout,
        ran.stdout
    );
}

#[test]
fn a_count_stops_it_and_a_shortfall_is_told() {
    let table =
        format!("id,puzzle\n{}", String::from_iter(list(60).lines().map(|line| format!("=1,{line}\n"))));
    let scratch = Scratch::with(&[("in.csv", &table)]);
    let ran =
        scratch.run("drills in.csv --technique pointing --count 3 --keep id --records a.csv --output %n.svg");
    assert_eq!((ran.status, scratch.read("a.csv").matches(",'=1\n").count()), (0, 3), "{}", ran.stderr);
    assert_eq!(scratch.file_names().len(), 2 + 6);
    assert!(!scratch.read("1.svg").contains("removed") && scratch.read("1-solution.svg").contains("removed"));
    for (arguments, status, message) in [
        ("pointing --count 999", 1, "of the 999 drills"),
        ("jellyfish --order human --output none.pdf", 2, "nothing was written"),
        ("aic --order human", 2, "the ordering has no aic"),
    ] {
        let ran = scratch.run(&format!("drills in.csv --technique {arguments}"));
        assert!(ran.status == status && ran.stderr.contains(message), "{}", ran.stderr);
    }
    assert_eq!(scratch.file_names().len(), 2 + 6);
}
