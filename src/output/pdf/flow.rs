//! Paragraphs and figures, one below the other and from page to page.

use super::fonts::{Fonts, Style};
use super::layout::Layout;
use super::page::Page;
use super::paragraph::Paragraph;
use super::shaping::Line;
use crate::error::Error;
use crate::figure::{FRAME, Figure, SIGN, Shape};
use crate::language::Language;
use crate::solver::Puzzle;

/// Sizes of type on A4. Running text shrinks no further than [`SMALLEST_BODY`] on smaller paper.
const BODY: f32 = 11.0;
const SMALLEST_BODY: f32 = 10.0;
/// As multiples of the body's size: headings by their level, and the legend.
const HEADINGS: [f32; 3] = [1.9, 1.3, 1.05];
const LEGEND: f32 = 0.82;
const LEADING: f32 = 1.38;
/// In points. A page at least `WIDE` has the legend beside the figure.
const FIGURE_SIDE: f32 = 300.0;
const SMALLEST_EXERCISE: f32 = 225.0;
const WIDE: f32 = 470.0;

pub(crate) enum Block {
    /// Its level counts from 0.
    Heading(usize, Paragraph),
    /// `marker` is the bullet or the number of an item, and `depth` counts the lists and quotations that it is in.
    Text {
        text: Paragraph,
        depth: usize,
        marker: Option<Paragraph>,
    },
    /// A figure under its heading, with its legend and its sentence.
    Figure {
        heading: Paragraph,
        figure: Box<Figure>,
        puzzle: Puzzle,
        sentence: Paragraph,
    },
    PageBreak,
}

impl Block {
    pub(crate) fn heading(level: usize, text: &str, fonts: &Fonts) -> Result<Self, Error> {
        Ok(Self::Heading(level, worded(text, Style::Bold, fonts)?))
    }

    pub(crate) fn text(text: &str, fonts: &Fonts) -> Result<Self, Error> {
        Ok(Self::Text { text: worded(text, Style::Regular, fonts)?, depth: 0, marker: None })
    }

    pub(crate) fn figure(
        [heading, sentence]: [&str; 2],
        figure: Figure,
        puzzle: &Puzzle,
        fonts: &Fonts,
    ) -> Result<Self, Error> {
        Ok(Self::Figure {
            heading: worded(heading, Style::Bold, fonts)?,
            figure: figure.into(),
            puzzle: puzzle.clone(),
            sentence: worded(sentence, Style::Regular, fonts)?,
        })
    }
}

fn worded(text: &str, style: Style, fonts: &Fonts) -> Result<Paragraph, Error> {
    Paragraph::new(text, style, fonts).map_err(|cause| cause.in_text(text))
}

/// Something to draw, after how far it lies from the left of the text and below the top of its row.
pub(super) struct Item<'a>([f32; 2], Content<'a>);

enum Content<'a> {
    /// With its size. It is placed by its baseline.
    Line(Line, f32),
    /// With its side.
    Figure(&'a Figure, &'a Puzzle, f32),
    /// With its scale.
    Sign(Vec<Shape>, f32),
}

/// A strip that no page break divides.
#[derive(Default)]
struct Row<'a> {
    /// Dropped at the top of a page.
    space_before: f32,
    height: f32,
    items: Vec<Item<'a>>,
    /// Whether it should share a page with the next.
    is_tied: bool,
    starts_a_page: bool,
}

struct Flow<'a, 'b> {
    layout: Layout,
    fonts: &'b Fonts<'b>,
    language: &'b Language,
    body: f32,
    rows: Vec<Row<'a>>,
}

/// The items of each page, placed from the top of its text.
pub(super) fn pages<'a>(
    blocks: &'a [Block],
    layout: Layout,
    fonts: &Fonts,
    language: &Language,
) -> Result<Vec<Vec<Item<'a>>>, Error> {
    let mut flow =
        Flow { layout, fonts, language, body: layout.size(BODY).max(SMALLEST_BODY), rows: Vec::new() };
    blocks.iter().try_for_each(|block| flow.add(block))?;
    let room = flow.height();
    let mut pages: Vec<Vec<Item>> = Vec::new();
    let mut used = f32::MAX;
    for group in flow.rows.split_inclusive_mut(|row| !row.is_tied) {
        let height: f32 = group.iter().map(|row| row.space_before + row.height).sum();
        // A group that is too tall for any page starts a new one only if little is left.
        if group[0].starts_a_page
            || used + height.min(0.8 * room) > room
            || (height <= room && used + height > room)
        {
            used = f32::MAX;
        }
        for row in group.iter_mut().filter(|row| !row.items.is_empty()) {
            used += row.space_before;
            if used + row.height > room {
                pages.push(Vec::new());
                used = 0.0;
            }
            let items = row.items.drain(..).map(|Item([x, y], ware)| Item([x, used + y], ware));
            pages.last_mut().expect("the first row starts a page").extend(items);
            used += row.height;
        }
    }
    Ok(pages)
}

