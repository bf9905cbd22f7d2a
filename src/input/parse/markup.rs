//! Takes LaTeX and HTML off a reply.

/// The LaTeX commands whose arguments are not content, each with the number of those.
const SETTINGS: [(&str, usize); 10] = [
    ("begin", 1),
    ("end", 1),
    ("cline", 1),
    ("color", 1),
    ("textcolor", 1),
    ("cellcolor", 1),
    ("hspace", 1),
    ("noalign", 1),
    ("multicolumn", 2),
    ("renewcommand", 2),
];

/// The text without commands and tags. Whatever ends a row of a table becomes a line break.
pub(super) fn undressed(mut text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    while let Some(start) = text.find(['\\', '<']) {
        plain += &text[..start];
        let rest = &text[start + 1..];
        let (replacement, after) = if text[start..].starts_with('<') { tag(rest) } else { command(rest) };
        plain += replacement;
        text = after;
    }
    plain += text;
    if plain.is_ascii() {
        return plain;
    }
    // Full-width digits, as in Chinese and Japanese text.
    plain.chars().map(|c| char::from_digit(u32::from(c).wrapping_sub('０'.into()), 10).unwrap_or(c)).collect()
}

/// What stands for the tag that `text` starts within, and the text after it.
fn tag(text: &str) -> (&str, &str) {
    let name =
        text.trim_start_matches('/').split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
    let end = text.bytes().take(200).position(|byte| b"<>\n".contains(&byte));
    match (name, end.filter(|&end| text[end..].starts_with('>'))) {
        ("", _) | (_, None) => (" ", text),
        ("td" | "th" | "b" | "i" | "em" | "strong" | "span" | "u", Some(end)) => {
            (" ", text[end + 1..].trim_start())
        }
        ("tr" | "br" | "row" | "li" | "tbody" | "thead", Some(end)) => ("\n", text[end + 1..].trim_start()),
        // Any other tag, such as `<answer>`, parts a draft from what follows as a line of prose would.
        (_, Some(end)) => ("\ntag\n", &text[end + 1..]),
    }
}

/// The same for the command whose backslash came before `text`.
fn command(text: &str) -> (&str, &str) {
    if let Some(rest) = text.strip_prefix('\\') {
        let spacing = rest.strip_prefix('[').and_then(|it| Some(it.get(..8)?.find(']')? + 2));
        return ("\n", rest[spacing.unwrap_or(0)..].trim_start());
    }
    let (name, mut rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(text.len()));
    let count = SETTINGS.iter().find(|(known, _)| *known == name).map_or(0, |&(_, count)| count);
    // In a field of a table, line breaks are often written as `\n`.
    if count == 0 && name.starts_with('n') && name != "newline" {
        return ("\n", &text[1..]);
    }
    let has_columns = name == "begin" && ["{array}", "{tabular}"].iter().any(|it| rest.starts_with(it));
    for _ in 0..count + usize::from(has_columns) {
        rest = after_group(rest);
    }
    (if matches!(name, "newline" | "cr" | "begin" | "end") { "\n" } else { " " }, rest)
}

/// The text after the short group in braces with which it starts, if it starts with one.
fn after_group(text: &str) -> &str {
    let mut depth = 0;
    let closes = |byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    };
    let end = text.bytes().take(200).position(closes).filter(|_| text.starts_with('{'));
    end.map_or(text, |end| &text[end + 1..])
}
