//! How the series of a chart are told apart.

/// Colour-blind readers can tell these apart, on a light page and on a dark one.
pub(super) fn colour(series: usize) -> &'static str {
    const COLOURS: [&str; 7] = ["#2f74d0", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#888"];
    COLOURS[series % COLOURS.len()]
}

/// Curves differ in their dashes too, for print.
pub(super) fn dashes(series: usize) -> &'static str {
    const DASHES: [&str; 7] = ["none", "7 4", "2 3", "9 3 2 3", "14 4", "9 3 2 3 2 3", "4 7"];
    DASHES[series % DASHES.len()]
}
