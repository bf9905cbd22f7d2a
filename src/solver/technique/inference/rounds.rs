//! Rounds of singles from 256 supposed candidates at once, one in each bit.
//!
//! The plain algorithm places one candidate on a copy of the position, and then all singles, round after round. Here
//! each candidate has a row of bits, which says under which suppositions it is still there. A position in mid-solve
//! has about a quarter of all candidates, so this is quicker than the lanes, which hold all 729.

use super::candidates::{Candidate, EVERY, UNITS};
use crate::solver::grid::{Cell, Digit};
use crate::solver::technique::bits::{Bits, Overlap};

/// Powers of two above the numbers of candidates and of units, so that a remainder spares a bounds check.
const ROWS: usize = 1024;
const UNIT_ROWS: usize = UNITS.next_power_of_two();

/// A position's candidates and units, and the state of up to 256 suppositions in it.
pub(crate) struct Rounds {
    pub(super) candidates: Vec<Candidate>,
    members: Box<[[u16; 16]; UNIT_ROWS]>,
    /// The units by their size, which makes the loops over their members predictable.
    by_size: Box<[[u16; UNIT_ROWS]; 16]>,
    counts: [usize; 16],
    /// The number of the first candidate that is supposed.
    pub(super) first: usize,
    /// By candidate, the suppositions under which it is left, and those under which it is placed or a single.
    pub(super) left_if: Box<[Bits; ROWS]>,
    true_if: Box<[Bits; ROWS]>,
    /// By unit, the suppositions under which it has several candidates.
    crowded_if: Box<[Bits; UNIT_ROWS]>,
    /// By unit, those under which it has a true one, and at the end of a round those under which it has two.
    pub(super) taken_if: Box<[Bits; UNIT_ROWS]>,
    pub(super) refuted: Bits,
    /// The others that have new singles.
    pub(super) going: Bits,
}

impl Default for Rounds {
    fn default() -> Self {
        fn filled<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
            vec![value; N].try_into().unwrap_or_else(|_| unreachable!("the length is N"))
        }
        Self {
            candidates: Vec::new(),
            members: filled([0; 16]),
            by_size: filled([0; UNIT_ROWS]),
            counts: [0; 16],
            first: 0,
            left_if: filled(Bits::NONE),
            true_if: filled(Bits::NONE),
            crowded_if: filled(Bits::NONE),
            taken_if: filled(Bits::NONE),
            refuted: Bits::NONE,
            going: Bits::NONE,
        }
    }
}

impl Rounds {
    /// Takes the candidates of a position without a contradiction, and numbers them in this order. Returns how many
    /// loads of suppositions they make.
    #[inline(always)]
    pub(crate) fn load(&mut self, candidates: impl Iterator<Item = (Cell, Digit)>) -> usize {
        let mut sizes = [0u8; UNITS];
        self.candidates.clear();
        for (cell, digit) in candidates {
            let candidate = EVERY[digit.index()][cell.index()];
            for unit in candidate.units() {
                self.members[unit][usize::from(sizes[unit] % 16)] = self.candidates.len() as u16;
                sizes[unit] += 1;
            }
            self.candidates.push(candidate);
        }
        // Listed first and without a branch, since most are empty.
        let mut listed = [0; UNIT_ROWS];
        let mut len = 0;
        for (unit, size) in (0..).zip(sizes) {
            listed[len % UNIT_ROWS] = unit;
            len += usize::from(size > 0);
        }
        let mut counts = [0; 16];
        for &unit in &listed[..len] {
            let size = usize::from(sizes[usize::from(unit)] % 16);
            self.by_size[size][counts[size] % UNIT_ROWS] = unit;
            counts[size] += 1;
        }
        self.counts = counts;
        self.candidates.len().div_ceil(Bits::WIDTH)
    }

