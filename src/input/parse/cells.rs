//! The characters and words that stand for cells, and those that only decorate a grid.

pub(in crate::input) const CELLS: usize = 81;
pub(super) const MARKS: usize = 729;
pub(super) const BETWEEN_WORDS: fn(char) -> bool =
    |c| c.is_whitespace() || ",;:|#=\"'`[](){}<>/\\&".contains(c);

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

/// The side of a Sudoku of another size than 9×9, if the text holds one, perhaps with its solution.
pub(in crate::input) fn other_size(text: &str) -> Option<usize> {
    if text.len() < 16 {
        return None;
    }
    let words = Vec::from_iter(text.split(BETWEEN_WORDS).filter(|word| word.len() == 1 || !is_rule(word)));
    let words = Vec::from_iter(words.into_iter().filter(|word| !word.is_empty()));
    [4, 6, 12, 16, 25].into_iter().find(|&side| {
        let is_symbol = |c: char| match c.to_digit(36).filter(|_| !"xX".contains(c)) {
            Some(value) => value as usize <= if side > 9 { side + 9 } else { side },
            None => is_cell(c),
        };
        let is_number =
            |word: &str| word.len() == 2 && word.parse().is_ok_and(|it| (10..=side).contains(&it));
        let width = |word: &str| match word.len() {
            _ if is_number(word) => 1,
            width if (width <= 5 || width % side == 0) && word.chars().all(is_symbol) => width,
            _ => 0,
        };
        words.chunk_by(|a, b| width(a) == width(b)).any(|run| {
            let grids = [1, 2].into_iter().find(|grids| width(run[0]) * run.len() == grids * side * side);
            grids.is_some_and(|grids| {
                // An id or a date of that length has too few digits, one too often, or no blank.
                let cells = String::from_iter(run.iter().copied().filter(|word| !is_number(word)));
                let counts = ('1'..='4').map(|digit| cells.matches(digit).count());
                let is_likely =
                    counts.clone().all(|it| it <= grids * side) && counts.filter(|&it| it > 0).count() > 2;
                (is_likely || side > 9) && cells.contains(['.', '0', '_', '-', '*', 'x', 'X', '?'])
            })
        })
    })
}

/// The text of a comment, which a spreadsheet may have put in quotes.
pub(in crate::input) fn comment(line: &str) -> Option<&str> {
    let line = line.trim_start().trim_start_matches('"');
    ["#", "%", "//"].iter().find_map(|mark| line.strip_prefix(mark))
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
