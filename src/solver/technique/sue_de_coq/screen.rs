//! Uses the solution to rule out nearly all cores.
//!
//! The cells of a Sue de Coq hold every one of its digits. So a candidate of a wing is held by the core or else by that
//! wing, and a wing that has one cell also has the cells of its house that hold that cell's candidates, and so on. A
//! *surplus* digit is a candidate of the core that the core does not hold. Each is held by one wing, and each wing holds
//! one. The candidates that a digit brings into its wing must share no digit of the core with those in the other wing.
//!
//! Sixteen triads go through the same straight code, which compiles to vector instructions.

use crate::solver::grid::{Cell, Cells, House, Position};
use crate::solver::technique::View;
use crate::solver::technique::marks::Marks;

const WIDTH: usize = 16;

/// A set of digits for each of some triads.
type Sets = [u16; WIDTH];

/// For each digit, the candidates that its holder in a house brings with it.
type Brought = [Sets; 9];

/// Where a line meets a box.
#[derive(Clone, Copy)]
pub(super) struct Triad {
    pub houses: [House; 2],
    pub cells: [Cell; 3],
}

/// Box by box, first its rows and then its columns.
pub(super) static TRIADS: [Triad; 54] = {
    let mut triads = [Triad { houses: [House::row(0); 2], cells: [Cell::new(0); 3] }; 54];
    let mut index = 0;
    while index < 54 {
        let block = index / 6;
        let corner = block / 3 * 27 + block % 3 * 3;
        let (line, first, step) = match index % 6 {
            row @ 0..3 => (House::row(block / 3 * 3 + row), corner + 9 * row, 1),
            column => (House::column(block % 3 * 3 + column - 3), corner + column - 3, 9),
        };
        let cells = [Cell::new(first), Cell::new(first + step), Cell::new(first + 2 * step)];
        triads[index] = Triad { houses: [line, House::block(block)], cells };
        index += 1;
    }
    triads
};

/// For each of [`TRIADS`], the cores that may be: bit n for the one without its cell n, and bit 3 for all three cells.
pub(super) type Cores = [u8; 54];

pub(super) const ANY_CORE: u8 = 0b1111;

/// The cells of the cores that a triad's bits stand for.
#[inline(always)]
pub(super) fn cores_of(triad: &Triad, bits: u8) -> impl Iterator<Item = Cells> {
    let all = Cells::from_iter(triad.cells);
    let without = move |core: usize| all - triad.cells.get(core).map_or(Cells::NONE, |cell| cell.alone());
    // In the order in which they grow from their first cell.
    [2, 3, 1, 0].into_iter().filter(move |core| bits >> core & 1 != 0).map(without)
}

#[inline(always)]
pub(super) fn possible_cores(view: &View, solution: &Position) -> Cores {
    let marks = view.marks();
    let held = Marks::new(&Position { open: view.open, ..*solution });
    // By house and digit, the candidates of the open cell that holds it.
    let mut holders = [[0; 16]; 27];
    view.open.for_each(
        #[inline(always)]
        |cell| {
            let digit = held[cell].0.trailing_zeros() as usize % 16;
            cell.houses().iter().for_each(|house| holders[house.index()][digit] = marks[cell].0);
        },
    );
    // Listed first and without a branch, since which have two cells and two surplus digits cannot be predicted.
    let mut listed = [0; 64];
    let mut count = 0;
    for (index, triad) in TRIADS.iter().enumerate() {
        let [a, b, c] = triad.cells;
        let has_two = |digits: u16| digits & digits.wrapping_sub(1) != 0;
        listed[count % 64] = index as u8;
        let open = (held[a] | held[b] | held[c]).0;
        count += usize::from(has_two(open) & ((marks[a] | marks[b] | marks[c]).0.count_ones() >= 4));
    }
    let mut cores = [0; 54];
    for listed in listed[..count].chunks(WIDTH) {
        let mut batch = Batch::default();
        for (lane, &index) in listed.iter().enumerate() {
            let Triad { houses, cells } = &TRIADS[usize::from(index)];
            for (place, &cell) in cells.iter().enumerate() {
                batch.marks[place][lane % WIDTH] = marks[cell].0;
                batch.held[place][lane % WIDTH] = held[cell].0;
            }
            for (brought, house) in batch.brought.iter_mut().zip(houses) {
                for (sets, marks) in brought.iter_mut().zip(holders[house.index()]) {
                    sets[lane % WIDTH] = marks;
                }
            }
        }
        for (&index, bits) in listed.iter().zip(batch.cores()) {
            cores[usize::from(index)] = bits as u8;
        }
    }
    cores
}

