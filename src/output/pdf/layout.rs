//! Where things go on a page, in points from its lower left corner.

use std::path::PathBuf;
use std::str::FromStr;

use crate::error::{Error, ErrorKind, Message, one_named};

/// These are for A4, and shrink with a narrower page.
const MARGIN: f32 = 42.0;
const HEADING_ROOM: f32 = 34.0;
const FOOTER_ROOM: f32 = 14.0;
const CAPTION_ROOM: f32 = 30.0;
const GAP: f32 = 28.0;
const A4: Paper = Paper { width: 595.276, height: 841.89 };
const UNITS: [(&str, f32); 4] = [("in", 72.0), ("mm", 72.0 / 25.4), ("cm", 72.0 / 2.54), ("pt", 1.0)];
const SIDES: std::ops::RangeInclusive<f32> = 216.0..=2880.0;

/// In points. Printers of large print ask for no less.
const LARGE_TYPE: f32 = 16.0;

/// What all PDFs have in common.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pages {
    /// Their size. The default is A4.
    pub paper: Paper,
    /// Further margin on the side of the binding.
    pub gutter: Length,
    /// The least width of any line. The default is 0.75 pt, which print-on-demand services ask for.
    pub line_width: Length,
    /// A TrueType or OpenType font for the words, where the built-in one lacks a script.
    pub font: Option<PathBuf>,
    /// Prints all words, and the digits of puzzles and solutions, in black and in 16 pt or more.
    pub large_print: bool,
}

impl Default for Pages {
    fn default() -> Self {
        Self { paper: A4, gutter: Length(0.0), line_width: Length(0.75), font: None, large_print: false }
    }
}

impl Pages {
    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.line_width.0 > 2.0 {
            return Err(ErrorKind::Request
                .because(Message::default().option("line_width").and(" can be 2 pt at most")));
        } else if Layout::new(self, 1).width < 144.0 {
            return Err(ErrorKind::Request.because("the gutter leaves under 2 inches to print on"));
        }
        Ok(())
    }
}

/// The size of a page. It is parsed from `a4`, `a5`, `letter`, or any size such as `6x9in` or `148x210mm`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paper {
    pub(super) width: f32,
    pub(super) height: f32,
}

impl Default for Paper {
    fn default() -> Self {
        A4
    }
}

/// A length on paper. It is parsed from a number with `in`, `mm`, `cm` or `pt`, or from `0`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Length(f32);

impl FromStr for Length {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        length(text).map(Self)
    }
}

/// A number with its unit, in points.
fn length(text: &str) -> Result<f32, Error> {
    let text = text.trim().to_lowercase();
    let points = UNITS
        .iter()
        .find_map(|(unit, points)| Some(text.strip_suffix(unit)?.trim().parse::<f32>().ok()? * points));
    let points =
        points.or((text == "0").then_some(0.0)).filter(|points| points.is_finite() && *points >= 0.0);
    points.ok_or_else(|| ErrorKind::Request.because("give a number and in, mm, cm or pt, as in 0.25in"))
}

impl FromStr for Paper {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim().to_lowercase();
        let named = [
            ("a4", A4),
            ("letter", Self { width: 612.0, height: 792.0 }),
            ("a5", Self { width: 419.528, height: 595.276 }),
        ];
        let measured = || {
            let (width, height) = text.split_once(['x', '×'])?;
            let unit = UNITS.iter().find(|(unit, _)| height.ends_with(unit))?.0;
            Some(Self {
                width: length(width).or_else(|_| length(&format!("{width}{unit}"))).ok()?,
                height: length(height).ok()?,
            })
        };
        let paper = named.iter().find(|it| it.0 == text).map(|it| it.1).or_else(measured);
        paper.filter(|it| SIDES.contains(&it.width) && SIDES.contains(&it.height)).ok_or_else(|| {
            ErrorKind::Request.because(
                "give a4, a5, letter, or a size such as 6x9in or 148x210mm with sides from 3 to 40 inches",
            )
        })
    }
}

