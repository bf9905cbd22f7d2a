//! A screen lets through every digit on which a finder fires.

use super::*;
use crate::solver::catalogue::Screen;
use crate::solver::engine::plan::{Plan, Stage, Step};
use crate::solver::engine::profile::Profile;
use crate::solver::engine::screens::Screening;
use crate::solver::grid::{Digit, Digits};
use crate::solver::lanes::{Lanes, Packed, Slot};
use crate::solver::simd::Vector;

fn screened_steps(plan: &Plan) -> impl Iterator<Item = &Step> {
    let steps = plan.stages.iter().flat_map(|stage| match stage {
        Stage::Sweeps(sweeps) => &sweeps.steps[..],
        Stage::Count | Stage::Trial { .. } => &[],
    });
    steps.filter(|step| step.screen.is_some())
}

fn digits_losing_spots(technique: &Technique, position: &Position) -> Digits {
    let after = swept(technique, position);
    let losing = Digit::all().filter(|&digit| after.spots(digit) != position.spots(digit));
    losing.fold(Digits::NONE, |digits, digit| digits | digit.alone())
}

#[derive(Clone, Copy)]
struct Comparison<'a> {
    plan: &'a Plan,
    /// The moments at which each puzzle reaches the screens.
    runs: &'a [Vec<Moment>],
}

impl WithVector for Comparison<'_> {
    type Output = ();

    /// Each puzzle keeps its slot from visit to visit, so what is remembered of its boards is tested too.
    fn call<V: Vector>(self) {
        let (mut lanes, mut screening) = (Lanes::<V>::new(), Screening::new(&self.plan.screens));
        screening.start_batch(self.runs.len());
        for visit in 0..self.runs.iter().map(Vec::len).max().unwrap() {
            let state =
                |(slot, run): (usize, &Vec<Moment>)| Some(Packed::new(&run.get(visit)?.position, Slot(slot)));
            let states: Vec<_> = self.runs.iter().enumerate().filter_map(state).collect();
            for load in states.chunks(V::LANES) {
                screening.update(&mut lanes, load, &mut Profile::default());
            }
            for state in &states {
                let moment = &self.runs[state.slot()][visit];
                for step in screened_steps(self.plan).filter(|step| step.place <= moment.failed) {
                    check(step, &moment.position, screening.found(state)[step.screen.unwrap()]);
                }
            }
        }
    }
}

fn check(Step { technique, .. }: &Step, position: &Position, let_through: Digits) {
    let needed = digits_losing_spots(technique, position);
    assert_eq!(needed - let_through, Digits::NONE, "{technique} on {position:?}");
    // The special cases of X-chains share the screen of the general one.
    let exact = match technique.tactics().screen.unwrap() {
        Screen::Fish(_) => needed,
        Screen::XChain => {
            digits_losing_spots(&format!("x-chain:{}", technique.limit().max(4)).parse().unwrap(), position)
        }
    };
    assert_eq!(let_through, exact, "{technique} on {position:?}");
}

/// Returns the screened techniques that fired.
fn compare(text: &str) -> Vec<Technique> {
    let (plan, mut runs) = (&Plan::new(&settings(text)), runs(&ordering(text)));
    let first = screened_steps(plan).next().expect("a screen is planned").place;
    runs.iter_mut().for_each(|run| run.retain(|moment| moment.failed >= first));
    in_lanes_of_every_width(Comparison { plan, runs: &runs });
    let has_fired = |step: &&Step| runs.iter().flatten().any(|moment| moment.failed == step.place);
    screened_steps(plan).filter(has_fired).map(|step| step.technique.clone()).collect()
}

#[test]
fn every_screen_agrees_with_its_finders() {
    let screened = Technique::all().filter(|technique| technique.tactics().screen.is_some());
    for technique in screened.chain(["x-chain:4".parse().unwrap(), "x-cycle:2".parse().unwrap()]) {
        // After a finder, a fish is screened and not swept.
        assert_eq!(compare(&format!("singles,remote-pair,{technique}")), [technique]);
    }
}

#[test]
fn screens_agree_with_their_finders_in_the_presets() {
    for preset in ["human", "classic"] {
        assert!(compare(preset).len() >= 6, "{preset}");
    }
}
