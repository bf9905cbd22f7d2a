//! Small helpers for putting markup together.

use maud::{Markup, html};

/// A part with nothing to show is empty, and takes its heading or frame with it.
pub(crate) fn is_empty(markup: &Markup) -> bool {
    markup.0.is_empty()
}

pub(crate) fn joined(parts: impl IntoIterator<Item = Markup>) -> Markup {
    html! { @for part in parts { (part) } }
}

/// A coordinate, to a tenth of a pixel.
pub(crate) fn tenths(value: f64) -> String {
    format!("{value:.1}")
}
