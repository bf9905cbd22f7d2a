//! What must hold for every row of the catalogue.

use super::positions::{STALLED, STALLING, Stalled};
use super::*;
use crate::solver::Technique;
use crate::solver::catalogue::Shape;

fn finders() -> impl Iterator<Item = Technique> {
    Technique::all().filter(|technique| !matches!(technique.shape(), Shape::Trial(_)))
}

fn found(technique: &Technique, view: &View, mut findings: Findings) -> Findings {
    technique.find(view, &mut findings).unwrap();
    findings
}

#[test]
fn every_finder_spares_the_solution_and_explains_all_that_it_finds() {
    for technique in finders() {
        let mut explained = 0;
        for stalled in STALLED.iter() {
            let findings = found(&technique, &stalled.view(), Findings::new());
            let mut after = stalled.position;
            findings.apply_to(&mut after);
            assert_eq!(
                sum([after.boards, stalled.solution.boards]),
                after.boards,
                "{technique} on {}",
                stalled.puzzle
            );
            assert_eq!(findings.is_empty(), after == stalled.position, "{technique} on {}", stalled.puzzle);
            if !findings.is_empty() && explained < 30 {
                let explanation = found(&technique, &stalled.view(), Findings::explaining());
                check_explanation(&explanation, &findings, &stalled.position, 0);
                explained += 1;
            }
        }
    }
}

#[test]
fn every_finder_finds_as_much_in_an_isomorph() {
    for (stalled, seed) in STALLED.iter().zip(0..400) {
        let twin = Stalled::new(stalled.puzzle.random_isomorph(seed), &STALLING);
        for technique in finders() {
            let counts = |of: &Stalled| {
                let mut counts = found(&technique, &of.view(), Findings::new()).removals.map(Cells::len);
                counts.sort_unstable();
                counts
            };
            assert_eq!(counts(stalled), counts(&twin), "{technique} on {}", stalled.puzzle);
        }
    }
}

#[test]
fn every_finder_returns_on_a_broken_or_blank_position() {
    for position in positions::broken().chain(positions::all_pairs()).chain([Position::BLANK]) {
        let view = View::new(&position).with_unique_start(Some(&Position::BLANK));
        for technique in finders() {
            let removals = found(&technique, &view, Findings::new()).removals;
            assert_eq!(sum([removals, position.boards]), position.boards, "{technique}");
        }
    }
}

#[test]
fn uniqueness_techniques_find_nothing_without_a_count() {
    for technique in finders().filter(Technique::assumes_uniqueness) {
        assert!(
            STALLED.iter().all(|it| found(&technique, &View::new(&it.position), Findings::new()).is_empty())
        );
    }
}

#[test]
fn every_finder_finds_the_same_when_it_knows_the_solution() {
    for stalled in STALLED.iter().step_by(3) {
        let plain = stalled.view();
        let told = View::knowing(&stalled.position, Some(&stalled.start), Some(&stalled.solution));
        for technique in finders() {
            let [plain, told] = [&plain, &told].map(|view| found(&technique, view, Findings::new()).removals);
            assert_eq!(plain, told, "{technique} on {}", stalled.puzzle);
        }
    }
}
