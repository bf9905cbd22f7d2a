//! The singles that lead an ordering, run in lanes until they stall.
//!
//! A puzzle's two flags tell whether naked and hidden singles have fired on it. Once both have, and sweeps are
//! not counted, their order can no longer change the record, and a round sweeps both at once.

use super::plan::Singles;
use super::profile::Part;
use super::{Outcome, Outcomes, Status};
use crate::solver::lanes::{Lanes, Survey};
use crate::solver::simd::Vector;

/// Where the lanes stand. Those in none of these are solved.
pub(super) struct Standing<V> {
    pub active: V,
    pub stalled: V,
    pub dead: V,
}

impl Singles {
    /// Runs rounds on the `live` lanes until no more than `tolerated` are active. `slots` holds each lane's slot
    /// in `outcomes` if sweeps are counted.
    #[inline(always)]
    pub(super) fn run<V: Vector>(
        self,
        lanes: &mut Lanes<V>,
        (live, mut survey): (V, Survey<V>),
        tolerated: usize,
        (slots, outcomes): (&[u32], &mut Outcomes),
    ) -> Standing<V> {
        let (has_naked, has_hidden) = (V::all_if(self.naked.is_some()), V::all_if(self.hidden.is_some()));
        let naked_first = V::all_if(self.hidden.is_none() || self.naked < self.hidden);
        let counting = outcomes.stride > 0;
        let [mut used_naked, mut used_hidden] = *lanes.flags();
        let (mut active, mut stalled, mut out_of_hidden) =
            (live & survey.open & !survey.dead, V::NONE, V::NONE);
        for round in 0.. {
            // Where hidden singles lead, it takes two rounds to be sure of progress.
            if !active.any() || (round >= 2 && active.count() <= tolerated) {
                break;
            }
            let both = used_naked & used_hidden & V::all_if(!counting);
            let has_single = active & has_naked & survey.naked_single;
            let naked = has_single & (naked_first | out_of_hidden | both);
            let start = outcomes.profile.start();
            survey = lanes.place_singles(naked, active & has_hidden & (!naked | both));
            outcomes.profile.note_lanes(start, Part::Singles, active.count(), V::LANES);
            let hidden = survey.placed & !naked;
            used_naked |= naked;
            used_hidden |= hidden;
            if counting {
                for (place, fired) in [(self.naked, naked), (self.hidden, hidden)] {
                    for lane in fired.lanes() {
                        outcomes.note_sweep(slots[lane] as usize, place.unwrap_or_default());
                    }
                }
            }
            out_of_hidden = !survey.placed;
            stalled |= active & !survey.placed & !has_single;
            active &= survey.open & !survey.dead & !stalled;
        }
        *lanes.flags() = [used_naked, used_hidden];
        Standing { active, stalled: stalled & !survey.dead, dead: live & survey.dead }
    }

    /// Ends a run, and adds the singles that its flags tell of.
    #[inline(always)]
    pub(super) fn finish(self, outcome: &mut Outcome, status: Status, [naked, hidden]: [bool; 2]) {
        outcome.status = status;
        let bit = |place: Option<usize>, used: bool| place.map_or(0, |place| u8::from(used) << place);
        outcome.used.0 |= u128::from(bit(self.naked, naked) | bit(self.hidden, hidden));
    }
}
