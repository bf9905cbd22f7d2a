//! The pages of a PDF, in order.

use std::collections::HashMap;
use std::ops::Range;

use pdf_writer::Content;

use super::flow::{self, Block, Item};
use super::font_file::FontFile;
use super::fonts::{Fonts, Style};
use super::grid::{self, LARGE_DIGIT_SIZE, Rules, SIDE};
use super::layout::{Arrangement, Layout, Pages};
use super::page::{Anchor, Page};
use super::text::PdfText;
use super::{deflate, file};
use crate::error::Error;
use crate::language::{Language, say};
use crate::solver::Puzzle;

const TITLE: (Style, f32) = (Style::Bold, 34.0);
const SUBTITLE: (Style, f32) = (Style::Regular, 16.0);
const HEADING: (Style, f32) = (Style::Bold, 16.0);
const ENTRY: (Style, f32) = (Style::Regular, 13.0);
const CAPTION: (Style, f32) = (Style::Regular, 10.0);
const FOOTER: (Style, f32) = (Style::Regular, 9.0);

/// What is to be printed, and how.
pub(crate) struct Booklet {
    pub pages: Pages,
    pub language: Language,
    pub arrangement: Arrangement,
    /// That of the solutions, if they are printed.
    pub solutions: Option<Arrangement>,
    pub title: PdfText,
    /// For a book, which has a title page, contents and sections: the lines under the title.
    pub front: Option<Vec<PdfText>>,
    pub pieces: Vec<Piece>,
}

/// Each starts a page.
pub(crate) enum Piece {
    /// With a title it is a chapter.
    Text { title: Option<PdfText>, blocks: Vec<Block> },
    /// Some of the entries, which have one level. Those of a chapter share its line in the contents.
    Puzzles { entries: Range<usize>, are_of_the_chapter: bool },
}

pub(crate) struct Entry {
    pub puzzle: Puzzle,
    pub solution: Puzzle,
    pub label: PdfText,
    pub level: PdfText,
}

/// The text that was too long to be printed whole.
#[derive(Default)]
pub(crate) struct Cuts {
    pub title: bool,
    /// The numbers of the puzzles.
    pub labels: Vec<usize>,
}

enum Sheet<'a> {
    Title,
    Blank,
    /// Some lines of the contents.
    Contents(Range<usize>),
    Text(Vec<Item<'a>>),
    Grids {
        heading: PdfText,
        entries: Range<usize>,
        arrangement: Arrangement,
        is_solved: bool,
    },
}

/// The pages of a chapter, of a level, of the solutions, or of text without a title.
struct Section<'a> {
    /// For the contents: its name, and the numbers of its puzzles.
    listing: Option<[PdfText; 2]>,
    sheets: Vec<Sheet<'a>>,
}

impl Arrangement {
    /// The side of its grids, in points.
    pub(crate) fn side_on(self, pages: &Pages) -> f32 {
        Layout::new(pages, 1).square(self, 0).side
    }

    /// Itself, or for large print the next with fewer grids whose digits are large enough.
    pub(crate) fn fitted_to(self, pages: &Pages) -> Option<Self> {
        let mut fewer = Self::NAMED.iter().rev().map(|it| it.1).filter(|it| it.grids() <= self.grids());
        fewer.find(|it| Layout::new(pages, 1).admits(LARGE_DIGIT_SIZE * it.side_on(pages) / SIDE))
    }
}

impl Booklet {
    /// The PDF of these pieces of text alone.
    pub(crate) fn of_text(
        pages: &Pages,
        language: &Language,
        title: &str,
        write: impl FnOnce(&Fonts) -> Result<Vec<Block>, Error>,
    ) -> Result<Vec<u8>, Error> {
        pages.check()?;
        let font = FontFile::read(pages.font.as_deref())?;
        let fonts = font.fonts()?;
        let booklet = Self {
            pages: pages.clone(),
            language: language.clone(),
            arrangement: Arrangement::default(),
            solutions: None,
            title: PdfText::quoting(title, &fonts)?,
            front: None,
            pieces: vec![Piece::Text { title: None, blocks: write(&fonts)? }],
        };
        Ok(booklet.render(&[], &font)?.0)
    }

