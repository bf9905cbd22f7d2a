//! A position, with what several finders want to know about it.

use std::cell::OnceCell;
use std::ops::Deref;

use super::als::AlmostLockedSets;
use super::marks::Marks;
use super::uniqueness::Rectangle;
use crate::solver::grid::Position;

/// Works each thing out once, when a finder first asks.
pub(crate) struct View<'a> {
    position: &'a Position,
    /// The start of the run, once a count has shown that it has exactly one solution.
    unique_start: Option<&'a Position>,
    marks: OnceCell<Marks>,
    rectangles: OnceCell<Vec<Rectangle>>,
    sets: OnceCell<AlmostLockedSets>,
}

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn new(position: &'a Position) -> Self {
        Self {
            position,
            unique_start: None,
            marks: OnceCell::new(),
            rectangles: OnceCell::new(),
            sets: OnceCell::new(),
        }
    }

    /// Allows uniqueness techniques, if there is a `start`: see [`Self::unique_start`].
    #[inline]
    pub(crate) fn with_unique_start(mut self, start: Option<&'a Position>) -> Self {
        self.unique_start = start;
        self
    }

    /// Where the run started, if a count has shown that to have exactly one solution.
    ///
    /// A pattern is deadly only if both ways to fill it were allowed there. A candidate that pencil marks lack from
    /// the start is a restriction, and no deduction.
    #[inline]
    pub(super) fn unique_start(&self) -> Option<&'a Position> {
        self.unique_start
    }

    /// None without a [`Self::unique_start`].
    #[inline]
    pub(super) fn rectangles(&self) -> &[Rectangle] {
        self.unique_start.map_or(&[], |start| self.rectangles.get_or_init(|| Rectangle::all(self, start)))
    }

    #[inline]
    pub(super) fn marks(&self) -> &Marks {
        self.marks.get_or_init(|| Marks::new(self.position))
    }

    /// The almost locked sets.
    #[inline]
    pub(super) fn sets(&self) -> &AlmostLockedSets {
        self.sets.get_or_init(|| AlmostLockedSets::new(self))
    }
}

impl Deref for View<'_> {
    type Target = Position;

    #[inline]
    fn deref(&self) -> &Position {
        self.position
    }
}
