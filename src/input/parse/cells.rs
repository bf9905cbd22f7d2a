//! The characters and words that stand for cells, and those that only decorate a grid.

pub(in crate::input) const CELLS: usize = 81;
pub(super) const MARKS: usize = 729;
pub(super) const BETWEEN_WORDS: fn(char) -> bool = |c| c.is_whitespace() || ",;:|#=\"'[](){}<>/&".contains(c);

pub(in crate::input) fn is_cell(c: char) -> bool {
    c.is_ascii_digit() || ".-_*xX?".contains(c)
}

/// The cell that a program means by a word such as `null` or `3.0`: a dot or a digit. Any other word is returned as
/// it is.
pub(in crate::input) fn cell_word(word: &str) -> &str {
    let is_zeros = |text: &str| text.bytes().all(|byte| byte == b'0');
    let whole = word.split_once('.').and_then(|(whole, rest)| {
        let (fraction, power) = rest.split_once(['e', 'E']).unwrap_or((rest, "0"));
        (is_zeros(fraction) && is_zeros(power.trim_start_matches('+'))).then_some(whole)
    });
    match whole.unwrap_or(word) {
        "None" | "null" | "NULL" | "nil" | "-1" => ".",
        digit if matches!(digit.as_bytes(), [b'0'..=b'9']) => digit,
        _ => word,
    }
}

/// The side of a 4×4 or 6×6 Sudoku, if the digits and blanks of `text` make one.
pub(in crate::input) fn smaller_size(text: &str) -> Option<usize> {
    let words = text.split(BETWEEN_WORDS).filter(|word| word.chars().all(is_cell) && !is_rule(word));
    let cells: String = words.collect();
    let is_within = |side: usize| cells.chars().filter_map(|c| c.to_digit(10)).all(|it| it as usize <= side);
    [4, 6].into_iter().find(|&side| cells.len() == side * side && is_within(side))
}

/// Whether the text is a *rule*: a line such as `-----+-----`, drawn between rows or puzzles.
pub(in crate::input) fn is_rule(text: &str) -> bool {
    let drawn = |c: char| "-=+|:.'*_~ \t,;\"".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
    text.chars().all(drawn) && text.contains(['-', '=', '*', '─', '═', '━'])
}

/// Whether the text has neither digits nor dots, like a line of underscores.
pub(in crate::input) fn is_ornament(text: &str) -> bool {
    !text.contains(|c: char| c == '.' || c.is_ascii_digit())
}
