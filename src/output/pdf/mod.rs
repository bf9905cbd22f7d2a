//! Puzzles on paper.

mod file;
mod grid;
mod layout;
mod text;
mod widths;

use pdf_writer::Content;

use crate::jobs::Printable;
use layout::Layout;
pub(crate) use layout::{Arrangement, Paper};
use text::Font;
pub(crate) use text::PdfText;

const HEADING: (Font, f32) = (Font::Bold, 18.0);
const CAPTION: (Font, f32) = (Font::Regular, 11.0);
const FOOTER: (Font, f32) = (Font::Regular, 9.0);
/// From a grid's lower edge to its caption's baseline.
const CAPTION_DROP: f32 = 15.0;

/// How a list is to be printed.
pub(crate) struct Booklet {
    pub paper: Paper,
    pub arrangement: Arrangement,
    pub title: PdfText,
    pub solutions: bool,
}

/// The text that was too long to be printed whole.
#[derive(Default)]
pub(crate) struct Cuts {
    pub title: bool,
    /// The numbers of the puzzles.
    pub labels: Vec<usize>,
}

impl Booklet {
    /// The PDF of these puzzles, each with its label, numbered from 1.
    pub(crate) fn render(&self, puzzles: &[(Printable, PdfText)]) -> (Vec<u8>, Cuts) {
        let (layout, mut cuts) = (Layout::new(self.paper, self.arrangement), Cuts::default());
        let part = |is_solved| {
            let groups = puzzles.chunks(layout.grids()).zip((1..).step_by(layout.grids()));
            groups.map(move |(group, first)| (group, first, is_solved))
        };
        let parts = part(false).chain(part(true).take_while(|_| self.solutions));
        let pages = parts.zip(1usize..).map(|((group, first, is_solved), page)| {
            let (mut content, middle, room) = (Content::new(), layout.width / 2.0, layout.text_width());
            let heading = if is_solved { &self.title.after("Solutions") } else { &self.title };
            cuts.title |= heading.draw(&mut content, HEADING, [middle, layout.heading_baseline()], room);
            for (place, (item, label)) in group.iter().enumerate() {
                let (square, number) = (layout.square(place), first + place);
                grid::draw(&mut content, &square, &item.puzzle, is_solved.then_some(&item.solution));
                let under = [square.left + square.side / 2.0, square.bottom - CAPTION_DROP];
                let caption = label.after(&format!("No. {number}"));
                if caption.draw(&mut content, CAPTION, under, square.side) && !is_solved {
                    cuts.labels.push(number);
                }
            }
            let footer = PdfText::default().after(&page.to_string());
            footer.draw(&mut content, FOOTER, [middle, layout.footer_baseline()], room);
            content
        });
        (file::assemble(&layout, &self.title, pages), cuts)
    }
}
