//! Titles, labels and other text of one line.

use super::fonts::{Fonts, Style};
use super::shaping::{ISOLATE, Line, style_for};
use crate::error::{Error, ErrorKind};

const SOFT_HYPHEN: char = '\u{ad}';
/// How far a line shrinks before it is cut.
const SMALLEST_SCALE: f32 = 0.6;
/// More than any page has room for.
const MOST_CHARACTERS: usize = 1000;

#[derive(Debug, thiserror::Error)]
#[error("the PDF's font has no {:?} (U+{:04X}); choose a font that has it", .0, u32::from(*.0))]
pub(crate) struct MissingGlyph(char);

impl MissingGlyph {
    /// Each run of white space, line breaks included, becomes one space. Only a space that must not break stays.
    pub(super) fn check(text: &str, fonts: &Fonts) -> Result<String, Self> {
        let is_space = |it: char| it.is_whitespace() && !matches!(it, '\u{a0}' | '\u{202f}');
        let mut line = String::new();
        for character in text.chars().filter(|&it| it != SOFT_HYPHEN) {
            if is_space(character) {
                line.extend((!line.ends_with(' ')).then_some(' '));
            } else {
                style_for(fonts, Style::Regular, character).ok_or(Self(character))?;
                line.push(character);
            }
        }
        Ok(line)
    }

    pub(crate) fn in_text(self, text: &str) -> Error {
        ErrorKind::Request.because(format!("in {text:?}: {self}"))
    }
}

/// One line whose characters the fonts have.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct PdfText(String);

impl PdfText {
    pub(crate) fn new(text: &str, fonts: &Fonts) -> Result<Self, MissingGlyph> {
        Ok(Self(MissingGlyph::check(text, fonts)?.trim().chars().take(MOST_CHARACTERS).collect()))
    }

    /// The same, with an error that quotes the text.
    pub(crate) fn quoting(text: &str, fonts: &Fonts) -> Result<Self, Error> {
        Self::new(text, fonts).map_err(|cause| cause.in_text(text))
    }

    /// Both, with a raised dot between them. The second keeps its own direction.
    pub(crate) fn and(&self, other: &Self) -> Self {
        let [open, close] = ISOLATE;
        match self.0.is_empty() || other.0.is_empty() {
            true => Self(format!("{}{}", self.0, other.0)),
            false => Self(format!("{} · {open}{}{close}", self.0, other.0)),
        }
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    /// It shrunk and then cut to fit `room`: the line, its size, and whether it was cut.
    pub(super) fn fitted(&self, fonts: &Fonts, (style, size): (Style, f32), room: f32) -> (Line, f32, bool) {
        let shaped = |text: &str| Line::new(fonts, text, |_| style, None);
        let whole = shaped(&self.0);
        let fitting = room / whole.width;
        let smallest = size * SMALLEST_SCALE;
        if fitting >= smallest {
            return (whole, fitting.min(size), false);
        }
        let ends = Vec::from_iter(self.0.char_indices().map(|it| it.0));
        let cut = |end: usize| shaped(&format!("{}…", &self.0[..end]));
        let kept = ends.partition_point(|&end| cut(end).width * smallest <= room).saturating_sub(1);
        (cut(ends[kept]), smallest, true)
    }
}
