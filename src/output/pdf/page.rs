//! A page while it is drawn.

use std::collections::HashMap;

use pdf_writer::Content;

use super::fonts::{Fonts, Style};
use super::layout::Layout;
use super::shaping::Line;
use super::text::PdfText;

pub(super) struct Page<'a, 'b> {
    pub content: Content,
    pub layout: Layout,
    pub fonts: &'a mut Fonts<'b>,
    /// The digits and coordinates of figures, each shaped once for the whole file.
    pub labels: &'a mut HashMap<(String, Style), Line>,
}

#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Left,
    Middle,
    Right,
}

impl Page<'_, '_> {
    /// Draws a line at a point of its baseline, shrunk and then cut to fit `room`. Tells whether it was cut.
    pub(super) fn write(
        &mut self,
        text: &PdfText,
        (style, size): (Style, f32),
        (anchor, [x, y]): (Anchor, [f32; 2]),
        room: f32,
    ) -> bool {
        if text.as_str().is_empty() {
            return false;
        }
        let (line, size, is_cut) = text.fitted(self.fonts, (style, self.layout.size(size)), room);
        let left = x - line.width * size * [0.0, 0.5, 1.0][anchor as usize];
        line.draw(&mut self.content, self.fonts, size, [left, y]);
        is_cut
    }

    pub(super) fn centre(&mut self, text: &PdfText, font: (Style, f32), baseline: f32) -> bool {
        self.write(text, font, (Anchor::Middle, [self.layout.middle(), baseline]), self.layout.width)
    }
}
