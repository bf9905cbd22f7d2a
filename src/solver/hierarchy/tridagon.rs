//! The trivalue oddagon: twelve cells in four boxes that three digits cannot fill.
//!
//! The boxes lie in two bands and two stacks. Each has three of the cells, in different rows and columns, so they
//! form an even or an odd permutation. Three digits cannot fill them exactly if the number of odd boxes is odd.

use crate::solver::grid::{Cells, Digit, House, Position};

/// The six ways to pick three cells of a box in different rows and columns: the even permutations, then the odd.
const DIAGONALS: [[[usize; 3]; 3]; 2] =
    [[[0, 4, 8], [1, 5, 6], [2, 3, 7]], [[0, 5, 7], [1, 3, 8], [2, 4, 6]]];

pub(crate) fn is_in(position: &Position) -> bool {
    let spots = |digit| position.spots(Digit::new(digit));
    let triples = (0..9)
        .flat_map(|high| (0..high).flat_map(move |middle| (0..middle).map(move |low| [low, middle, high])));
    triples.map(|[low, middle, high]| spots(low) & spots(middle) & spots(high)).any(holds_one)
}

/// Whether twelve of these cells form the pattern.
fn holds_one(cells: Cells) -> bool {
    if cells.len() < 12 {
        return false;
    }
    let parities: [[bool; 2]; 9] = std::array::from_fn(|block| {
        let is_whole =
            |places: &[usize; 3]| places.iter().all(|&place| cells.contains(House::block(block).cell(place)));
        DIAGONALS.map(|diagonals| diagonals.iter().any(is_whole))
    });
    (0..9).any(|outside| {
        let inside = (0..9).filter(|block| block / 3 != outside / 3 && block % 3 != outside % 3);
        // Adds a box. The pair says whether the number of odd boxes so far can be even, and whether it can be odd.
        let add = |[even, odd]: [bool; 2], [is_even, is_odd]: [bool; 2]| {
            [even & is_even | odd & is_odd, even & is_odd | odd & is_even]
        };
        inside.map(|block| parities[block]).fold([true, false], add)[1]
    })
}
