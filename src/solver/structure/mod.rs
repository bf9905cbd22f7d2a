//! What a puzzle's clues are like, whatever techniques solve it.

pub(crate) mod automorphisms;
pub(crate) mod backdoor;
pub(crate) mod clues;
#[cfg(feature = "jobs")]
pub(crate) mod minimals;
#[cfg(feature = "jobs")]
pub(crate) mod neighbours;
#[cfg(test)]
mod tests;