/// How many grids go on a page. It is parsed from 1, 2, 4, 6, 9 or 12.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrangement {
    pub(super) columns: usize,
    pub(super) rows: usize,
}

impl Default for Arrangement {
    fn default() -> Self {
        Self { columns: 2, rows: 2 }
    }
}

impl FromStr for Arrangement {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        one_named("number of grids", text, Self::NAMED.iter().copied())
    }
}

impl Arrangement {
    /// Each with the text that it is parsed from.
    pub const NAMED: &[(&str, Self)] = &[
        ("1", Self { columns: 1, rows: 1 }),
        ("2", Self { columns: 1, rows: 2 }),
        ("4", Self { columns: 2, rows: 2 }),
        ("6", Self { columns: 2, rows: 3 }),
        ("9", Self { columns: 3, rows: 3 }),
        ("12", Self { columns: 3, rows: 4 }),
    ];

    pub(crate) fn grids(self) -> usize {
        self.columns * self.rows
    }
}

/// The part of one page that is printed on.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub left: f32,
    pub width: f32,
    pub height: f32,
    /// Of margins and type.
    pub scale: f32,
    pub line_width: f32,
    pub is_large: bool,
}

/// The place of a grid.
pub(super) struct Square {
    pub left: f32,
    pub bottom: f32,
    pub side: f32,
}

impl Layout {
    /// Odd pages are on the right, so their gutter is on the left.
    pub(super) fn new(pages: &Pages, page: usize) -> Self {
        let &Pages {
            paper,
            gutter: Length(gutter),
            line_width: Length(line_width),
            large_print: is_large,
            ..
        } = pages;
        let scale = (paper.width.min(paper.height) / A4.width).sqrt().min(1.0);
        let left = MARGIN * scale + if page % 2 == 1 { gutter } else { 0.0 };
        Self {
            left,
            width: paper.width - 2.0 * MARGIN * scale - gutter,
            height: paper.height,
            scale,
            line_width,
            is_large,
        }
    }

    /// The size of type that has this one on A4.
    pub(super) fn size(&self, usual: f32) -> f32 {
        if self.is_large { (usual + 5.0).max(LARGE_TYPE) } else { usual * self.scale }
    }

    /// From a grid's lower edge to its caption's baseline.
    pub(super) fn caption_drop(&self) -> f32 {
        if self.is_large { 19.0 } else { 15.0 * self.scale }
    }

    /// The top and the foot of a page of running text.
    pub(super) fn text_area(&self) -> [f32; 2] {
        [self.height - MARGIN * self.scale, self.footer_baseline() + self.size(9.0) + 8.0]
    }

    /// Whether type of this size counts as large, or need not.
    pub(super) fn admits(&self, size: f32) -> bool {
        !self.is_large || size >= LARGE_TYPE
    }

    pub(super) fn middle(&self) -> f32 {
        self.left + self.width / 2.0
    }

    pub(super) fn heading_baseline(&self) -> f32 {
        self.height - (MARGIN + 14.0) * self.scale
    }

    pub(super) fn footer_baseline(&self) -> f32 {
        (MARGIN - 8.0) * self.scale
    }

    /// Grids run across and then down. Each is centred, with its caption, in an equal share of the height.
    pub(super) fn square(&self, Arrangement { columns, rows }: Arrangement, place: usize) -> Square {
        let top = self.height - (MARGIN + HEADING_ROOM) * self.scale;
        let caption = CAPTION_ROOM * if self.is_large { 1.0 } else { self.scale };
        let share = (top - (MARGIN + FOOTER_ROOM) * self.scale) / rows as f32;
        let gap = GAP * self.scale / if columns > 2 { 2.0 } else { 1.0 };
        let side = ((self.width + gap) / columns as f32 - gap).min(share - caption).floor();
        let across = (side + gap) * columns as f32 - gap;
        let left = self.middle() - across / 2.0 + (place % columns) as f32 * (side + gap);
        let bottom = top - (place / columns) as f32 * share - (share - caption + side) / 2.0;
        Square { left: left.round(), bottom: bottom.round(), side }
    }
}
