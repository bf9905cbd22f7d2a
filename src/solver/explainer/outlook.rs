//! Tells when the rest of a path cannot raise its rating, so that it need not be followed.
//!
//! Suppose that singles and alternating chains of up to n strong links solve the position. Removing false candidates
//! never spoils that: a chain that loses a candidate gives way to a single or a shorter chain. So wherever the path
//! goes, there is a single or such a chain. Its next step is then a pattern or the shortest chain, and rates no more
//! than a chain of n strong links.
//!
//! These chains are found all at once, and in no order, which is far quicker than one step at a time.

use super::rating::{Tenths, for_length};
use crate::solver::grid::{Bands, Digit, Position};
use crate::solver::simd::native::natively;
use crate::solver::technique::{View, aic};

/// What the shortest mixed chains rate. No pattern rates more.
const SHORTEST_CHAIN: Tenths = 70;
/// From this rating on, the length of a chain cannot matter: the shortest has no candidate twice.
const ANY_CHAIN: Tenths = SHORTEST_CHAIN + for_length(729 + 1);

/// Where singles and chains got stuck, and the rating that limited those chains.
#[derive(Default)]
pub(super) struct Outlook(Option<(Position, Tenths)>);

impl Outlook {
    /// Whether no later step of the path rates more than `rating`. Positions must be of one path, in order.
    pub(super) fn stays_within(&mut self, rating: Tenths, position: &Position) -> bool {
        let fits = |links: &u16| SHORTEST_CHAIN + for_length(2 * links + 2) <= rating;
        let links = if rating < ANY_CHAIN { (1..).take_while(fits).last() } else { Some(u16::MAX) };
        let Some(links) = links else { return false };
        let mut end = *position;
        if let Some((stuck, limit)) = self.0 {
            end.boards.iter_mut().zip(stuck.boards).for_each(|(board, stuck)| *board &= stuck);
            if (end.boards, rating) == (stuck.boards, limit) {
                return false;
            }
        }
        loop {
            end = natively!(|| {
                let mut bands = Bands::unswept(&end);
                bands.settle();
                bands.position()
            });
            if end.open.is_empty() {
                return true;
            }
            let victims = aic::victims(&View::new(&end), Some(links.into()));
            if victims.iter().all(|cells| cells.is_empty()) {
                self.0 = Some((end, rating));
                return false;
            }
            Digit::all().zip(victims).for_each(|(digit, cells)| end.remove(digit, cells));
        }
    }
}
