//! The singles that lead an ordering, run in its order: in lanes, or on one puzzle's [`Bands`].
//!
//! Once both have fired on a puzzle, and sweeps are not counted, their order can no longer change the record, and
//! a round sweeps both at once.

use super::plan::Singles;
use super::profile::Part;
use super::{Outcome, Outcomes, Status};
use crate::solver::grid::{Bands, SingleKinds};
use crate::solver::lanes::{InPlanes, Lanes, Rounds, Slot, Standing, Survey, UsedSingles};
use crate::solver::simd::{Vector, vectorized};

impl Singles {
    /// Runs rounds on the `live` lanes until most have come to rest. `slots` holds each lane's slot in `outcomes`.
    #[inline(always)]
    pub(super) fn run<V: Vector>(
        self,
        planes: &mut InPlanes<V, Slot>,
        (live, survey): (V, Survey<V>),
        slots: &[u32],
        outcomes: &mut Outcomes,
    ) -> Standing<V> {
        let mut rounds = InOrder {
            places: self,
            has_naked: V::all_if(self.naked.is_some()),
            has_hidden: V::all_if(self.hidden.is_some()),
            naked_first: V::all_if(self.hidden.is_none() || self.naked < self.hidden),
            used: planes.used_singles(),
            counting: outcomes.stride > 0,
            slots,
            outcomes,
        };
        let standing = planes.run_singles(&mut rounds, (live, survey), live.count() / 5);
        planes.set_used_singles(rounds.used);
        standing
    }

    /// Sweeps unswept bands until no single fires, or there is a contradiction.
    pub(super) fn run_alone<V: Vector>(self, bands: &mut Bands, slot: usize, outcomes: &mut Outcomes) {
        vectorized!(V, || {
            // At the start of a puzzle the givens wait as hidden singles, so the first round places them.
            let mut kinds = SingleKinds::HIDDEN;
            loop {
                bands.place(kinds);
                let next = self.first_among(bands.singles()).filter(|_| !bands.has_contradiction());
                let Some((place, kind)) = next else { return };
                let used = self.used_in(outcomes.get(slot));
                kinds =
                    if used.naked & used.hidden & (outcomes.stride == 0) { SingleKinds::BOTH } else { kind };
                outcomes.note_sweep(slot, place);
            }
        });
    }

    /// The place and the kind of the first leading single that is among `found`.
    #[inline(always)]
    pub(super) fn first_among(self, found: SingleKinds) -> Option<(usize, SingleKinds)> {
        let place_if = |place: Option<usize>, is_found| place.filter(|_| is_found).unwrap_or(usize::MAX);
        let naked = place_if(self.naked, found.naked);
        let hidden = place_if(self.hidden, found.hidden);
        let kind = if naked < hidden { SingleKinds::NAKED } else { SingleKinds::HIDDEN };
        (naked != hidden).then_some((naked.min(hidden), kind))
    }

    #[inline(always)]
    pub(super) fn used_in(self, outcome: Outcome) -> UsedSingles<bool> {
        let is_used =
            |place: Option<usize>| place.is_some_and(|place| outcome.used.0 as u8 >> place & 1 != 0);
        UsedSingles { naked: is_used(self.naked), hidden: is_used(self.hidden) }
    }

    /// Ends a run, and adds the singles that it used.
    #[inline(always)]
    pub(super) fn finish(self, outcome: &mut Outcome, status: Status, used: UsedSingles<bool>) {
        outcome.status = status;
        self.add_used(outcome, used);
    }

    #[inline(always)]
    pub(super) fn add_used(self, outcome: &mut Outcome, used: UsedSingles<bool>) {
        let bit = |place: Option<usize>, used: bool| place.map_or(0, |place| u8::from(used) << place);
        outcome.used.0 |= u128::from(bit(self.naked, used.naked) | bit(self.hidden, used.hidden));
    }
}

/// Rounds in which each lane sweeps the first of the singles that can fire there.
struct InOrder<'a, V> {
    places: Singles,
    /// The facts of `places` as masks: each is set in all lanes or in none.
    has_naked: V,
    has_hidden: V,
    naked_first: V,
    used: UsedSingles<V>,
    counting: bool,
    slots: &'a [u32],
    outcomes: &'a mut Outcomes,
}

impl<V: Vector> Rounds<V> for InOrder<'_, V> {
    #[inline(always)]
    fn pending(&self, survey: &Survey<V>) -> V {
        (self.has_naked & survey.naked_single) | (self.has_hidden & survey.hidden_single)
    }

    #[inline(always)]
    fn sweep(&mut self, lanes: &mut Lanes<V>, active: V, before: &Survey<V>) -> Survey<V> {
        let both = self.used.naked & self.used.hidden & V::all_if(!self.counting);
        let has_single = active & self.has_naked & before.naked_single;
        let naked = has_single & (self.naked_first | !before.hidden_single | both);
        let start = self.outcomes.profile.start();
        let after = lanes.place_singles(naked, active & self.has_hidden & (!naked | both));
        self.outcomes.profile.note_lanes(start, Part::Singles, active.count(), V::LANES);
        let hidden = after.placed & !naked;
        self.used.naked |= naked;
        self.used.hidden |= hidden;
        if self.counting {
            for (place, fired) in [(self.places.naked, naked), (self.places.hidden, hidden)] {
                for lane in fired.lanes() {
                    self.outcomes.note_sweep(self.slots[lane] as usize, place.unwrap_or_default());
                }
            }
        }
        after
    }
}
