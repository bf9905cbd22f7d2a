//! Example puzzles as small grids.

use maud::{Markup, html};

use crate::output::document::model::Gallery;

const CELL: usize = 18;
const SIDE: usize = 9 * CELL;

pub(super) fn draw(gallery: &Gallery) -> Markup {
    html! {
        div.grids {
            @for it in &gallery.puzzles {
                figure {
                    (grid(it.puzzle.as_bytes()))
                    figcaption {
                        b { (it.caption) }
                        br;
                        span.muted { (it.source) }
                        details { summary { "As text" } code { (it.puzzle) } }
                    }
                }
            }
        }
    }
}

fn grid(puzzle: &[u8]) -> Markup {
    let lines = |step| -> String {
        (0..=SIDE).step_by(step).map(|at| format!("M{at} 0V{SIDE}M0 {at}H{SIDE}")).collect()
    };
    html! {
        svg viewBox=(format!("-1 -1 {0} {0}", SIDE + 2)) role="img" aria-label="Sudoku grid" {
            path d=(lines(CELL)) {}
            path.boxes d=(lines(3 * CELL)) {}
            @for (place, symbols) in puzzle.chunks((puzzle.len() / 81).max(1)).enumerate() {
                (cell(place, symbols))
            }
        }
    }
}

/// One digit in the middle, or several as pencil marks.
fn cell(place: usize, symbols: &[u8]) -> Markup {
    let digits: Vec<_> = symbols.iter().filter(|it| matches!(it, b'1'..=b'9')).map(|it| it - b'0').collect();
    let are_marks = digits.len() > 1;
    html! {
        @for digit in digits {
            @let spot = if are_marks { usize::from(digit) - 1 } else { 4 };
            @let x = place % 9 * CELL + 4 + spot % 3 * 5;
            @let y = place / 9 * CELL + 4 + spot / 3 * 5;
            text class=[are_marks.then_some("mark")] x=(x) y=(y) { (digit) }
        }
    }
}
