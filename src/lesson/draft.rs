//! A lesson while it is written, and the phrases that all techniques share.

use crate::figure::Figure;
use crate::language::{Language, Nor, Or, say};
use crate::solver::grid::{Cell, Cells, Digit, Digits, House, Position};
use crate::solver::technique::{Deduction, Node, Part, Pattern, candidates_of};

#[derive(Clone, Debug)]
pub(crate) struct Lesson {
    pub name: String,
    pub sentence: String,
    pub figure: Figure,
}

pub(super) struct Draft<'a> {
    pub language: &'a Language,
    pub position: &'a Position,
    pub pattern: &'a Pattern,
    pub figure: Figure,
}

/// Gives the sentence, and marks the figure. `None` if the pattern has not the shape of its technique.
pub(super) type Teller = fn(&mut Draft) -> Option<String>;

impl Lesson {
    pub(super) fn told(
        language: &Language,
        name: String,
        position: &Position,
        step: &Deduction,
        tell: impl FnOnce(&mut Draft) -> Option<String>,
    ) -> Self {
        let figure = Figure::of_changes(position, step);
        let mut draft = Draft { language, position, pattern: &step.pattern, figure };
        let sentence = tell(&mut draft);
        debug_assert!(sentence.is_some(), "{name} has no sentence for {step:?}");
        Self { name, sentence: sentence.unwrap_or_else(|| draft.conclusion()), figure: draft.figure }
    }
}

impl Draft<'_> {
    /// Cells that lose the same digits are named together.
    pub(super) fn conclusion(&self) -> String {
        let Figure { removals, placements, .. } = &self.figure;
        let mut clauses =
            Vec::from_iter(candidates_of(*placements).map(|(cell, digit)| self.is(Node::new(cell, digit))));
        let lost =
            |cell| Digits::from_iter(Digit::all().filter(|digit| removals[digit.index()].contains(cell)));
        let mut left = self.victims();
        while let Some(first) = left.first() {
            let cells = Cells::from_iter(left.into_iter().filter(|&cell| lost(cell) == lost(first)));
            clauses.push(say!(
                self.language,
                "cannot-be",
                cells,
                digits = Nor(lost(first)),
                count = cells.len()
            ));
            left -= cells;
        }
        let joined =
            clauses.into_iter().reduce(|first, second| say!(self.language, "conclusions", first, second));
        joined.unwrap_or_default()
    }

    pub(super) fn is(&self, Node { cells, digit }: Node) -> String {
        say!(self.language, "is", cells = Or(cells), digit)
    }

    pub(super) fn is_not(&self, Node { cells, digit }: Node) -> String {
        say!(self.language, "is-not", cells = Nor(cells), digit, count = cells.len())
    }

    pub(super) fn house_has(&self, house: House, Node { cells, digit }: Node) -> String {
        say!(self.language, "house-has", house, digit, cells = Or(cells))
    }

    /// The cells that lose a candidate.
    pub(super) fn victims(&self) -> Cells {
        self.figure.removals.into_iter().fold(Cells::NONE, |all, cells| all | cells)
    }

    pub(super) fn removed_digits(&self) -> Digits {
        Digit::all().filter(|digit| !self.figure.removals[digit.index()].is_empty()).collect()
    }

    pub(super) fn placement(&self) -> Option<(Cell, Digit)> {
        candidates_of(self.figure.placements).next()
    }

    pub(super) fn marks(&self, cells: Cells) -> Digits {
        cells.into_iter().flat_map(|cell| self.position.digits(cell)).collect()
    }

    pub(super) fn part(&self, role: &str) -> Option<Part> {
        self.pattern.parts.iter().copied().find(|part| part.role == role)
    }

    /// The first house in which a digit has just these spots.
    pub(super) fn house_with_only(&self, cells: Cells, digit: Digit) -> Option<House> {
        houses_of(cells).find(|house| self.position.spots(digit) & house.cells() == cells)
    }
}

/// The houses that hold all of these cells: row, column and box.
pub(super) fn houses_of(cells: Cells) -> impl DoubleEndedIterator<Item = House> {
    cells.first().into_iter().flat_map(Cell::houses).filter(move |house| (cells - house.cells()).is_empty())
}

/// The members of a set that has just `N`.
pub(super) fn exactly<T, const N: usize>(set: impl IntoIterator<Item = T>) -> Option<[T; N]> {
    Vec::from_iter(set).try_into().ok()
}
