//! What follows from the rules, whichever engine runs them.

use ninefold::{Backend, Puzzle, Record, Solutions, Status};

use crate::samples::{MINIMAL, MIXED, classifier, orderings, reference, techniques};

/// Solutions are counted from where the run stalls. So a puzzle that lost a digit of its solution has none.
#[test]
fn no_technique_removes_a_digit_of_the_solution() {
    let cheap = techniques().into_iter().map(|name| (name, &MINIMAL[..]));
    for (name, puzzles) in
        cheap.chain([("trial-1".into(), &MINIMAL[..40]), ("trial-2".into(), &MINIMAL[..2])])
    {
        let mut has_fired = false;
        for ordering in [format!("singles,{name}"), format!("{name},singles")] {
            for backend in [reference(), Backend::default()] {
                let records = classifier(&ordering).backend(backend).classify_all(puzzles);
                for (puzzle, record) in puzzles.iter().zip(records) {
                    let used =
                        record.used().unwrap_or_else(|| panic!("{ordering} on {backend} broke {puzzle}"));
                    has_fired |= used.iter().any(|technique| technique.to_string() == name);
                }
            }
        }
        assert!(has_fired, "{name} was never put to the test");
    }
}

#[test]
fn isomorphs_have_the_same_record() {
    for (ordering, seed) in orderings().iter().zip((0..).step_by(1000)) {
        let twins: Vec<_> = MIXED.iter().zip(seed..).map(|(it, seed)| it.random_isomorph(seed)).collect();
        let classifier = classifier(ordering).essential(ordering == "human");
        let (records, of_twins) = (classifier.classify_all(&MIXED), classifier.classify_all(&twins));
        for ((twin, record), of_twin) in twins.iter().zip(records).zip(of_twins) {
            assert_eq!(record, of_twin, "{ordering} on {twin}");
        }
    }
}

#[test]
fn basic_and_its_dual_end_in_the_same_state() {
    let end = |record: &Record| (record.status(), record.open(), record.candidates());
    let puzzles = [&MINIMAL[..], &MIXED[..]].concat();
    let [basic, dual] = ["basic", "basic-dual"].map(|ordering| classifier(ordering).classify_all(&puzzles));
    for ((puzzle, basic), dual) in puzzles.iter().zip(&basic).zip(&dual) {
        assert_eq!(end(basic), end(dual), "{puzzle}");
    }
}

#[test]
fn the_status_agrees_with_the_number_of_solutions() {
    let solutions = ninefold::solve_all(&MIXED);
    for ordering in orderings() {
        let records = classifier(&ordering).classify_all(&MIXED);
        for ((puzzle, record), solutions) in MIXED.iter().zip(records).zip(&solutions) {
            let allowed: &[_] = match solutions {
                Solutions::None => &[Status::NoSolution],
                Solutions::One(_) => &[Status::Solved, Status::Stuck],
                Solutions::Several => &[Status::MultipleSolutions],
            };
            assert!(allowed.contains(&record.status()), "{ordering} on {puzzle}: {record:?}");
        }
    }
}

#[test]
fn a_technique_is_essential_if_the_rest_get_stuck() {
    let names = ["naked-single", "hidden-single", "pointing", "claiming", "naked-pair", "xy-wing"];
    let puzzles: &[Puzzle] = &MINIMAL[..100];
    let records = classifier(&names.join(",")).essential(true).classify_all(puzzles);
    for name in names {
        let rest: Vec<_> = names.into_iter().filter(|&other| other != name).collect();
        for (record, without) in records.iter().zip(classifier(&rest.join(",")).classify_all(puzzles)) {
            let is_essential = record.essential().map(|all| all.iter().any(|it| it.to_string() == name));
            let is_solved = record.status() == Status::Solved;
            assert_eq!(is_essential, is_solved.then_some(without.status() == Status::Stuck), "{name}");
        }
    }
}

#[test]
fn the_only_technique_of_an_ordering_is_essential() {
    let records = classifier("hidden-single").essential(true).classify_all(&MINIMAL);
    let solved: Vec<_> = records.iter().filter(|record| record.status() == Status::Solved).collect();
    assert!(!solved.is_empty() && solved.iter().all(|record| record.essential() == record.used()));
}
