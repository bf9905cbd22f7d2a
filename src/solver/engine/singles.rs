//! The singles that lead an ordering, run in lanes in its order.
//!
//! Once both have fired on a puzzle, and sweeps are not counted, their order can no longer change the record, and
//! a round sweeps both at once.

use super::plan::Singles;
use super::profile::Part;
use super::{Outcome, Outcomes, Status};
use crate::solver::lanes::{InPlanes, Lanes, Rounds, Slot, Standing, Survey, UsedSingles};
use crate::solver::simd::Vector;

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
        let standing = planes.run_singles(&mut rounds, (live, survey), live.count() * 2 / 5);
        planes.set_used_singles(rounds.used);
        standing
    }

    /// Ends a run, and adds the singles that it used.
    #[inline(always)]
    pub(super) fn finish(self, outcome: &mut Outcome, status: Status, used: UsedSingles<bool>) {
        outcome.status = status;
        let bit = |place: Option<usize>, used: bool| place.map_or(0, |place| u8::from(used) << place);
        outcome.used.0 |= u128::from(bit(self.naked, used.naked) | bit(self.hidden, used.hidden));
    }
}

/// Rounds in which each lane sweeps the first of the singles that can fire there.
struct InOrder<'a, V> {
    places: Singles,
    /// What the places say, in all lanes or in none.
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
