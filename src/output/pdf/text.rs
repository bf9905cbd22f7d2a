//! Lines of text in the standard Helvetica fonts, which every PDF reader has.

use encoding_rs::WINDOWS_1252;
use pdf_writer::{Content, Name, Str};

use super::widths;

const ELLIPSIS: u8 = 0x85;
const SOFT_HYPHEN: char = '\u{ad}';
/// How far a line shrinks before it is cut.
const SMALLEST_SCALE: f32 = 0.6;

#[derive(Clone, Copy)]
pub(super) enum Font {
    Regular,
    Bold,
}

impl Font {
    pub(super) fn name(self) -> Name<'static> {
        match self {
            Self::Regular => Name(b"Helvetica"),
            Self::Bold => Name(b"Helvetica-Bold"),
        }
    }

    /// The width at size 1.
    fn width(self, bytes: &[u8]) -> f32 {
        let widths = match self {
            Self::Regular => &widths::REGULAR,
            Self::Bold => &widths::BOLD,
        };
        bytes.iter().map(|&byte| f32::from(widths[usize::from(byte - b' ')])).sum::<f32>() / 1000.0
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the PDF's font has no {:?} (U+{:04X}), only Western European characters", .0, u32::from(*.0))]
pub(crate) struct MissingGlyph(char);

/// One line in the fonts' encoding, WinAnsi, without control characters.
#[derive(Clone, Default)]
pub(crate) struct PdfText(Vec<u8>);

impl PdfText {
    /// Each run of white space, line breaks included, becomes one space.
    pub(crate) fn new(text: &str) -> Result<Self, MissingGlyph> {
        let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let encode = |character: char| match WINDOWS_1252.encode(character.encode_utf8(&mut [0; 4])) {
            (bytes, _, false) if !character.is_control() => Ok(bytes[0]),
            _ => Err(MissingGlyph(character)),
        };
        line.chars().filter(|&it| it != SOFT_HYPHEN).map(encode).collect::<Result<_, _>>().map(Self)
    }

    /// This text after some ASCII words and a raised dot.
    pub(super) fn after(&self, words: &str) -> Self {
        let dot: &[u8] = if self.0.is_empty() { b"" } else { b" \xb7 " };
        Self([words.as_bytes(), dot, &self.0].concat())
    }

    pub(super) fn to_unicode(&self) -> String {
        WINDOWS_1252.decode_without_bom_handling(&self.0).0.into_owned()
    }

    /// Draws it centred on a point of its baseline, shrunk and then cut to fit `room`. Tells whether it was cut.
    pub(super) fn draw(
        &self,
        content: &mut Content,
        (font, size): (Font, f32),
        at: [f32; 2],
        room: f32,
    ) -> bool {
        if self.0.is_empty() {
            return false;
        }
        let (fitting, smallest) = (room / font.width(&self.0), size * SMALLEST_SCALE);
        let (size, is_cut) = (fitting.clamp(smallest, size), fitting < smallest);
        let bytes = if is_cut { &self.cut(font, room / size) } else { &self.0 };
        content.begin_text().set_font(font.name(), size);
        content.next_line(at[0] - font.width(bytes) * size / 2.0, at[1]).show(Str(bytes)).end_text();
        is_cut
    }

    fn cut(&self, font: Font, room: f32) -> Vec<u8> {
        let mut width = font.width(&[ELLIPSIS]);
        let fits = |byte: &u8| {
            width += font.width(&[*byte]);
            width <= room
        };
        self.0.iter().copied().take_while(fits).chain([ELLIPSIS]).collect()
    }
}
