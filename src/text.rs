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
    let (mut lines, mut column) = (label.to_owned(), indent);
    for word in text.split_whitespace() {
        let length = word.chars().count();
        if column > indent && column + 1 + length > WIDTH {
            lines += &format!("\n{:indent$}", "");
            column = indent;
        } else if column > indent {
            lines.push(' ');
            column += 1;
        }
        lines += word;
        column += length;
    }
    lines + "\n"
}
