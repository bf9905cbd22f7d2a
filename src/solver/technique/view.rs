//! A position, with what several finders want to know about it.

use std::cell::OnceCell;
use std::ops::Deref;

use super::marks::Marks;
use crate::solver::grid::Position;

/// Works each thing out once, when a finder first asks.
pub(crate) struct View<'a> {
    position: &'a Position,
    marks: OnceCell<Marks>,
}

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn new(position: &'a Position) -> Self {
        Self { position, marks: OnceCell::new() }
    }

    #[inline]
    pub(super) fn marks(&self) -> &Marks {
        self.marks.get_or_init(|| Marks::new(self.position))
    }
}

impl Deref for View<'_> {
    type Target = Position;

    #[inline]
    fn deref(&self) -> &Position {
        self.position
    }
}
