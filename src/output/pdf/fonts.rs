//! The fonts of a PDF, which holds just the glyphs that it uses.

use std::collections::BTreeMap;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, Str};
use rustybuzz::Face;
use rustybuzz::ttf_parser::{GlyphId, name_id};
use subsetter::GlyphRemapper;
use xxhash_rust::xxh3::xxh3_64;

use super::deflate::deflated;

const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Style {
    Regular,
    Bold,
    Italic,
    /// The user's font.
    Own,
}

impl Style {
    pub(super) fn name(self) -> Name<'static> {
        Name([&b"Regular"[..], b"Bold", b"Italic", b"Own"][self as usize])
    }
}

pub(super) struct Font<'a> {
    data: &'a [u8],
    pub face: Face<'a>,
    numbers: GlyphRemapper,
    /// By number: the text that a glyph first stood for.
    texts: BTreeMap<u16, String>,
}

/// By style.
pub(crate) struct Fonts<'a>(Vec<Font<'a>>);

impl<'a> Fonts<'a> {
    /// `None` if `own` is no TrueType or OpenType font that can be embedded.
    pub(crate) fn new(own: Option<&'a [u8]>) -> Option<Self> {
        let all =
            [dejavu::sans::regular(), dejavu::sans::bold(), dejavu::sans::oblique()].into_iter().chain(own);
        let mut fonts = all.map(Font::new).collect::<Option<Vec<_>>>()?;
        // So that in the fonts of the grids, a digit's number is its value.
        for font in &mut fonts[..2] {
            for digit in '1'..='9' {
                font.number(font.face.glyph_index(digit)?.0, &digit.to_string());
            }
        }
        Some(Self(fonts))
    }

    pub(super) fn get(&self, style: Style) -> Option<&Font<'a>> {
        self.0.get(style as usize)
    }

    /// The glyph's number in the PDF.
    pub(super) fn number(&mut self, style: Style, glyph: u16, text: &str) -> u16 {
        self.0[style as usize].number(glyph, text)
    }

    /// Writes each font that is used, and returns its name and reference. `None` if the user's is damaged.
    pub(super) fn embed(&self, pdf: &mut Pdf, free: &mut Ref) -> Option<Vec<(Name<'static>, Ref)>> {
        let styles = [Style::Regular, Style::Bold, Style::Italic, Style::Own].into_iter().zip(&self.0);
        let styles = styles.filter(|(_, font)| !font.texts.is_empty());
        styles.map(|(style, font)| Some((style.name(), font.embed(pdf, free)?))).collect()
    }
}

impl<'a> Font<'a> {
    fn new(data: &'a [u8]) -> Option<Self> {
        let font = Self {
            data,
            face: Face::from_slice(data, 0)?,
            numbers: GlyphRemapper::new(),
            texts: BTreeMap::new(),
        };
        subsetter::subset(data, 0, &font.numbers).ok()?;
        Some(font)
    }

    fn number(&mut self, glyph: u16, text: &str) -> u16 {
        let number = self.numbers.remap(glyph);
        self.texts.entry(number).or_insert_with(|| text.into());
        number
    }

    /// Font units as a share of the size.
    pub(super) fn scaled(&self, units: impl Into<f64>) -> f32 {
        (units.into() / f64::from(self.face.units_per_em())) as f32
    }

    pub(super) fn advance(&self, glyph: u16) -> f32 {
        self.scaled(self.face.glyph_hor_advance(GlyphId(glyph)).unwrap_or(0))
    }

    fn embed(&self, pdf: &mut Pdf, free: &mut Ref) -> Option<Ref> {
        let [id, cid, descriptor, map, file] = [(); 5].map(|()| free.bump());
        let subset = subsetter::subset(self.data, 0, &self.numbers).ok()?;
        let is_cff = self.face.tables().glyf.is_none();
        let own_name = self
            .face
            .names()
            .into_iter()
            .filter(|it| it.name_id == name_id::POST_SCRIPT_NAME)
            .find_map(|it| it.to_string());
        let tag = String::from_iter(
            xxh3_64(&subset).to_le_bytes()[..6].iter().map(|byte| char::from(b'A' + byte % 26)),
        );
        let name = format!("{tag}+{}", own_name.unwrap_or("Font".into()));
        let name = Name(name.as_bytes());
        let milli = |units: i16| 1000.0 * self.scaled(units);

        pdf.type0_font(id)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(cid)
            .to_unicode(map);
        let mut font = pdf.cid_font(cid);
        font.subtype(if is_cff { CidFontType::Type0 } else { CidFontType::Type2 })
            .base_font(name)
            .system_info(IDENTITY)
            .font_descriptor(descriptor);
        if !is_cff {
            font.cid_to_gid_map_predefined(Name(b"Identity"));
        }
        font.widths().consecutive(0, self.numbers.remapped_gids().map(|glyph| 1000.0 * self.advance(glyph)));
        font.finish();

        let bounds = self.face.global_bounding_box();
        let mut about = pdf.font_descriptor(descriptor);
        about.name(name).flags(FontFlags::SYMBOLIC).italic_angle(0.0).stem_v(80.0);
        about.bbox(Rect::new(
            milli(bounds.x_min),
            milli(bounds.y_min),
            milli(bounds.x_max),
            milli(bounds.y_max),
        ));
        about.ascent(milli(self.face.ascender())).descent(milli(self.face.descender()));
        about.cap_height(milli(self.face.capital_height().unwrap_or(self.face.ascender())));
        if is_cff {
            about.font_file3(file)
        } else {
            about.font_file2(file)
        };
        about.finish();

        let mut texts = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        self.texts
            .iter()
            .filter(|it| !it.1.is_empty())
            .for_each(|(&number, text)| texts.pair_with_multiple(number, text.chars()));
        pdf.cmap(map, &texts.finish());
        let packed = deflated(&subset);
        let mut stream = pdf.stream(file, &packed);
        stream.filter(Filter::FlateDecode);
        if is_cff {
            stream.pair(Name(b"Subtype"), Name(b"OpenType"))
        } else {
            stream.pair(Name(b"Length1"), subset.len() as i32)
        };
        Some(id)
    }
}
