//! Puzzles on paper.

mod deflate;
mod file;
mod fonts;
mod grid;
mod layout;
mod svg;
mod text;

use std::ops::Range;

use pdf_writer::Content;

use crate::solver::Puzzle;
pub(crate) use fonts::Fonts;
use fonts::Style;
use layout::Layout;
pub use layout::{Arrangement, Length, Paper};
pub(crate) use svg::{SVG_OPENING, grid_svg};
use text::Anchor;
pub(crate) use text::PdfText;

const TITLE: (Style, f32) = (Style::Bold, 34.0);
const SUBTITLE: (Style, f32) = (Style::Regular, 16.0);
const HEADING: (Style, f32) = (Style::Bold, 16.0);
const ENTRY: (Style, f32) = (Style::Regular, 13.0);
const CAPTION: (Style, f32) = (Style::Regular, 10.0);
const FOOTER: (Style, f32) = (Style::Regular, 9.0);
/// From a grid's lower edge to its caption's baseline, and from one line of the contents to the next.
const CAPTION_DROP: f32 = 15.0;
const ENTRY_PITCH: f32 = 26.0;
const SOLUTIONS: &str = "Solutions";

/// How a list is to be printed.
pub(crate) struct Booklet {
    pub paper: Paper,
    /// Further margin on the side of the binding.
    pub gutter: f32,
    pub arrangement: Arrangement,
    /// That of the solutions, if they are printed.
    pub solutions: Option<Arrangement>,
    pub title: PdfText,
    /// For a book, which has a title page, contents and sections: the lines under the title.
    pub front: Option<Vec<PdfText>>,
}

pub(crate) struct Entry {
    pub puzzle: Puzzle,
    pub solution: Puzzle,
    pub label: PdfText,
    /// In a book, those of one level follow one another.
    pub level: PdfText,
}

/// The text that was too long to be printed whole.
#[derive(Default)]
pub(crate) struct Cuts {
    pub title: bool,
    /// The numbers of the puzzles.
    pub labels: Vec<usize>,
}

/// The pages of one level, or of the solutions.
struct Section {
    name: PdfText,
    entries: Range<usize>,
    arrangement: Arrangement,
    is_solved: bool,
}

/// A page that is being drawn.
struct Page<'a, 'b> {
    content: Content,
    layout: Layout,
    fonts: &'a mut Fonts<'b>,
}

impl Page<'_, '_> {
    /// Tells whether the text was cut.
    fn write(
        &mut self,
        text: &PdfText,
        (style, size): (Style, f32),
        at: (Anchor, [f32; 2]),
        room: f32,
    ) -> bool {
        text.draw((&mut self.content, self.fonts), (style, size * self.layout.scale), at, room)
    }

    fn centre(&mut self, text: &PdfText, font: (Style, f32), baseline: f32) -> bool {
        self.write(text, font, (Anchor::Middle, [self.layout.middle(), baseline]), self.layout.width)
    }
}

impl Booklet {
    /// The side of its smallest grids, in points.
    pub(crate) fn smallest_grid(&self) -> f32 {
        let side = |arrangement| Layout::new(self.paper, self.gutter, 1).square(arrangement, 0).side;
        self.solutions.map_or(f32::MAX, side).min(side(self.arrangement))
    }

