//! Tells the finders of fish and short X-chains which digits are worth a look.
//!
//! These patterns lie on one digit's board, so a lane holds one board. Most sweeps change few digits, and a board
//! is screened again only once it has changed.

use super::kernels::sets_after;
use super::profile::{Part, Profile};
use crate::solver::catalogue::{Matrices, Screen, Technique};
use crate::solver::grid::{Cells, Digit, Digits};
use crate::solver::lanes::{Lanes, Packed, SetSearch, Slot, X_CHAIN_CELLS};
use crate::solver::simd::Vector;

/// Screens 0 and 1 are for X-chains of up to four and six cells. A fish's screen is its size.
const SCREENS: usize = 6;

/// The screens that an ordering needs.
#[derive(Clone, Default)]
pub(super) struct Screens {
    x_chains: bool,
    /// With their places in the ordering.
    fish: Vec<(usize, SetSearch)>,
}

impl Screens {
    pub(super) fn is_empty(&self) -> bool {
        !self.x_chains && self.fish.is_empty()
    }

    /// Returns the screen for a technique that follows `earlier`, if it has one.
    pub(super) fn add(&mut self, technique: &Technique, earlier: &[Technique]) -> Option<usize> {
        match technique.tactics().screen? {
            Screen::Fish(size) => {
                self.fish.push((earlier.len(), sets_after(earlier, Matrices::Fish, size)));
                Some(size)
            }
            Screen::XChain if technique.limit() > X_CHAIN_CELLS => None,
            Screen::XChain => {
                self.x_chains = true;
                Some(usize::from(technique.limit() > 4))
            }
        }
    }
}

pub(super) struct Screening {
    screens: Screens,
    /// By slot.
    known: Vec<Known>,
    unsorted: Vec<DigitBoard>,
    boards: Vec<DigitBoard>,
}

#[derive(Clone, Copy, Default)]
struct Known {
    /// How many spots each digit had when it was screened. Spots only ever go, so this identifies its board.
    counts: [u8; 9],
    found: [Digits; SCREENS],
}

#[derive(Clone, Copy, Default)]
struct DigitBoard {
    spots: Cells,
    count: u8,
    slot: u32,
    digit: Digit,
}

impl Screening {
    pub(super) fn new(screens: &Screens) -> Self {
        Self { screens: screens.clone(), known: Vec::new(), unsorted: Vec::new(), boards: Vec::new() }
    }

    pub(super) fn start_batch(&mut self, puzzles: usize) {
        self.known.clear();
        self.known.resize(if self.screens.is_empty() { 0 } else { puzzles }, Known::default());
    }

    /// The digits that each screen lets through, as of the puzzle's last [`Self::update`].
    #[inline(always)]
    pub(super) fn found(&self, state: &Packed<Slot>) -> &[Digits] {
        self.known.get(state.slot()).map_or(&[], |known| &known.found)
    }

    /// Lets all digits through, in place of an update.
    pub(super) fn skip(&mut self, state: &Packed<Slot>) {
        self.known[state.slot()] = Known { counts: [u8::MAX; 9], found: [Digits::ALL; SCREENS] };
    }

    /// Takes at most one load of puzzles.
    #[inline(always)]
    pub(super) fn update<V: Vector>(
        &mut self,
        lanes: &mut Lanes<V>,
        states: &[Packed<Slot>],
        profile: &mut Profile,
    ) {
        self.gather(states);
        for boards in self.boards.chunks(V::LANES) {
            let loaded = lanes.load_board(boards.iter().map(|board| board.spots));
            let mut found = [V::NONE; SCREENS];
            for &(place, sets) in &self.screens.fish {
                let start = profile.start();
                lanes.find_sets(sets, 1, loaded);
                found[sets.size] = lanes.discard();
                profile.note_lanes(start, Part::Technique(place), boards.len(), V::LANES);
            }
            if self.screens.x_chains {
                let start = profile.start();
                [found[0], found[1]] = lanes.has_x_chains();
                profile.note_lanes(start, Part::XChainScreen, boards.len(), V::LANES);
            }
            for (screen, found) in found.into_iter().enumerate() {
                for lane in found.lanes() {
                    self.known[boards[lane].slot as usize].found[screen] |= boards[lane].digit.alone();
                }
            }
        }
    }

    /// Lists the boards that have changed, and forgets what was found on them. They are sorted by their number
    /// of spots, because the fullest board in the lanes sets the cost.
    #[inline(always)]
    fn gather(&mut self, states: &[Packed<Slot>]) {
        self.unsorted.resize(9 * states.len(), DigitBoard::default());
        let (mut len, mut starts) = (0, [0u16; 128]);
        for state in states {
            let known = &mut self.known[state.slot()];
            let (position, mut changed) = (state.position(), Digits::NONE);
            for digit in Digit::all() {
                let count = position.spots(digit).len() as u8;
                let before = std::mem::replace(&mut known.counts[digit.index()], count);
                changed.0 |= u16::from(before != count) << digit.index();
            }
            known.found.iter_mut().for_each(|found| *found -= changed);
            for digit in changed {
                let (spots, count) = (position.spots(digit), known.counts[digit.index()]);
                self.unsorted[len] = DigitBoard { spots, count, slot: state.slot() as u32, digit };
                len += 1;
                starts[usize::from(count) % 128] += 1;
            }
        }
        let mut sum = 0;
        for start in starts[..=81].iter_mut().rev() {
            sum += std::mem::replace(start, sum);
        }
        self.boards.resize(len, DigitBoard::default());
        for board in &self.unsorted[..len] {
            let next = &mut starts[usize::from(board.count) % 128];
            self.boards[usize::from(*next)] = *board;
            *next += 1;
        }
    }
}
