//! The stages into which orderings are cut.

use super::*;
use crate::solver::catalogue::Matrices::{Fish, Hidden, Naked};
use crate::solver::engine::kernels::sets_after;
use crate::solver::engine::plan::{Plan, Stage, Sweeps};

/// A stage in words. Techniques in lanes are in brackets.
fn describe(stage: &Stage) -> String {
    match stage {
        Stage::Count => "count".into(),
        Stage::Trial { place, depth } => format!("trial-{depth} at {place}"),
        Stage::Sweeps(Sweeps { steps, in_lanes }) => {
            let names: Vec<_> = steps.iter().map(|step| step.technique.to_string()).collect();
            let words = [format!("[{}]", names[..*in_lanes].join(" "))];
            [&words, &names[*in_lanes..]].concat().join(" ")
        }
    }
}

fn stages(text: &str, assume_unique: bool) -> Vec<String> {
    Plan::new(&Settings { assume_unique, ..settings(text) }).stages.iter().map(describe).collect()
}

#[test]
fn human_has_five_stages() {
    let expected = [
        "[pointing claiming]",
        "[naked-pair hidden-pair]",
        "[naked-triple hidden-triple naked-quad hidden-quad x-wing simple-swordfish swordfish jellyfish \
         skyscraper two-string-kite turbot-fish]",
        "[xy-wing xyz-wing] x-cycle x-chain xy-chain",
        "count",
    ];
    assert_eq!(stages("human", false), expected);
    assert_eq!(stages("human", true), expected[..4]);
}

#[test]
fn only_the_singles_at_the_head_run_in_rounds() {
    let places = |text| {
        let singles = Plan::new(&settings(text)).singles;
        (singles.naked, singles.hidden)
    };
    assert_eq!(places("hidden-single,singles"), (Some(1), Some(0)));
    assert_eq!(places("naked-single,pointing,singles"), (Some(0), None));
    assert_eq!(places("trial-1,singles"), (None, None));
    assert_eq!(stages("naked-single,pointing,singles", true), ["[pointing hidden-single]"]);
}

#[test]
fn the_count_comes_before_the_first_technique_that_wants_it() {
    assert_eq!(stages("trial", false), ["[]", "count", "trial-1 at 2", "trial-2 at 3"]);
    assert_eq!(stages("trial", true), ["[]", "trial-1 at 2", "trial-2 at 3"]);
    let text = "singles,trial-1,w-wing,bug-plus-one,hidden-rectangle";
    assert_eq!(
        stages(text, false),
        ["[]", "count", "trial-1 at 2", "[] w-wing bug-plus-one hidden-rectangle"]
    );
    assert_eq!(
        stages(text, true),
        ["[]", "trial-1 at 2", "[] w-wing", "count", "[] bug-plus-one hidden-rectangle"]
    );
}

#[test]
fn wings_run_in_lanes_only_once_the_houses_are_clear() {
    let last = |text| stages(text, true).pop().unwrap();
    assert_eq!(last("pointing,claiming,naked-triple,xy-wing"), "[xy-wing]");
    assert_eq!(last("pointing,naked-triple,xy-wing,xyz-wing"), "[] xy-wing xyz-wing");
}

#[test]
fn after_a_finder_a_kernel_gets_a_new_stage() {
    let expected = ["[]", "[] x-chain:8", "[x-wing naked-quad swordfish]", "[] x-chain:4"];
    assert_eq!(stages("x-chain:8,x-wing,naked-quad,swordfish,x-chain:4", true), expected);
}

#[test]
fn any_ordering_is_planned_whole_and_in_order() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut all = Vec::from_iter(Technique::all());
    for round in 0..500 {
        rng.shuffle(&mut all);
        let techniques = &all[..rng.usize(..=all.len())];
        let assume_unique = round % 2 == 0;
        let ordering = Ordering::from_techniques(techniques.iter().cloned());
        let plan = Plan::new(&Settings { ordering, assume_unique, ..Settings::default() });
        let mut places: Vec<_> = plan.singles.naked.into_iter().chain(plan.singles.hidden).collect();
        places.sort_unstable();
        let mut counts = 0;
        for stage in &plan.stages {
            match stage {
                Stage::Count => counts += 1,
                Stage::Trial { place, .. } => places.push(*place),
                Stage::Sweeps(sweeps) => {
                    for (index, step) in sweeps.steps.iter().enumerate() {
                        assert_eq!(step.technique, techniques[step.place]);
                        assert!(index >= sweeps.in_lanes || step.kernel.is_some(), "{techniques:?}");
                        assert!(!step.technique.assumes_uniqueness() || counts == 1, "{techniques:?}");
                        places.push(step.place);
                    }
                }
            }
        }
        assert_eq!(places, Vec::from_iter(0..techniques.len()), "{techniques:?}");
        let needs_count = !assume_unique || techniques.iter().any(Technique::assumes_uniqueness);
        assert_eq!(counts, usize::from(needs_count), "{techniques:?}");
    }
}

#[test]
fn failed_techniques_narrow_a_search_for_sets() {
    let narrowed = |earlier, matrices, size| {
        let search = sets_after(ordering(earlier).techniques(), matrices, size);
        (search.least_rows, search.is_smallest)
    };
    assert_eq!(narrowed("pointing", Naked, 3), (4, false));
    assert_eq!(narrowed("naked-single,naked-pair", Naked, 3), (4, true));
    assert_eq!(narrowed("naked-single,naked-pair", Hidden, 3), (6, false));
    assert_eq!(narrowed("singles,naked-pair,hidden-pair", Naked, 3), (6, true));
    assert_eq!(narrowed("singles,swordfish", Fish, 4), (6, false));
    assert_eq!(narrowed("singles,x-wing", Fish, 3), (6, true));
}

#[test]
fn the_dearest_technique_limits_the_batch() {
    assert_eq!(
        ["expert", "human,trial-1", "trial"].map(|text| settings(text).batch_limit()),
        [32768, 8192, 256]
    );
}
