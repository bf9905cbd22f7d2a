//! Curves over a sequence, such as the steps of an ordering or the results of a history.

use super::axis::Axis;
use crate::schema::Estimate;

/// Only a page and SVG draw it, so its section must give the same figures as tables.
#[derive(Clone, Debug)]
pub(crate) struct Plot {
    /// What the axes show, and how to read the marks.
    pub caption: String,
    /// What the places are, in a word or two.
    pub across: String,
    /// The names of the places from left to right.
    pub places: Vec<String>,
    /// The upright axis.
    pub axis: Axis,
    pub curves: Vec<Curve>,
}

#[derive(Clone, Debug)]
pub(crate) struct Curve {
    /// For the legend, which a single curve does without.
    pub name: String,
    pub points: Vec<Point>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Point {
    /// An index into the plot's places.
    pub place: usize,
    pub value: Option<Estimate>,
    pub tooltip: String,
    /// It cannot be compared with the points before it. A dashed line parts them.
    pub starts_anew: bool,
    /// A diamond draws the eye to it.
    pub is_flagged: bool,
}
