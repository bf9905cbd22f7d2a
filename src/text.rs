//! Small pieces of text for people.

/// The width that terminal output keeps to.
pub(crate) const WIDTH: usize = 80;

/// The text with its control characters spelled out, so that a terminal does not obey them.
pub fn printable(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            plain.extend(character.escape_default());
        } else {
            plain.push(character);
        }
    }
    plain
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// `count` as a percentage of `total`, without the sign. Only none shows as 0.0, and only all as 100.0.
pub fn percent(count: u64, total: u64) -> String {
    match 100.0 * count as f64 / total as f64 {
        ..0.1 if count > 0 => "<0.1".into(),
        99.9.. if count < total => "99.9".into(),
        share => format!("{share:.1}"),
    }
}

/// `1 puzzle`, `2,000 puzzles`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// `label` and then `text`, wrapped to 80 columns. Further lines are indented by the width of the label.
pub fn hanging(label: &str, text: &str) -> String {
    let indent = label.chars().count();
    let lines = wrapped(text, WIDTH.saturating_sub(indent));
    format!("{label}{}\n", lines.join(&format!("\n{:indent$}", "")))
}

/// At least one line. A word that is longer than `width` stays whole, on a line of its own.
pub(crate) fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    for word in text.split_ascii_whitespace() {
        if !line.is_empty() && line.chars().count() + 1 + word.chars().count() > width {
            lines.push(std::mem::take(&mut line));
        } else if !line.is_empty() {
            line.push(' ');
        }
        line += word;
    }
    lines.push(line);
    lines
}

/// Drops the middle of a long name, since names of revisions and files often differ only at one end.
pub(crate) fn shortened(name: &str, longest: usize) -> String {
    let characters = Vec::from_iter(name.chars());
    if characters.len() <= longest {
        return name.into();
    }
    let start = &characters[..longest / 2 - 1];
    let end = &characters[characters.len() - longest / 2..];
    start.iter().chain(&['…']).chain(end).collect()
}

/// About three significant digits.
pub(crate) fn rounded(value: f64) -> String {
    let decimals = [100.0, 10.0, 1.0].into_iter().filter(|&bound| value < bound).count();
    format!("{value:.decimals$}")
}

/// Whether a spreadsheet would take the text for a formula, once any apostrophes before it are gone.
pub(crate) fn is_formula(text: &str) -> bool {
    // Such as `-1.5`, `+2e-3` or, with a decimal comma, `-1,5`.
    let is_number = |text: &str| {
        text.ends_with(|c: char| c.is_ascii_digit()) && text.replacen(',', ".", 1).parse::<f64>().is_ok()
    };
    let text = text.trim_start_matches('\'');
    text.trim_start().starts_with(['=', '+', '-', '@']) && text != "-" && !is_number(text)
}

/// Whether the text is a [formula](is_formula) after the apostrophe that ninefold puts before one in a table.
pub(crate) fn is_escaped_formula(text: &str) -> bool {
    text.starts_with('\'') && is_formula(text)
}