    /// The PDF, with the puzzles numbered from 1.
    pub(crate) fn render(&self, entries: &[&Entry], font: &FontFile) -> Result<(Vec<u8>, Cuts), Error> {
        let fonts = &mut font.fonts()?;
        let (sheets, contents) = self.bound(self.sections(entries, fonts)?);
        let mut labels = HashMap::new();
        let mut grids = Vec::new();
        let mut cuts = Cuts::default();
        let mut pages = Vec::new();
        for (number, sheet) in (1..).zip(&sheets) {
            let layout = Layout::new(&self.pages, number);
            let mut page = Page { content: Content::new(), layout, fonts, labels: &mut labels };
            match sheet {
                Sheet::Title => cuts.title |= self.draw_title(&mut page),
                Sheet::Blank => {}
                Sheet::Contents(lines) => self.draw_contents(&mut page, &contents[lines.clone()])?,
                Sheet::Text(items) => page.draw_items(items, &self.language),
                Sheet::Grids { heading, entries: numbers, arrangement, is_solved } => {
                    cuts.title |= page.centre(heading, HEADING, layout.heading_baseline());
                    for (place, index) in numbers.clone().enumerate() {
                        let (rules, is_cut) = self.draw_grid(
                            &mut page,
                            (*arrangement, place),
                            (index, entries[index]),
                            *is_solved,
                        )?;
                        grids.extend((!grids.contains(&rules)).then_some(rules));
                        cuts.labels.extend((is_cut && !is_solved).then_some(index + 1));
                    }
                }
            }
            if !matches!(sheet, Sheet::Title | Sheet::Blank) {
                page.centre(
                    &PdfText::quoting(&number.to_string(), page.fonts)?,
                    FOOTER,
                    layout.footer_baseline(),
                );
            }
            pages.push(deflate::deflated(&page.content.finish()));
        }
        let bytes = file::assemble(self.pages.paper, &self.title, fonts, &grids, &pages);
        Ok((bytes.ok_or_else(|| font.damaged())?, cuts))
    }

