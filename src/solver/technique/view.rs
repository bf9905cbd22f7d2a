//! A position, with what several finders want to know about it.

use std::cell::OnceCell;
use std::ops::Deref;

use super::als::Linkage;
use super::inference::Candidates;
use super::marks::Marks;
use super::templates;
use super::uniqueness::Rectangle;
use crate::solver::grid::{Digits, Position};
use crate::solver::simd::native::natively;

/// Works each thing out once, when a finder first asks.
pub(crate) struct View<'a> {
    position: &'a Position,
    /// The start of the run, once a count has shown that it has exactly one solution.
    unique_start: Option<&'a Position>,
    solution: Option<&'a Position>,
    marks: OnceCell<Marks>,
    stray_digits: OnceCell<Digits>,
    rectangles: [OnceCell<Vec<Rectangle>>; 2],
    candidates: OnceCell<Box<Candidates>>,
    linkage: OnceCell<Box<Linkage>>,
}

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn new(position: &'a Position) -> Self {
        Self::knowing(position, None, None)
    }

    /// A [`Self::unique_start`] allows uniqueness techniques. With a `solution`, finders find the same, but sooner.
    /// A user's rule needs the solution.
    #[inline(always)]
    pub(crate) fn knowing(
        position: &'a Position,
        unique_start: Option<&'a Position>,
        solution: Option<&'a Position>,
    ) -> Self {
        Self {
            position,
            unique_start,
            solution,
            marks: OnceCell::new(),
            stray_digits: OnceCell::new(),
            rectangles: Default::default(),
            candidates: OnceCell::new(),
            linkage: OnceCell::new(),
        }
    }

    /// Allows uniqueness techniques, if there is a `start`: see [`Self::unique_start`].
    #[inline]
    pub(crate) fn with_unique_start(mut self, start: Option<&'a Position>) -> Self {
        self.unique_start = start;
        self
    }

    #[inline]
    pub(crate) fn with_solution(mut self, solution: Option<&'a Position>) -> Self {
        self.solution = solution;
        self
    }

    #[inline]
    pub(super) fn solution(&self) -> Option<&'a Position> {
        self.solution
    }

    /// Where the run started, if a count has shown that to have exactly one solution.
    ///
    /// A pattern is deadly only if both ways to fill it were allowed there. A candidate that pencil marks lack from
    /// the start is a restriction, and no deduction.
    #[inline]
    pub(super) fn unique_start(&self) -> Option<&'a Position> {
        self.unique_start
    }

    /// One of the two lists of [`Rectangle::all`]. It is empty without a [`Self::unique_start`].
    #[inline]
    pub(super) fn rectangles(&self, floor_in_line: bool) -> &[Rectangle] {
        let Some(start) = self.unique_start else { return &[] };
        self.rectangles[usize::from(floor_in_line)].get_or_init(|| Rectangle::all(self, start, floor_in_line))
    }

    #[inline]
    pub(super) fn marks(&self) -> &Marks {
        self.marks.get_or_init(|| natively!(|| Marks::new(self.position)))
    }

    /// The digits that can lose a spot to a pattern within their own board: see [`templates`].
    #[inline]
    pub(crate) fn stray_digits(&self) -> Digits {
        *self.stray_digits.get_or_init(|| templates::digits_with_stray_spots(self.position))
    }

    #[inline]
    pub(super) fn candidates(&self) -> &Candidates {
        self.candidates.get_or_init(|| Candidates::new(self.position))
    }

    /// How the almost locked sets are linked.
    #[inline]
    pub(super) fn linkage(&self) -> &Linkage {
        self.linkage.get_or_init(|| Box::new(Linkage::new(self)))
    }
}

impl Deref for View<'_> {
    type Target = Position;

    #[inline]
    fn deref(&self) -> &Position {
        self.position
    }
}
