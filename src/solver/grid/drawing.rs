//! A grid as text, in a form that ninefold reads back.

use super::{Cell, Digits};

/// Each column is as wide as its fullest cell. A cell without digits is a dot.
pub(crate) fn draw(digits_at: impl Fn(Cell) -> Digits) -> String {
    let widths: [usize; 9] = std::array::from_fn(|column| {
        (0..9).map(|row| digits_at(Cell::at(row, column)).len()).fold(1, usize::max)
    });
    let dashes = widths.chunks(3).map(|stack| "-".repeat(stack.iter().sum::<usize>() + 4));
    let rule = format!("+{}+\n", dashes.collect::<Vec<_>>().join("+"));
    let mut text = String::new();
    for cell in Cell::all() {
        if cell.index() % 27 == 0 {
            text += &rule;
        }
        let held = digits_at(cell);
        let width = widths[cell.column()];
        let bar = if cell.column() % 3 == 0 { "| " } else { "" };
        let digits = String::from_iter(held.into_iter().map(|digit| digit.to_string()));
        text += &format!("{bar}{:width$} ", if held.is_empty() { "." } else { &digits });
        if cell.column() == 8 {
            text += "|\n";
        }
    }
    text + &rule
}