/// Some triads. A filled cell has no candidates and holds nothing.
#[derive(Default)]
struct Batch {
    marks: [Sets; 3],
    held: [Sets; 3],
    /// In the line and in the box.
    brought: [Brought; 2],
}

impl Batch {
    #[inline(always)]
    fn cores(&mut self) -> Sets {
        let in_triad = each(|at| self.held[0][at] | self.held[1][at] | self.held[2][at]);
        for brought in &mut self.brought {
            // Warshall's closure, through the digits that the rest of the house holds.
            for through in 0..9 {
                let bit = each(|at| 1 << through & !in_triad[at]);
                let onward = brought[through];
                for sets in &mut *brought {
                    *sets = each(|at| sets[at] | onward[at] & all_if(sets[at] & bit[at] != 0));
                }
            }
        }
        let mut cores = [0; WIDTH];
        for core in 0..4 {
            let passes = self.admit(core);
            cores = each(|at| cores[at] | passes[at] & 1 << core);
        }
        cores
    }

    /// All ones where each surplus digit of this core can be in one wing, with some other in the other wing.
    #[inline(always)]
    fn admit(&self, core: usize) -> Sets {
        let mut digits = [0; WIDTH];
        let mut held = [0; WIDTH];
        let mut passes = [u16::MAX; WIDTH];
        for place in (0..3).filter(|&place| place != core) {
            digits = each(|at| digits[at] | self.marks[place][at]);
            held = each(|at| held[at] | self.held[place][at]);
            passes = each(|at| passes[at] & all_if(self.held[place][at] != 0));
        }
        let surplus = each(|at| digits[at] & !held[at]);
        let left_out = self.held.get(core).copied().unwrap_or_default();
        let mut wings = [[[0; WIDTH]; 9]; 2];
        for (wing, brought) in wings.iter_mut().zip(&self.brought) {
            // The cell that the core leaves out may join either wing.
            let mut onward = [0; WIDTH];
            for (digit, sets) in brought.iter().enumerate() {
                onward = each(|at| onward[at] | sets[at] & all_if(left_out[at] == 1 << digit));
            }
            for (digit, (wing, sets)) in wing.iter_mut().zip(brought).enumerate() {
                let all = each(|at| sets[at] | onward[at] & all_if(sets[at] & left_out[at] != 0));
                // A digit that is no surplus meets every other.
                *wing = each(|at| all[at] & digits[at] | all_if(surplus[at] & 1 << digit == 0));
            }
        }
        let mut least_shared = [[u16::MAX; WIDTH]; 9];
        for (one, in_line) in wings[0].iter().enumerate() {
            let mut least = [u16::MAX; WIDTH];
            for (of_other, in_block) in least_shared.iter_mut().zip(&wings[1]) {
                let shared = each(|at| in_line[at] & in_block[at]);
                least = each(|at| least[at].min(shared[at]));
                *of_other = each(|at| of_other[at].min(shared[at]));
            }
            least_shared[one] = each(|at| least_shared[one][at].min(least[at]));
        }
        let mut placeable = [0; WIDTH];
        for (digit, least) in least_shared.iter().enumerate() {
            placeable = each(|at| placeable[at] | 1 << digit & all_if(least[at] == 0));
        }
        each(|at| passes[at] & all_if((placeable[at] == surplus[at]) & (surplus[at] != 0)))
    }
}

#[inline(always)]
fn each(value: impl Fn(usize) -> u16) -> Sets {
    let mut sets = [0; WIDTH];
    for (at, set) in sets.iter_mut().enumerate() {
        *set = value(at);
    }
    sets
}

#[inline(always)]
fn all_if(condition: bool) -> u16 {
    u16::from(condition).wrapping_neg()
}
