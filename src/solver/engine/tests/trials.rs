//! A trial in lanes removes exactly the candidates that the reference's does.

use super::*;
use crate::solver::engine::trials;
use crate::solver::grid::Digit;
use crate::solver::lanes::{Lanes, Packed, Slot};
use crate::solver::simd::Vector;

#[derive(Clone, Copy)]
struct Comparison<'a> {
    depth: usize,
    before: &'a [Position],
    after: &'a [Position],
}

impl WithVector for Comparison<'_> {
    type Output = ();

    fn call<V: Vector>(self) {
        let packed = |positions: &[Position]| -> Vec<_> {
            (0..).zip(positions).map(|(slot, position)| Packed::new(position, Slot(slot))).collect()
        };
        let mut all =
            |state: &Packed<Slot>| std::array::from_fn(|digit| state.position().spots(Digit::new(digit)));
        let mut states = packed(self.before);
        trials::sweep(&mut Lanes::<V>::new(), self.depth, &mut states, &mut all).unwrap();
        assert_eq!(states, packed(self.after), "depth {}", self.depth);
    }
}

#[test]
fn trials_of_each_depth_agree_with_the_reference() {
    // Less a clue, a puzzle has several solutions, and so keeps candidates that no trial refutes. There are more
    // than a deep trial takes at once.
    let stalled = |(number, puzzle): (usize, &Puzzle)| {
        let mut text = puzzle.to_string();
        if number % 2 == 0 {
            text = text.replacen(|cell| cell != '.', ".", 1);
        }
        let mut position = Position::new(&text.parse().unwrap());
        reference::run(ordering("singles").techniques(), &mut position, Findings::new, |_, _, _| {}).unwrap();
        position
    };
    let before: Vec<_> = PUZZLES.iter().rev().step_by(7).take(18).enumerate().map(stalled).collect();
    let [shallow, deep] = [1, 2].map(|depth| {
        let trial = format!("trial-{depth}").parse().unwrap();
        let after: Vec<_> = before.iter().map(|position| swept(&trial, position)).collect();
        in_lanes_of_every_width(Comparison { depth, before: &before, after: &after });
        after
    });
    assert_ne!(shallow, before);
    let has_choices = |position: &Position| position.candidates() > position.open.len();
    let only_deep = shallow.iter().zip(&deep).filter(|(shallow, deep)| shallow != deep && has_choices(deep));
    assert!(only_deep.count() >= 3, "trial-2 must remove more than trial-1, and less than everything");
}

#[test]
fn a_sweep_that_stops_early_gives_the_record_of_the_whole() {
    let orders = [
        "singles,trial-1",
        "hidden-single,naked-single,trial-1",
        "naked-single,trial-1,hidden-single",
        "hidden-single,trial-1,naked-single",
        "trial-1,singles",
        "singles,pointing,trial-1,naked-pair",
    ];
    for order in orders {
        assert_runs_as_the_reference(&settings(order), &PUZZLES);
    }
    assert_runs_as_the_reference(&settings("singles,trial-2,pointing"), &PUZZLES[PUZZLES.len() - 3..]);
}