impl<'a> Flow<'a, '_> {
    fn height(&self) -> f32 {
        let [top, foot] = self.layout.text_area();
        top - foot
    }

    fn add(&mut self, block: &'a Block) -> Result<(), Error> {
        let body = self.body;
        match block {
            Block::Heading(level, text) => self.add_heading(text, HEADINGS[(*level).min(2)] * body),
            Block::Text { text, depth, marker } => {
                let indent = (1.8 * body * *depth as f32).min(self.layout.width / 2.0);
                let first =
                    self.add_lines(text, body, indent, if marker.is_some() { 0.3 } else { 0.6 } * body);
                for line in marker.iter().flat_map(|it| it.lines(self.fonts, f32::MAX)) {
                    let before = (indent - (line.width + 0.5) * body).max(0.0);
                    let x =
                        if text.is_rtl() { self.layout.width - before - line.width * body } else { before };
                    if let Some(row) = self.rows.get_mut(first) {
                        row.items.insert(0, Item([x, body], Content::Line(line, body)));
                    }
                }
            }
            Block::Figure { heading, figure, puzzle, sentence } => {
                let top = self.rows.len();
                self.add_heading(heading, HEADINGS[2] * body);
                let figure_row = self.rows.len();
                self.add_figure(figure, puzzle, !sentence.as_str().is_empty())?;
                let first = self.add_lines(sentence, body, 0.0, 0.3 * body);
                self.rows[first..].iter_mut().rev().skip(1).for_each(|row| row.is_tied = true);
                let height: f32 = self.rows[top..].iter().map(|row| row.space_before + row.height).sum();
                let excess = height + 1.0 - self.height();
                // A figure gives up to a quarter of its side, to stay on one page with its words.
                let Row { height, items, .. } = &mut self.rows[figure_row];
                if let [Item([left, _], Content::Figure(.., side))] = &mut items[..]
                    && (0.0..*side / 4.0).contains(&excess)
                {
                    (*height, *side, *left) = (*height - excess, *side - excess, *left + excess / 2.0);
                }
            }
            Block::PageBreak => {
                self.rows.last_mut().into_iter().for_each(|row| row.is_tied = false);
                self.rows.push(Row { starts_a_page: true, ..Row::default() });
            }
        }
        Ok(())
    }

    fn add_heading(&mut self, text: &Paragraph, size: f32) {
        let first = self.add_lines(text, size, 0.0, size);
        self.rows[first..].iter_mut().for_each(|row| row.is_tied = true);
    }

    /// Returns the index of its first row. Neither its first line nor its last is left alone on a page.
    fn add_lines(&mut self, text: &Paragraph, size: f32, indent: f32, space_before: f32) -> usize {
        let room = self.layout.width - indent;
        let lines = text.lines(self.fonts, room / size);
        let count = lines.len();
        let first = self.rows.len();
        for (place, line) in lines.into_iter().enumerate() {
            let x = if text.is_rtl() { room - line.width * size } else { indent };
            self.rows.push(Row {
                space_before: if place == 0 { space_before } else { 0.0 },
                height: LEADING * size,
                items: vec![Item([x, size], Content::Line(line, size))],
                is_tied: place + 1 < count && (place == 0 || place + 2 == count),
                starts_a_page: false,
            });
        }
        first
    }

    fn add_figure(
        &mut self,
        figure: &'a Figure,
        puzzle: &'a Puzzle,
        has_sentence: bool,
    ) -> Result<(), Error> {
        let Layout { width, is_large, .. } = self.layout;
        let legend = figure.legend(self.language);
        let mut side =
            if is_large { width } else { FIGURE_SIDE.min(width) }.min(self.height() - 4.0 * self.body);
        // Two exercises fit a page with their headings, and with one more above them.
        let half_a_page = self.height() / 2.0 - 3.8 * self.body;
        if legend.is_empty() && !is_large && half_a_page >= SMALLEST_EXERCISE {
            side = side.min(half_a_page);
        }
        let is_beside = width >= WIDE && !is_large && !legend.is_empty();
        let left = if is_beside { 0.0 } else { (width - side) / 2.0 };
        let items = vec![Item([left, 0.0], Content::Figure(figure, puzzle, side))];
        self.rows.push(Row { height: side + 3.0, items, is_tied: has_sentence, ..Row::default() });

        let size = if is_large { self.body } else { LEGEND * self.body };
        let scale = 1.45 * size / SIGN[1];
        let indent = SIGN[0] * scale + 0.4 * size;
        let start = if is_beside { side + 16.0 } else { 0.0 };
        let pitch = 1.7 * size;
        let [mut x, mut y] = [width, 0.0];
        for (sign, words) in legend {
            let lines = worded(&words, Style::Regular, self.fonts)?
                .lines(self.fonts, (width - start - indent) / size);
            let mut sign = Some(sign);
            for line in lines {
                let length = indent + line.width * size;
                if is_beside {
                    [x, y] = [start, y + pitch];
                } else if x + length > width || sign.is_none() {
                    self.rows.push(Row { height: pitch, is_tied: has_sentence, ..Row::default() });
                    x = 0.0;
                }
                let items = &mut self.rows.last_mut().expect("the figure has a row").items;
                items.extend(sign.take().map(|sign| Item([x, y], Content::Sign(sign, scale))));
                items.push(Item([x + indent, y + 1.08 * size], Content::Line(line, size)));
                x += length + 1.2 * size;
            }
        }
        Ok(())
    }
}

impl Page<'_, '_> {
    pub(super) fn draw_items(&mut self, items: &[Item], language: &Language) {
        let [top, _] = self.layout.text_area();
        for Item([x, y], ware) in items {
            let [x, y] = [self.layout.left + x, top - y];
            match ware {
                Content::Line(line, size) => line.draw(&mut self.content, self.fonts, *size, [x, y]),
                Content::Sign(shapes, scale) => self.draw_shapes(shapes, [x, y], *scale),
                Content::Figure(figure, puzzle, side) => {
                    let [left, top, whole] = FRAME;
                    let scale = side / whole;
                    self.draw_shapes(
                        &figure.shapes(puzzle, language),
                        [x - left * scale, y + top * scale],
                        scale,
                    );
                }
            }
        }
    }
}