    /// Starts afresh, with each candidate of this load as the one single of a supposition.
    #[inline(always)]
    pub(crate) fn suppose(&mut self, load: usize) {
        let len = self.candidates.len();
        self.first = load * Bits::WIDTH;
        self.left_if[..len].fill(Bits::ALL);
        self.true_if[..len].fill(Bits::NONE);
        for (bit, true_if) in self.true_if[self.first..len].iter_mut().take(Bits::WIDTH).enumerate() {
            *true_if = Bits::only(bit);
        }
        self.refuted = Bits::NONE;
    }

    pub(crate) fn candidate(&self, number: usize) -> (Cell, Digit) {
        (self.candidates[number].cell, self.candidates[number].digit)
    }

    /// The candidates that are left, added up over the suppositions that are not refuted.
    #[cfg(feature = "jobs")]
    #[inline(always)]
    pub(crate) fn survivors(&self) -> u32 {
        let len = self.candidates.len();
        let supposed = (0..Bits::WIDTH.min(len - self.first)).fold(Bits::NONE, Bits::with);
        let standing = supposed - self.refuted;
        let ones = |bits: Bits| (0..Bits::WIDTH / 64).map(|word| bits.word(word).count_ones()).sum::<u32>();
        self.left_if[..len].iter().map(|&left_if| ones(left_if & standing)).sum()
    }

    /// Places the singles, and finds the next. It visits the number of each supposed candidate that this round refutes,
    /// and tells whether any other has new singles.
    #[inline(always)]
    pub(crate) fn play(&mut self, mut visit: impl FnMut(usize)) -> bool {
        let Self { candidates, members, by_size, counts, left_if, true_if, crowded_if, taken_if, .. } = self;
        let units = (&**members, &**by_size, &*counts);
        each_unit(
            units,
            true_if,
            #[inline(always)]
            |unit, rows| taken_if[unit] = rows.once,
        );
        for ((candidate, left_if), &true_if) in candidates.iter().zip(&mut **left_if).zip(&**true_if) {
            let [a, b, c, d] = candidate.units();
            *left_if = true_if | (*left_if - (taken_if[a] | taken_if[b] | taken_if[c] | taken_if[d]));
        }
        let mut sound = Bits::ALL;
        each_unit(
            units,
            left_if,
            #[inline(always)]
            |unit, rows| {
                crowded_if[unit] = rows.twice;
                // Only true candidates are left in a unit that is taken.
                taken_if[unit] = taken_if[unit] & rows.twice;
                sound = sound & (rows.once - taken_if[unit]);
            },
        );

        let mut fresh = Bits::NONE;
        for ((candidate, &left_if), true_if) in candidates.iter().zip(&**left_if).zip(&mut **true_if) {
            let [a, b, c, d] = candidate.units();
            let single = left_if - (crowded_if[a] & crowded_if[b] & crowded_if[c] & crowded_if[d]);
            fresh |= single - *true_if;
            *true_if |= single;
        }
        (Bits::ALL - sound - self.refuted).for_each(|bit| {
            if self.first + bit < candidates.len() {
                visit(self.first + bit);
            }
        });
        self.refuted |= Bits::ALL - sound;
        self.going = fresh - self.refuted;
        self.going != Bits::NONE
    }
}

/// Visits each unit with the overlap of its members' rows.
#[inline(always)]
fn each_unit(
    (members, by_size, counts): (&[[u16; 16]; UNIT_ROWS], &[[u16; UNIT_ROWS]; 16], &[usize; 16]),
    rows: &[Bits; ROWS],
    mut visit: impl FnMut(usize, Overlap),
) {
    macro_rules! sizes {
        ($($size:literal)*) => {$(
            for &unit in &by_size[$size][..counts[$size]] {
                let unit = usize::from(unit) % UNIT_ROWS;
                let mut overlap = Overlap::NONE;
                for &member in &members[unit][..$size] {
                    overlap.add(rows[usize::from(member) % ROWS]);
                }
                visit(unit, overlap);
            }
        )*};
    }
    sizes!(1 2 3 4 5 6 7 8 9);
}
