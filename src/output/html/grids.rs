//! Example puzzles, drawn.

use super::page::escape;
use crate::input::spoken_name;

const CELL: usize = 18;

/// A puzzle of 81 or 729 characters with a caption, its place, and its text to copy.
pub(super) fn example(puzzle: &str, caption: &str, file: &str, line: u64) -> String {
    format!(
        "<figure>{}<figcaption><b>{}</b><br><span class=\"muted\">{}, line {line}</span>\
         <details><summary>As text</summary><code>{}</code></details></figcaption></figure>\n",
        grid(puzzle.as_bytes()),
        escape(caption),
        escape(spoken_name(file)),
        escape(puzzle)
    )
}

/// Empty if there are no examples.
pub(super) fn gallery(examples: impl Iterator<Item = String>) -> String {
    let html: String = examples.collect();
    if html.is_empty() { html } else { format!("<div class=\"grids\">{html}</div>") }
}

fn grid(puzzle: &[u8]) -> String {
    let lines = |step| -> String {
        let end = 9 * CELL;
        (0..=end).step_by(step).map(|at| format!("M{at} 0V{end}M0 {at}H{end}")).collect()
    };
    let mut text = String::new();
    for (cell, symbols) in puzzle.chunks((puzzle.len() / 81).max(1)).enumerate() {
        let digits: Vec<_> =
            symbols.iter().filter(|it| matches!(it, b'1'..=b'9')).map(|it| it - b'0').collect();
        for &digit in &digits {
            let (class, spot) =
                if digits.len() == 1 { ("", 4) } else { (" class=\"mark\"", usize::from(digit) - 1) };
            let (x, y) = (cell % 9 * CELL + 4 + spot % 3 * 5, cell / 9 * CELL + 4 + spot / 3 * 5);
            text += &format!("<text{class} x=\"{x}\" y=\"{y}\">{digit}</text>");
        }
    }
    format!(
        "<svg viewBox=\"-1 -1 {0} {0}\" role=\"img\" aria-label=\"Sudoku grid\">\
         <path d=\"{1}\"/><path class=\"box\" d=\"{2}\"/>{text}</svg>",
        9 * CELL + 2,
        lines(CELL),
        lines(3 * CELL)
    )
}
