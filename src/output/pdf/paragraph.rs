//! Running text, broken into lines.

use std::ops::Range;

use unicode_bidi::{Direction, Level, get_base_direction_full};
use unicode_linebreak::{BreakOpportunity, linebreaks};

use super::fonts::{Fonts, Style};
use super::shaping::Line;
use super::text::MissingGlyph;

/// Text whose characters the fonts have.
#[derive(Clone, Default)]
pub(crate) struct Paragraph {
    text: String,
    /// One for each byte.
    styles: Vec<Style>,
}

impl Paragraph {
    pub(crate) fn new(text: &str, style: Style, fonts: &Fonts) -> Result<Self, MissingGlyph> {
        let mut paragraph = Self::default();
        paragraph.push(text, style, fonts)?;
        Ok(paragraph)
    }

    pub(crate) fn push(&mut self, text: &str, style: Style, fonts: &Fonts) -> Result<(), MissingGlyph> {
        let text = MissingGlyph::check(text, fonts)?;
        let is_after_a_space = self.text.is_empty() || self.text.ends_with([' ', '\n']);
        self.text += if is_after_a_space { text.trim_start_matches(' ') } else { &text };
        self.styles.resize(self.text.len(), style);
        Ok(())
    }

    pub(crate) fn break_line(&mut self) {
        self.text.push('\n');
        self.styles.push(Style::Regular);
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.text
    }

    /// Whether its first letter runs from right to left.
    pub(super) fn is_rtl(&self) -> bool {
        get_base_direction_full(self.text.as_str()) == Direction::Rtl
    }

    /// As many words on each as fit `room`, which is a share of the size. A word that is wider still is broken anywhere.
    pub(super) fn lines(&self, fonts: &Fonts, room: f32) -> Vec<Line> {
        let direction = if self.is_rtl() { Level::rtl() } else { Level::ltr() };
        let shaped = |Range { start, end }| {
            Line::new(fonts, &self.text[start..end], |offset| self.styles[start + offset], Some(direction))
        };
        let trimmed = |start: usize, end: usize| {
            start..start + self.text[start..end].trim_end_matches([' ', '\n']).len()
        };
        let mut lines = Vec::new();
        let mut start = 0;
        let mut end = 0;
        let mut width = 0.0;
        for (next, opportunity) in linebreaks(&self.text) {
            // No line holds so many bytes, and shaping a longer word whole would be slow.
            let is_too_wide = next - end > 1000 || shaped(trimmed(end, next)).width > room;
            let within = self.text[end..next].char_indices().skip(1).map(|(offset, _)| end + offset);
            for stop in Vec::from_iter(within.take_while(|_| is_too_wide).chain([next])) {
                if end > start && width + shaped(trimmed(end, stop)).width > room {
                    lines.push(shaped(trimmed(start, end)));
                    (start, width) = (end, 0.0);
                }
                width += shaped(end..stop).width;
                end = stop;
            }
            if opportunity == BreakOpportunity::Mandatory {
                lines.push(shaped(trimmed(start, end)));
                (start, width) = (end, 0.0);
            }
        }
        lines
    }
}