    /// The PDF of these puzzles, numbered from 1. `None` if the user's font is damaged.
    pub(crate) fn render(&self, entries: &[&Entry], fonts: &mut Fonts) -> Option<(Vec<u8>, Cuts)> {
        let sections = self.sections(entries);
        let mut pages = Vec::new();
        let mut cuts = Cuts::default();
        let mut add = |is_numbered: bool, draw: &mut dyn FnMut(&mut Page)| {
            let layout = Layout::new(self.paper, self.gutter, pages.len() + 1);
            let mut page = Page { content: Content::new(), layout, fonts };
            draw(&mut page);
            if is_numbered {
                page.centre(
                    &PdfText::default().after(&(pages.len() + 1).to_string()),
                    FOOTER,
                    page.layout.footer_baseline(),
                );
            }
            pages.push(deflate::deflated(&page.content.finish()));
        };
        if let Some(lines) = &self.front {
            add(false, &mut |page| cuts.title |= self.draw_title(page, lines));
            add(false, &mut |_| {});
            let layout = Layout::new(self.paper, self.gutter, 1);
            let on_a_page = ((layout.heading_baseline() - layout.footer_baseline())
                / (ENTRY_PITCH * layout.scale)) as usize
                - 2;
            let firsts = sections.iter().scan(3 + sections.len().div_ceil(on_a_page), |next, section| {
                Some((
                    section,
                    std::mem::replace(
                        next,
                        *next + section.entries.len().div_ceil(section.arrangement.grids()),
                    ),
                ))
            });
            Vec::from_iter(firsts)
                .chunks(on_a_page)
                .for_each(|lines| add(true, &mut |page| draw_contents(page, lines)));
        }
        for section in &sections {
            let heading =
                if self.front.is_some() { section.name.clone() } else { section.name.and(&self.title) };
            for first in section.entries.clone().step_by(section.arrangement.grids()) {
                add(true, &mut |page| {
                    cuts.title |= page.centre(&heading, HEADING, page.layout.heading_baseline());
                    for (place, number) in
                        (first..section.entries.end).take(section.arrangement.grids()).enumerate()
                    {
                        let entry = &entries[number];
                        let square = page.layout.square(section.arrangement, place);
                        grid::draw(
                            &mut page.content,
                            &square,
                            &entry.puzzle,
                            section.is_solved.then_some(&entry.solution),
                        );
                        let under = [
                            square.left + square.side / 2.0,
                            square.bottom - CAPTION_DROP * page.layout.scale,
                        ];
                        // Small solutions have room only for their numbers.
                        let label = if section.is_solved && section.arrangement.columns > 2 {
                            &PdfText::default()
                        } else {
                            &entry.label
                        };
                        let caption = label.after(&format!("No. {}", number + 1));
                        if page.write(&caption, CAPTION, (Anchor::Middle, under), square.side)
                            && !section.is_solved
                        {
                            cuts.labels.push(number + 1);
                        }
                    }
                });
            }
        }
        Some((file::assemble(self.paper, &self.title, fonts, &pages)?, cuts))
    }

    fn sections(&self, entries: &[&Entry]) -> Vec<Section> {
        let mut sections = Vec::new();
        let mut start = 0;
        for level in entries.chunk_by(|one, other| one.level == other.level) {
            let name = level[0].level.clone();
            let entries = start..start + level.len();
            start = entries.end;
            sections.push(Section { name, entries, arrangement: self.arrangement, is_solved: false });
        }
        let name = PdfText::default().after(SOLUTIONS);
        sections.extend(self.solutions.map(|arrangement| Section {
            name,
            entries: 0..start,
            arrangement,
            is_solved: true,
        }));
        sections
    }

    /// Tells whether any text was cut.
    fn draw_title(&self, page: &mut Page, lines: &[PdfText]) -> bool {
        let baseline = 0.64 * self.paper.height;
        let scale = page.layout.scale;
        let is_cut = page.centre(&self.title, TITLE, baseline);
        let below = (0..).map(|place| baseline - (50.0 + 28.0 * place as f32) * scale);
        lines
            .iter()
            .zip(below)
            .fold(is_cut, |is_cut, (line, baseline)| page.centre(line, SUBTITLE, baseline) | is_cut)
    }
}

/// Each section with its first page.
fn draw_contents(page: &mut Page, lines: &[(&Section, usize)]) {
    let Layout { left, width, scale, .. } = page.layout;
    let top = page.layout.heading_baseline();
    let words = |text: &str| PdfText::default().after(text);
    page.centre(&words("Contents"), HEADING, top);
    for (place, (section, first_page)) in lines.iter().enumerate() {
        let baseline = top - (place + 2) as f32 * ENTRY_PITCH * scale;
        let Range { start, end } = &section.entries;
        let numbers =
            if end - start > 1 { format!("No. {} to {end}", start + 1) } else { format!("No. {end}") };
        page.write(&section.name, ENTRY, (Anchor::Left, [left, baseline]), 0.48 * width);
        page.write(&words(&numbers), ENTRY, (Anchor::Left, [left + 0.52 * width, baseline]), 0.36 * width);
        page.write(
            &words(&first_page.to_string()),
            ENTRY,
            (Anchor::Right, [left + width, baseline]),
            0.1 * width,
        );
    }
}
