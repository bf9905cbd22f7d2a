//! Example puzzles, drawn.

use maud::{Markup, html};

use super::markup::{is_empty, joined};
use crate::input::spoken_name;

const CELL: usize = 18;
const SIDE: usize = 9 * CELL;

/// A puzzle of 81 or 729 characters with a caption, its place, and its text to copy.
pub(super) fn example(puzzle: &str, caption: &str, file: &str, line: u64) -> Markup {
    html! {
        figure {
            (grid(puzzle.as_bytes()))
            figcaption {
                b { (caption) }
                br;
                span.muted { (spoken_name(file)) ", line " (line) }
                details { summary { "As text" } code { (puzzle) } }
            }
        }
    }
}

/// Empty if there are no examples.
pub(super) fn gallery(examples: impl Iterator<Item = Markup>) -> Markup {
    let examples = joined(examples);
    html! { @if !is_empty(&examples) { div.grids { (examples) } } }
}

fn grid(puzzle: &[u8]) -> Markup {
    let lines = |step| -> String {
        (0..=SIDE).step_by(step).map(|at| format!("M{at} 0V{SIDE}M0 {at}H{SIDE}")).collect()
    };
    html! {
        svg viewBox=(format!("-1 -1 {0} {0}", SIDE + 2)) role="img" aria-label="Sudoku grid" {
            path d=(lines(CELL)) {}
            path.box d=(lines(3 * CELL)) {}
            @for (place, symbols) in puzzle.chunks((puzzle.len() / 81).max(1)).enumerate() {
                (cell(place, symbols))
            }
        }
    }
}

/// One digit in the middle, or several as pencil marks.
fn cell(place: usize, symbols: &[u8]) -> Markup {
    let digits: Vec<_> = symbols.iter().filter(|it| matches!(it, b'1'..=b'9')).map(|it| it - b'0').collect();
    joined(digits.iter().map(|&digit| {
        let (class, spot) =
            if digits.len() == 1 { (None, 4) } else { (Some("mark"), usize::from(digit) - 1) };
        let (x, y) = (place % 9 * CELL + 4 + spot % 3 * 5, place / 9 * CELL + 4 + spot / 3 * 5);
        html! { text class=[class] x=(x) y=(y) { (digit) } }
    }))
}
