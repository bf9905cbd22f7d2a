//! Tests all 512 subsets of a house at once for being almost locked. Each has a bit, in one of two halves.

use crate::solver::grid::{Cells, House};
use crate::solver::technique::bits::Bits;

/// Room for a list of subsets, each as places in its house.
pub(super) struct Subsets([u16; 512]);

impl Default for Subsets {
    fn default() -> Self {
        Self([0; 512])
    }
}

/// The subsets of the first eight places for which an expression holds.
macro_rules! subsets_where {
    (|$subset:ident| $holds:expr) => {{
        let mut subsets = Bits::NONE;
        let mut $subset = 0usize;
        while $subset < 256 {
            if $holds {
                subsets = subsets.with($subset);
            }
            $subset += 1;
        }
        subsets
    }};
}

/// For any of the first eight places, the subsets that have one of them. The last entry is for the ninth place, which
/// all subsets of the second half have.
static MEETING: [Bits; 257] = {
    let mut meeting = [Bits::ALL; 257];
    let mut places = 0;
    while places < 256 {
        meeting[places] = subsets_where!(|subset| subset & places != 0);
        places += 1;
    }
    meeting
};

/// For each half, the four binary digits of each subset's size plus one.
static DIGITS_NEEDED: [[Bits; 4]; 2] = {
    let mut needed = [[Bits::NONE; 4]; 2];
    let mut index = 0;
    while index < 8 {
        let half = index / 4;
        let bit = index % 4;
        needed[half][bit] =
            subsets_where!(|subset| (subset.count_ones() as usize + half + 1) >> bit & 1 == 1);
        index += 1;
    }
    needed
};

/// For rows, columns and boxes, and each half: the subsets that lie in a house of an earlier kind.
static SEEN_BEFORE: [[Bits; 2]; 3] = [
    [Bits::NONE; 2],
    [subsets_where!(|subset| subset.is_power_of_two()), subsets_where!(|subset| subset == 0)],
    [subsets_where!(|subset| is_in_a_line(subset)), subsets_where!(|subset| is_in_a_line(256 + subset))],
];

const fn is_in_a_line(places: usize) -> bool {
    places & !0o007 == 0
        || places & !0o070 == 0
        || places & !0o700 == 0
        || places & !0o111 == 0
        || places & !0o222 == 0
        || places & !0o444 == 0
}

/// The almost locked sets of `undecided` cells that lie in this house and no earlier one, in rising order. `spots`
/// has the places of each digit.
#[inline(always)]
pub(super) fn almost_locked<'a>(
    house: House,
    spots: &[u16; 9],
    undecided: Cells,
    Subsets(list): &'a mut Subsets,
) -> &'a [u16] {
    let mut decided = 0;
    let mut len = 0;
    for place in 0..9 {
        decided |= u16::from(!undecided.contains(house.cell(place))) << place;
    }
    // The subsets of the second half have the ninth place.
    for half in 0..2 - usize::from(decided >> 8) {
        let mut count = [Bits::NONE; 4];
        for &places in spots {
            let mut carry = MEETING[(usize::from(places) % (256 << half)).min(256)];
            for bit in &mut count {
                (*bit, carry) = (*bit ^ carry, *bit & carry);
            }
        }
        let mut unfit = MEETING[usize::from(decided % 256)] | SEEN_BEFORE[house.index() / 9][half];
        for (&count, &needed) in count.iter().zip(&DIGITS_NEEDED[half]) {
            unfit |= count ^ needed;
        }
        (Bits::ALL - unfit).for_each(|subset| {
            list[len % 512] = (256 * half + subset) as u16;
            len += 1;
        });
    }
    &list[..len]
}
