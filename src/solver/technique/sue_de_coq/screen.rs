//! Uses the solution to rule out most places where a line meets a box.
//!
//! The cells of a Sue de Coq hold every one of its digits. So a candidate of a wing is held by the core or else by that
//! wing, and a wing that has one cell also has the cells of its house that hold that cell's candidates, and so on.
//! Each wing holds a digit of the core, and the candidates that these two bring with them must not share another.

use crate::solver::grid::{Cell, Digit, Digits, House, Position};
use crate::solver::technique::View;
use crate::solver::technique::marks::Marks;
use crate::solver::technique::spots::LEFT_COLUMN;

pub(super) struct Screen<'a> {
    marks: &'a Marks,
    /// The digit that each cell holds in the solution.
    held: Marks,
    holders: [Holders; 27],
}

/// For each digit, nine bits: the candidates of the cell that holds it in some house.
#[derive(Clone, Copy)]
struct Holders(u128);

impl Holders {
    #[inline(always)]
    fn of(self, digit: Digit) -> Digits {
        Digits((self.0 >> (9 * digit.index())) as u16) & Digits::ALL
    }

    /// Wherever one of these digits is a candidate, adds the candidates of its holder, until nothing is new.
    #[inline(always)]
    fn closed_over(mut self, digits: Digits) -> Self {
        for digit in digits {
            self.0 |= (self.0 >> digit.index() & LEFT_COLUMN) * u128::from(self.of(digit).0);
        }
        self
    }
}

impl<'a> Screen<'a> {
    #[inline(always)]
    pub(super) fn new(view: &'a View, solution: &Position) -> Self {
        let marks = view.marks();
        let held = Marks::new(&Position { open: view.open, ..*solution });
        let mut holders = [Holders(0); 27];
        view.open.for_each(|cell| {
            let [digit] = held.first(cell);
            let entry = u128::from(marks[cell].0) << (9 * digit.index());
            cell.houses().iter().for_each(|house| holders[house.index()].0 |= entry);
        });
        Self { marks, held, holders }
    }

    /// Whether there may be a core where these houses meet.
    #[inline(always)]
    pub(super) fn lets_through(&self, [line, block]: [House; 2]) -> bool {
        let mut cells = (line.cells() & block.cells()).into_iter();
        let triad: [Cell; 3] = std::array::from_fn(|_| cells.next().unwrap_or_default());
        let [a, b, c] = triad.map(|cell| self.marks[cell]);
        let [x, y, z] = triad.map(|cell| self.held[cell]);
        let held = x | y | z;
        if held.0 & held.0.wrapping_sub(1) == 0 || ((a | b | c) - held).is_empty() {
            return false;
        }
        let [in_line, in_block] =
            [line, block].map(|house| self.holders[house.index()].closed_over(Digits::ALL - held));
        let cores = [(a | b | c, held), (a | b, x | y), (a | c, x | z), (b | c, y | z)];
        cores.into_iter().any(|(digits, held)| {
            let surplus = digits - held;
            surplus.into_iter().any(|one| {
                let taken = in_line.of(one) & digits;
                (surplus - taken).into_iter().any(|other| (in_block.of(other) & taken).is_empty())
            })
        })
    }
}
