//! The steps through a puzzle, as text and as slides.

mod rated;
mod text;
mod verdict;
mod walkthrough;

pub(crate) use rated::rated_path_text;
pub(crate) use text::explanation_text;
pub(crate) use walkthrough::{Slide, Walkthrough};
