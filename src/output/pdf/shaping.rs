//! A line of text as glyphs, in any script and direction that the fonts have.

use std::collections::BTreeSet;
use std::ops::Range;

use pdf_writer::{Content, Name, Str, TextStr};
use rustybuzz::{Direction, UnicodeBuffer};
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_script::{Script, UnicodeScript};

use super::fonts::{Fonts, Style};

/// Text between these two keeps its own direction.
pub(super) const ISOLATE: [char; 2] = ['\u{2068}', '\u{2069}'];

/// Its glyphs run from left to right. Lengths are shares of the size.
#[derive(Clone)]
pub(super) struct Line {
    text: String,
    glyphs: Vec<Placed>,
    pub width: f32,
}

#[derive(Clone)]
struct Placed {
    style: Style,
    glyph: u16,
    at: [f32; 2],
    /// The bytes of the text that it stands for.
    cluster: Range<usize>,
}

/// The user's font if that has the character, and else the built-in one in this style, or at least the regular one.
pub(super) fn style_for(fonts: &Fonts, built_in: Style, character: char) -> Option<Style> {
    let has =
        |&style: &Style| fonts.get(style).is_some_and(|font| font.face.glyph_index(character).is_some());
    let is_drawn = !character.is_control() && !ISOLATE.contains(&character);
    [Style::Own, built_in, Style::Regular].into_iter().find(has).filter(|_| is_drawn)
}

impl Line {
    /// `style_at` takes the offset of a byte. Without a `direction`, the first letter sets it.
    pub(super) fn new(
        fonts: &Fonts,
        text: &str,
        style_at: impl Fn(usize) -> Style,
        direction: Option<Level>,
    ) -> Self {
        let mut line = Self { text: text.into(), glyphs: Vec::new(), width: 0.0 };
        if text.is_empty() {
            return line;
        }
        let (levels, runs) = ParagraphBidiInfo::new(text, direction).visual_runs(0..text.len());
        for run in runs {
            let is_rtl = levels[run.start].is_rtl();
            // Spaces, digits and marks go with the script before them.
            let mut script = Script::Common;
            let characters = Vec::from_iter(text[run.clone()].char_indices().map(|(offset, character)| {
                let start = run.start + offset;
                if !matches!(character.script(), Script::Common | Script::Inherited) {
                    script = character.script();
                }
                (start..start + character.len_utf8(), (style_for(fonts, style_at(start), character), script))
            }));
            let mut pieces = Vec::from_iter(characters.chunk_by(|one, other| one.1 == other.1));
            if is_rtl {
                pieces.reverse();
            }
            for piece in pieces {
                if let (first, (Some(style), _)) = &piece[0] {
                    line.add(fonts, *style, first.start..piece[piece.len() - 1].0.end, is_rtl);
                }
            }
        }
        line
    }

    /// Shapes a piece that has one font, one script and one direction.
    fn add(&mut self, fonts: &Fonts, style: Style, piece: Range<usize>, is_rtl: bool) {
        let Some(font) = fonts.get(style) else { return };
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(&self.text[piece.clone()]);
        buffer.set_direction(if is_rtl { Direction::RightToLeft } else { Direction::LeftToRight });
        let shaped = rustybuzz::shape(&font.face, &[], buffer);
        let starts = || shaped.glyph_infos().iter().map(|info| piece.start + info.cluster as usize);
        let sorted = BTreeSet::from_iter(starts());
        for ((info, place), start) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()).zip(starts())
        {
            let end = sorted.range(start + 1..).next().copied().unwrap_or(piece.end);
            let at = [self.width + font.scaled(place.x_offset), font.scaled(place.y_offset)];
            self.glyphs.push(Placed { style, glyph: info.glyph_id as u16, at, cluster: start..end });
            self.width += font.scaled(place.x_advance);
        }
    }

    /// From the left end of its baseline, and with its text for those who search or copy.
    pub(super) fn draw(&self, content: &mut Content, fonts: &mut Fonts, size: f32, at: [f32; 2]) {
        let text = self.text.replace(ISOLATE, "");
        content.begin_marked_content_with_properties(Name(b"Span")).properties().actual_text(TextStr(&text));
        self.draw_glyphs(content, fonts, size, at);
        content.end_marked_content();
    }

    pub(super) fn draw_glyphs(&self, content: &mut Content, fonts: &mut Fonts, size: f32, [x, y]: [f32; 2]) {
        content.begin_text();
        for run in self.glyphs.chunk_by(|one, other| one.style == other.style) {
            content.set_font(run[0].style.name(), size);
            for Placed { style, glyph, at, cluster } in run {
                content.set_text_matrix([
                    1.0,
                    0.0,
                    0.0,
                    1.0,
                    rounded(x + at[0] * size),
                    rounded(y + at[1] * size),
                ]);
                content.show(Str(&fonts.number(*style, *glyph, &self.text[cluster.clone()]).to_be_bytes()));
            }
        }
        content.end_text();
    }
}

/// Fewer digits make a smaller file.
pub(super) fn rounded(length: f32) -> f32 {
    (100.0 * length).round() / 100.0
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The characters that the glyphs stand for, from left to right.
    fn seen(text: &str) -> String {
        let line = Line::new(&Fonts::new(None).unwrap(), text, |_| Style::Regular, None);
        line.glyphs.iter().map(|it| &text[it.cluster.clone()]).collect()
    }

    #[test]
    fn the_first_letter_sets_the_direction() {
        assert_eq!(seen("אב 12 ab!"), "!ab 12 בא");
        assert_eq!(seen("ab אב!"), "ab בא!");
        assert_eq!(seen("No. 1 · \u{2068}אב!\u{2069}"), "No. 1 · !בא");
    }

    #[test]
    fn each_script_is_shaped_by_its_own_rules() {
        let fonts = Fonts::new(None).unwrap();
        let glyphs = |text| {
            Vec::from_iter(Line::new(&fonts, text, |_| Style::Regular, None).glyphs.iter().map(|it| it.glyph))
        };
        // Arabic letters join only if their run is not taken for the Hebrew before it.
        let joined = glyphs("بيت");
        assert_eq!(glyphs("אב بيت")[..joined.len()], joined);
    }
}
