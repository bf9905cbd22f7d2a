//! Lines of text in any script that the fonts have.

use pdf_writer::{Content, Name, Str, TextStr};
use rustybuzz::{Direction, UnicodeBuffer};
use unicode_bidi::{BidiInfo, Level};

use super::fonts::{Fonts, Style};

const SOFT_HYPHEN: char = '\u{ad}';
/// How far a line shrinks before it is cut.
const SMALLEST_SCALE: f32 = 0.6;
/// More than any page has room for.
const MOST_CHARACTERS: usize = 1000;

#[derive(Debug, thiserror::Error)]
#[error("the PDF's font has no {:?} (U+{:04X}); choose a font that has it", .0, u32::from(*.0))]
pub(crate) struct MissingGlyph(char);

/// One line whose characters the fonts have.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct PdfText(String);

#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Left,
    Middle,
    Right,
}

/// A glyph, in shares of the size from the start of its line.
struct Placed<'a> {
    style: Style,
    glyph: u16,
    at: [f32; 2],
    text: &'a str,
}

impl PdfText {
    /// Each run of white space, line breaks included, becomes one space.
    pub(crate) fn new(text: &str, fonts: &Fonts) -> Result<Self, MissingGlyph> {
        let line = Vec::from_iter(text.split_whitespace()).join(" ").replace(SOFT_HYPHEN, "");
        let lacks = |&character: &char| {
            [Style::Regular, Style::Bold].iter().any(|&it| style_for(fonts, it, character).is_none())
        };
        line.chars().find(lacks).map_or(Ok(()), |character| Err(MissingGlyph(character)))?;
        Ok(Self(line.chars().take(MOST_CHARACTERS).collect()))
    }

    /// This text after some ASCII words and a raised dot.
    pub(super) fn after(&self, words: &str) -> Self {
        Self(words.into()).and(self)
    }

    pub(super) fn and(&self, other: &Self) -> Self {
        let dot = if self.0.is_empty() || other.0.is_empty() { "" } else { " · " };
        Self(format!("{}{dot}{}", self.0, other.0))
    }

    pub(super) fn as_str(&self) -> &str {
        &self.0
    }

    /// Draws it at a point of its baseline, shrunk and then cut to fit `room`. Tells whether it was cut.
    pub(super) fn draw(
        &self,
        (content, fonts): (&mut Content, &mut Fonts),
        (style, size): (Style, f32),
        (anchor, [x, y]): (Anchor, [f32; 2]),
        room: f32,
    ) -> bool {
        if self.0.is_empty() {
            return false;
        }
        let fitting = room / shaped(fonts, style, &self.0).1;
        let smallest = size * SMALLEST_SCALE;
        let size = fitting.clamp(smallest, size);
        let is_cut = fitting < smallest;
        let ends = Vec::from_iter(self.0.char_indices().map(|it| it.0));
        let cut = |end: usize| format!("{}…", &self.0[..end]);
        let kept = || {
            ends.partition_point(|&end| shaped(fonts, style, &cut(end)).1 * size <= room).saturating_sub(1)
        };
        let text = if is_cut { cut(ends[kept()]) } else { self.0.clone() };
        let (glyphs, width) = shaped(fonts, style, &text);
        let left = x - width * size * [0.0, 0.5, 1.0][anchor as usize];
        content.begin_marked_content_with_properties(Name(b"Span")).properties().actual_text(TextStr(&text));
        content.begin_text();
        for run in glyphs.chunk_by(|one, other| one.style == other.style) {
            content.set_font(run[0].style.name(), size);
            for Placed { style, glyph, at, text } in run {
                content.set_text_matrix([1.0, 0.0, 0.0, 1.0, left + at[0] * size, y + at[1] * size]);
                content.show(Str(&fonts.number(*style, *glyph, text).to_be_bytes()));
            }
        }
        content.end_text().end_marked_content();
        is_cut
    }
}

/// The user's font if that has the character, and else the built-in one.
fn style_for(fonts: &Fonts, built_in: Style, character: char) -> Option<Style> {
    let has =
        |&style: &Style| fonts.get(style).is_some_and(|font| font.face.glyph_index(character).is_some());
    [Style::Own, built_in].into_iter().find(has).filter(|_| !character.is_control())
}

/// The glyphs from left to right, and their width.
fn shaped<'a>(fonts: &Fonts, built_in: Style, text: &'a str) -> (Vec<Placed<'a>>, f32) {
    let bidi = BidiInfo::new(text, Some(Level::ltr()));
    let mut glyphs = Vec::new();
    let mut width = 0.0;
    let Some((levels, runs)) = bidi.paragraphs.first().map(|it| bidi.visual_runs(it, it.range.clone()))
    else {
        return (glyphs, width);
    };
    for run in runs {
        let is_rtl = levels[run.start].is_rtl();
        let run = &text[run];
        let styled = run
            .char_indices()
            .map(|(at, it)| (at, it.len_utf8(), style_for(fonts, built_in, it).unwrap_or(built_in)));
        let styled = Vec::from_iter(styled);
        let mut pieces = Vec::from_iter(styled.chunk_by(|one, other| one.2 == other.2));
        if is_rtl {
            pieces.reverse();
        }
        for piece in pieces {
            let (start, _, style) = piece[0];
            let (last, length, _) = piece[piece.len() - 1];
            let (Some(font), piece, mut buffer) =
                (fonts.get(style), &run[start..last + length], UnicodeBuffer::new())
            else {
                continue;
            };
            buffer.push_str(piece);
            buffer.set_direction(if is_rtl { Direction::RightToLeft } else { Direction::LeftToRight });
            let shaped = rustybuzz::shape(&font.face, &[], buffer);
            let starts = || shaped.glyph_infos().iter().map(|info| info.cluster as usize);
            for ((info, place), start) in
                shaped.glyph_infos().iter().zip(shaped.glyph_positions()).zip(starts())
            {
                let end = starts().filter(|&other| other > start).min().unwrap_or(piece.len());
                let at = [width + font.scaled(place.x_offset), font.scaled(place.y_offset)];
                glyphs.push(Placed { style, glyph: info.glyph_id as u16, at, text: &piece[start..end] });
                width += font.scaled(place.x_advance);
            }
        }
    }
    (glyphs, width)
}
