//! Checks a user's catalogue when it is read, so that no sentence can fail later.

use std::collections::{BTreeMap, BTreeSet};

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Message, Pattern, PatternElement};
use fluent_syntax::parser::parse;
use unic_langid::LanguageIdentifier;

/// The parser recurses at each bracket.
const DEEPEST: usize = 32;
/// Fluent gives up on a message with more.
const MOST_PLACEABLES: usize = 100;

pub(super) struct Checked {
    pub code: LanguageIdentifier,
    pub untranslated: Vec<String>,
}

/// An error is to follow the file's name.
pub(super) fn against(english: &str, source: &str) -> Result<Checked, String> {
    let at = |offset: usize, fault: &str| {
        let line = 1 + source.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        format!(", line {line}: {fault}")
    };
    if let Some(offset) = source.find(char::REPLACEMENT_CHARACTER) {
        return Err(at(offset, "it is not UTF-8; save the file in that encoding"));
    }
    if let Some(offset) = too_deep(source) {
        return Err(at(offset, "its brackets are nested too deeply"));
    }
    let resource = parse(source).map_err(|(_, errors)| {
        let start = errors[0].slice.as_ref().map_or(errors[0].pos.start, |entry| entry.start);
        at(start, &format!("this message is not valid Fluent: {}", errors[0].kind))
    })?;

    let known = variables_by_message(english);
    let mut seen = BTreeSet::new();
    let mut code = None;
    for entry in &resource.body {
        let (id, message) = match entry {
            Entry::Message(message) => (message.id.name, Some(message)),
            Entry::Term(term) => (term.id.name, None),
            _ => continue,
        };
        // The names are slices of the source.
        let refuse = |fault: String| Err(at(id.as_ptr().addr() - source.as_ptr().addr(), &fault));
        let Some(allowed) = known.get(id).filter(|_| message.is_some()) else {
            let nearest = known.keys().min_by_key(|other| strsim::levenshtein(id, other));
            return refuse(format!("there is no message {id}; did you mean {}?", nearest.unwrap_or(&id)));
        };
        let Some(used) = message.and_then(variables) else {
            return refuse(format!(
                "{id} may use only text and variables, and under {MOST_PLACEABLES} of those"
            ));
        };
        if let Some(unknown) = used.iter().find(|name| !allowed.contains(*name)) {
            let others = String::from_iter(allowed.iter().map(|name| format!(" ${name}")));
            let choice = if others.is_empty() { "nor any other".into() } else { format!("only{others}") };
            return refuse(format!("{id} has no variable ${unknown}, {choice}"));
        } else if let Some(bare) =
            allowed.iter().find(|name| !used.contains(name) && is_in_text(message, &format!("${name}")))
        {
            return refuse(format!("a variable needs braces, as in {{ ${bare} }}"));
        } else if !seen.insert(id) {
            return refuse(format!("{id} is defined twice"));
        } else if let Some(Message { value: Some(pattern), .. }) = message.filter(|_| id == "language")
            && let [PatternElement::TextElement { value }] = pattern.elements[..]
        {
            code = value.parse().ok().filter(|it: &LanguageIdentifier| it.language.as_str().len() <= 3);
        }
    }
    let code = code.ok_or(": it needs a line with its language's code, such as language = de")?;
    let untranslated = known.keys().filter(|id| !seen.contains(*id)).map(|&id| id.into()).collect();
    Ok(Checked { code, untranslated })
}

fn is_in_text(message: Option<&Message<&str>>, word: &str) -> bool {
    let mut elements = message.iter().flat_map(|it| &it.value).flat_map(|pattern| &pattern.elements);
    elements.any(|it| matches!(it, PatternElement::TextElement { value } if value.contains(word)))
}

/// Where the brackets of one message first get too deep.
fn too_deep(source: &str) -> Option<usize> {
    let bytes = source.as_bytes();
    let mut depth = 0_usize;
    (0..bytes.len()).find(|&offset| {
        match bytes[offset..] {
            [b'{' | b'(', ..] => depth += 1,
            [b'}' | b')', ..] => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > DEEPEST
    })
}

/// Those that each English message uses, or names in its comment.
fn variables_by_message(english: &str) -> BTreeMap<&str, BTreeSet<&str>> {
    let resource = parse(english).expect("the English catalogue is sound");
    let messages =
        resource.body.iter().filter_map(|it| if let Entry::Message(it) = it { Some(it) } else { None });
    let mut known = BTreeMap::new();
    for message in messages {
        let comment = message.comment.iter().flat_map(|it| &it.content).flat_map(|line| line.split(' '));
        let named = comment.filter_map(|word| word.strip_prefix('$'));
        known.insert(message.id.name, variables(message).into_iter().flatten().chain(named).collect());
    }
    known
}

/// `None` if it has anything but text, variables and choices on variables.
fn variables<'a>(message: &Message<&'a str>) -> Option<Vec<&'a str>> {
    let mut placeables = Vec::new();
    collect(message.value.as_ref().filter(|_| message.attributes.is_empty())?, &mut placeables)?;
    (placeables.len() < MOST_PLACEABLES).then(|| placeables.into_iter().flatten().collect())
}

fn collect<'a>(pattern: &Pattern<&'a str>, placeables: &mut Vec<Option<&'a str>>) -> Option<()> {
    for element in &pattern.elements {
        let PatternElement::Placeable { expression } = element else { continue };
        let inline = match expression {
            Expression::Inline(inline) => inline,
            Expression::Select { selector, variants } => {
                variants.iter().try_for_each(|variant| collect(&variant.value, placeables))?;
                selector
            }
        };
        placeables.push(match inline {
            InlineExpression::VariableReference { id } => Some(id.name),
            InlineExpression::StringLiteral { .. } | InlineExpression::NumberLiteral { .. } => None,
            _ => return None,
        });
    }
    Some(())
}