    fn sections(&self, entries: &[&Entry], fonts: &Fonts) -> Result<Vec<Section<'_>>, Error> {
        let of_grids =
            |name: &PdfText, Range { start, end }: Range<usize>, arrangement: Arrangement, is_solved| {
                let numbers = match end - start {
                    1 => say!(&self.language, "number", number = end),
                    _ => say!(&self.language, "numbers", first = start + 1, last = end),
                };
                let heading = if self.front.is_some() { name.clone() } else { name.and(&self.title) };
                let sheets = (start..end).step_by(arrangement.grids()).map(|first| {
                    let entries = first..end.min(first + arrangement.grids());
                    Sheet::Grids { heading: heading.clone(), entries, arrangement, is_solved }
                });
                Ok::<_, Error>(Section {
                    listing: Some([name.clone(), PdfText::quoting(&numbers, fonts)?]),
                    sheets: sheets.collect(),
                })
            };
        let mut sections: Vec<Section> = Vec::new();
        for piece in &self.pieces {
            match piece {
                Piece::Text { title, blocks } => {
                    let pages = flow::pages(blocks, Layout::new(&self.pages, 1), fonts, &self.language)?;
                    let listing = title.clone().map(|title| [title, PdfText::default()]);
                    sections.push(Section { listing, sheets: pages.into_iter().map(Sheet::Text).collect() });
                }
                Piece::Puzzles { entries: range, are_of_the_chapter } => {
                    let mut level =
                        of_grids(&entries[range.start].level, range.clone(), self.arrangement, false)?;
                    let chapter = sections.iter_mut().rev().find_map(|it| it.listing.as_mut());
                    if let Some([_, numbers]) = chapter.filter(|_| *are_of_the_chapter) {
                        [_, *numbers] = level.listing.take().unwrap_or_default();
                    }
                    sections.push(level);
                }
            }
        }
        if let Some(arrangement) = self.solutions {
            let name = PdfText::quoting(&say!(&self.language, "solutions"), fonts)?;
            sections.push(of_grids(&name, 0..entries.len(), arrangement, true)?);
        }
        Ok(sections)
    }

    /// All pages, and each line of the contents with its page. In a book, what the contents list starts on the right.
    fn bound<'a>(&self, sections: Vec<Section<'a>>) -> (Vec<Sheet<'a>>, Vec<([PdfText; 2], usize)>) {
        if self.front.is_none() {
            return (sections.into_iter().flat_map(|it| it.sheets).collect(), Vec::new());
        }
        let turn_to_the_right =
            |sheets: &mut Vec<Sheet>| sheets.extend((sheets.len() % 2 == 1).then_some(Sheet::Blank));
        let listed = sections.iter().filter(|it| it.listing.is_some()).count();
        let mut sections = sections.into_iter().peekable();
        let mut sheets = vec![Sheet::Title];
        // Text before the first chapter, such as the copyright, goes on the back of the title page.
        while let Some(untitled) = sections.next_if(|it| it.listing.is_none()) {
            sheets.extend(untitled.sheets);
        }
        turn_to_the_right(&mut sheets);
        let layout = Layout::new(&self.pages, 1);
        let on_a_page =
            ((layout.heading_baseline() - layout.footer_baseline()) / entry_pitch(&layout)) as usize;
        let on_a_page = on_a_page.saturating_sub(2).max(1);
        sheets.extend(
            (0..listed).step_by(on_a_page).map(|first| Sheet::Contents(first..listed.min(first + on_a_page))),
        );
        let mut contents = Vec::new();
        for section in sections {
            if let Some(listing) = section.listing {
                turn_to_the_right(&mut sheets);
                contents.push((listing, sheets.len() + 1));
            }
            sheets.extend(section.sheets);
        }
        (sheets, contents)
    }

    /// Also tells whether the caption was cut.
    fn draw_grid(
        &self,
        page: &mut Page,
        (arrangement, place): (Arrangement, usize),
        (index, entry): (usize, &Entry),
        is_solved: bool,
    ) -> Result<(Rules, bool), Error> {
        let square = page.layout.square(arrangement, place);
        let solution = is_solved.then_some(&entry.solution);
        let rules = grid::draw(&mut page.content, (&page.layout, &square), &entry.puzzle, solution);
        let number = PdfText::quoting(&say!(&self.language, "number", number = index + 1), page.fonts)?;
        // Small solutions have room only for their numbers.
        let caption = if is_solved && arrangement.columns > 2 { number } else { number.and(&entry.label) };
        let under = [square.left + square.side / 2.0, square.bottom - page.layout.caption_drop()];
        let room = if arrangement.columns == 1 { page.layout.width } else { square.side };
        Ok((rules, page.write(&caption, CAPTION, (Anchor::Middle, under), room)))
    }

    /// Tells whether any text was cut.
    fn draw_title(&self, page: &mut Page) -> bool {
        let baseline = 0.64 * page.layout.height;
        let pitch = 1.75 * page.layout.size(SUBTITLE.1);
        let mut is_cut = page.centre(&self.title, TITLE, baseline);
        for (place, line) in self.front.iter().flatten().enumerate() {
            is_cut |= page.centre(line, SUBTITLE, baseline - (1.8 + place as f32) * pitch);
        }
        is_cut
    }

    fn draw_contents(&self, page: &mut Page, lines: &[([PdfText; 2], usize)]) -> Result<(), Error> {
        let Layout { left, width, .. } = page.layout;
        let top = page.layout.heading_baseline();
        page.centre(&PdfText::quoting(&say!(&self.language, "contents"), page.fonts)?, HEADING, top);
        for (place, ([name, numbers], first_page)) in lines.iter().enumerate() {
            let baseline = top - (place + 2) as f32 * entry_pitch(&page.layout);
            let room = if numbers.as_str().is_empty() { 0.88 } else { 0.46 };
            page.write(name, ENTRY, (Anchor::Left, [left, baseline]), room * width);
            page.write(numbers, ENTRY, (Anchor::Left, [left + 0.48 * width, baseline]), 0.41 * width);
            let number = PdfText::quoting(&first_page.to_string(), page.fonts)?;
            page.write(&number, ENTRY, (Anchor::Right, [left + width, baseline]), 0.1 * width);
        }
        Ok(())
    }
}

/// From one line of the contents to the next.
fn entry_pitch(layout: &Layout) -> f32 {
    2.0 * layout.size(ENTRY.1)
}
