//! A document, its sections, and what they hold.

use super::cell::{Number, TableCell};
use super::plot::Plot;
use super::table::{Row, Shown, Table};

/// A report for people, which can be drawn in several formats.
///
/// It is made from a report, a comparison, a benchmark or a history of benchmarks.
///
/// ```
/// use ninefold::input::List;
/// use ninefold::jobs::{Classify, Pipeline};
/// use ninefold::output::Document;
/// use ninefold::{Classifier, Puzzle};
///
/// let puzzles = Vec::from_iter((0..20).map(Puzzle::random_minimal));
/// let job = Classify::new(Classifier::new("trial".parse()?));
/// let report = job.run(&Pipeline::new(None)?, List::from_puzzles(&puzzles), &mut ())?;
///
/// let document = Document::from(&report);
/// print!("{}", document.to_text());
/// assert!(document.to_markdown().contains("| solved | 20 | 100.0% |"));
/// assert!(document.to_csv().contains("\nStatus,,solved,records,20,,,\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Document {
    pub(crate) title: String,
    /// What it is about, in a few words. It may be empty.
    pub(crate) subject: String,
    /// The sections that a reader wants most, the most important first. A page opens with them. A terminal ends with
    /// them, since its last lines stay in view.
    pub(crate) findings: Vec<Section>,
    pub(crate) sections: Vec<Section>,
}

impl Document {
    /// The sections that have something to show outside a terminal, from top to bottom.
    pub(super) fn in_full(&self) -> Vec<Section> {
        self.findings.iter().chain(&self.sections).filter_map(|it| it.without(Shown::InBrief)).collect()
    }

    /// The sections that have something to show in a terminal, from top to bottom.
    pub(super) fn in_brief(&self) -> Vec<Section> {
        let sections = self.sections.iter().chain(self.findings.iter().rev());
        sections.filter_map(|it| it.without(Shown::InFull)).collect()
    }
}

/// No format draws a section that holds only notes and empty blocks, so builders need not check for that.
#[derive(Clone, Debug, Default)]
pub(crate) struct Section {
    /// It may be empty.
    pub title: String,
    pub blocks: Vec<(Shown, Block)>,
}

impl Section {
    pub(crate) fn new(title: &str) -> Self {
        Self { title: title.into(), blocks: Vec::new() }
    }

    pub(crate) fn add(&mut self, block: impl Into<Block>) {
        self.blocks.push((Shown::Always, block.into()));
    }

    /// Adds a block that the terminal leaves out.
    pub(crate) fn add_detail(&mut self, block: impl Into<Block>) {
        self.blocks.push((Shown::InFull, block.into()));
    }

    /// Adds a block that only the terminal shows, in place of a detail.
    pub(crate) fn add_in_brief(&mut self, block: impl Into<Block>) {
        self.blocks.push((Shown::InBrief, block.into()));
    }

    pub(crate) fn with(mut self, block: impl Into<Block>) -> Self {
        self.add(block);
        self
    }

    pub(crate) fn with_detail(mut self, block: impl Into<Block>) -> Self {
        self.add_detail(block);
        self
    }

    /// What a terminal shows of it and what the other formats do, as two sections that can stand in different places.
    pub(crate) fn in_brief_and_in_full(&self) -> [Self; 2] {
        [[Shown::InBrief, Shown::InFull], [Shown::InFull, Shown::InBrief]].map(|[kept, hidden]| {
            let blocks = self.blocks.iter().filter(|(shown, _)| *shown != hidden);
            Self {
                title: self.title.clone(),
                blocks: blocks.map(|(_, block)| (kept, block.clone())).collect(),
            }
        })
    }

    pub(super) fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.blocks.iter().map(|(_, block)| block)
    }

    /// A copy without the hidden blocks and rows, unless nothing but notes would be left.
    fn without(&self, hidden: Shown) -> Option<Self> {
        let mut section = self.clone();
        section.blocks.retain_mut(|(shown, block)| {
            if let Block::Table(table) = block {
                table.rows.retain(|row| row.shown != hidden);
            }
            *shown != hidden && !block.is_empty()
        });
        let has_content = section.blocks().any(|block| !block.is_note());
        has_content.then_some(section)
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Block {
    Sentence(Sentence),
    Table(Table),
    Plot(Plot),
    Gallery(Gallery),
}

impl Block {
    fn is_empty(&self) -> bool {
        match self {
            Self::Sentence(sentence) => sentence.text.is_empty(),
            Self::Table(table) => table.rows.is_empty(),
            Self::Plot(plot) => plot.curves.is_empty(),
            Self::Gallery(gallery) => gallery.puzzles.is_empty(),
        }
    }

    pub(super) fn is_note(&self) -> bool {
        matches!(self, Self::Sentence(Sentence { style: Style::Note, .. }))
    }
}

impl From<Sentence> for Block {
    fn from(sentence: Sentence) -> Self {
        Self::Sentence(sentence)
    }
}

impl From<Table> for Block {
    fn from(table: Table) -> Self {
        Self::Table(table)
    }
}

impl From<Plot> for Block {
    fn from(plot: Plot) -> Self {
        Self::Plot(plot)
    }
}

impl From<Gallery> for Block {
    fn from(gallery: Gallery) -> Self {
        Self::Gallery(gallery)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Sentence {
    /// It stands before the text, with a colon, unless it is empty.
    pub label: String,
    pub text: String,
    pub style: Style,
    /// The main figure in the text, for CSV.
    pub number: Option<Number>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Plain,
    /// How to read the rest of the section.
    Note,
    /// Something to paste into a shell.
    Code,
    /// The one line to read. A terminal never wraps it, so that scripts can find it whole.
    Headline(Tone),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only benchmarks pass verdicts"))]
pub(crate) enum Tone {
    Neutral,
    Good,
    Doubtful,
    Bad,
}

impl Sentence {
    pub(crate) fn new(text: &str) -> Self {
        Self::labelled("", text)
    }

    pub(crate) fn labelled(label: &str, text: &str) -> Self {
        Self { label: label.into(), text: text.into(), style: Style::Plain, number: None }
    }

    pub(crate) fn note(text: &str) -> Self {
        Self::new(text).styled(Style::Note)
    }

    pub(crate) fn styled(self, style: Style) -> Self {
        Self { style, ..self }
    }

    pub(crate) fn stating(self, number: Option<Number>) -> Self {
        Self { number, ..self }
    }

    /// The label with its colon and a space, or nothing.
    pub(super) fn prefix(&self) -> String {
        if self.label.is_empty() { String::new() } else { format!("{}: ", self.label) }
    }
}

/// Example puzzles. A page draws their grids.
#[derive(Clone, Debug)]
pub(crate) struct Gallery {
    /// It may be empty.
    pub name: String,
    pub puzzles: Vec<CaptionedPuzzle>,
}

#[derive(Clone, Debug)]
pub(crate) struct CaptionedPuzzle {
    /// Such as `list.txt, line 3`.
    pub source: String,
    pub caption: String,
    /// 81 characters, or 729 for pencil marks.
    pub puzzle: String,
}

impl Gallery {
    /// For the formats that draw no grids.
    pub(super) fn to_table(&self) -> Table {
        let mut table = Table::new("source", &["caption", "puzzle"]).named(&self.name);
        for it in &self.puzzles {
            table.add(Row::new(&it.source, vec![TableCell::text(&it.caption), TableCell::text(&it.puzzle)]));
        }
        table
    }
}
