//! A step as a picture. A [`Figure`] says what is shown, and becomes [`Shape`]s, which the page, SVG and PDF draw alike.

mod arrows;
mod legend;
mod marks;
mod model;
mod paint;
mod shapes;
mod svg;

pub(crate) use model::{Figure, Look, Role};
#[cfg(feature = "pdf")]
pub(crate) use shapes::{FRAME, Geometry, Ink, SIGN, Shape};
#[cfg(feature = "jobs")]
pub(crate) use svg::{SVG_OPENING, sign_svg};
