//! Each kernel leaves exactly the position that its finder does.

use super::*;
use crate::solver::catalogue::Method;
use crate::solver::engine::kernels::{LaneSweep, Shared};
use crate::solver::lanes::{Lanes, Packed, Slot};
use crate::solver::simd::Vector;

#[derive(Clone, Copy)]
struct Comparison<'a> {
    name: &'a str,
    kernel: &'a LaneSweep,
    /// Positions before and after the finder's sweep.
    cases: &'a [(Position, Position)],
}

impl WithVector for Comparison<'_> {
    type Output = ();

    fn call<V: Vector>(self) {
        let mut lanes = Lanes::<V>::new();
        for cases in self.cases.chunks(V::LANES) {
            // Each half of the lanes has its turn, and meanwhile the other must stay as it is.
            for parity in 0..2 {
                let states = (0..).zip(cases).map(|(lane, (before, _))| Packed::new(before, Slot(lane)));
                let (mut planes, _) = lanes.load(&mut states.collect());
                let mut waiting = V::NONE;
                (parity..cases.len()).step_by(2).for_each(|lane| waiting.insert(lane));
                let mut shared = Shared::NOTHING;
                let fired: Vec<_> = self.kernel.run(&mut planes, waiting, &mut shared).lanes().collect();
                planes.forget_x_chains();
                let words = planes.pack();
                for (lane, (before, after)) in cases.iter().enumerate() {
                    let name = self.name;
                    let expected = if lane % 2 == parity { after } else { before };
                    assert_eq!(words.get(lane), Packed::new(expected, Slot(lane)), "{name} on {before:?}");
                    assert_eq!(fired.contains(&lane), expected != before, "{name} on {before:?}");
                }
            }
        }
    }
}

/// Compares the kernel at `place` wherever the runs get that far. Returns how often it fired, if there is one.
fn compare(ordering: &Ordering, place: usize, runs: &[Vec<Moment>]) -> Option<usize> {
    let earlier = &ordering.techniques()[..place];
    let technique = &ordering.techniques()[place];
    let kernel = &LaneSweep::new(technique, earlier)?;
    let reached = runs.iter().flatten().filter(|moment| moment.failed >= place);
    let cases: Vec<_> = reached.map(|moment| (moment.position, swept(technique, &moment.position))).collect();
    in_lanes_of_every_width(Comparison {
        name: &format!("{technique} in {ordering}"),
        kernel,
        cases: &cases,
    });
    Some(cases.iter().filter(|(before, after)| before != after).count())
}

#[test]
fn every_kernel_agrees_with_its_finder_after_no_more_than_it_needs() {
    for technique in Technique::all() {
        let Method::Kernel { after, .. } = technique.tactics().method else { continue };
        let ordering = ordering(&[after, &[technique.name(), "singles"]].concat().join(","));
        let runs: Vec<_> = runs(&ordering).into_iter().step_by(4).collect();
        let fired = compare(&ordering, after.len(), &runs).expect("it has what it needs");
        assert!(fired >= 3, "{technique} fired {fired} times");
    }
}

#[test]
fn kernels_agree_with_their_finders_where_earlier_techniques_narrow_them() {
    let mut silent: Vec<_> = Technique::all().filter(|it| it.tactics().kernel().is_some()).collect();
    let fish =
        ["singles,x-wing,swordfish,jellyfish", "singles,squirmbag", "singles,x-wing,swordfish,squirmbag"];
    for ordering in ["human", "classic", "basic-dual"].into_iter().chain(fish).map(ordering) {
        let runs = runs(&ordering);
        for (place, technique) in ordering.techniques().iter().enumerate().skip(1) {
            if compare(&ordering, place, &runs) > Some(0) {
                silent.retain(|other| other != technique);
            }
        }
    }
    // It leads wherever it is present.
    assert_eq!(silent, ordering("naked-single").techniques());
}
