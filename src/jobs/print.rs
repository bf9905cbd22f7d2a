//! Lays puzzles out on pages.

mod gather;
mod pictures;
mod proofs;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use gather::{Printable, Printables};
use indexmap::IndexSet;
use proofs::FontFile;
pub use proofs::{Pdf, Proofs};

use super::classify::Classify;
use crate::classifier::Classifier;
use crate::error::{Error, ErrorKind, Message};
use crate::input::List;
use crate::output::pdf::{Arrangement, Booklet, Fonts, Length, Paper, PdfText};
use crate::pipeline::{InputLog, Pipeline, Progress};
use crate::schema::fields::Grading;
use crate::schema::{Field, FieldType};

/// In points: about two centimetres.
const SMALLEST_GRID: f32 = 56.0;
const LARGEST_FONT: u64 = 1 << 27;

/// The job of `ninefold print`: puzzles on pages, with their grades and solutions. It needs the feature `pdf`.
///
/// ```
/// use ninefold::Puzzle;
/// use ninefold::input::List;
/// use ninefold::jobs::{Pipeline, Print};
///
/// let puzzles = Vec::from_iter((0..6).map(Puzzle::random_minimal));
/// let mut job = Print::default();
/// job.paper = "6x9in".parse()?;
/// job.solutions = Some("6".parse()?);
/// let proofs = job.run(&Pipeline::new(None)?, List::from_puzzles(&puzzles), |_progress| {})?;
/// assert!(proofs.pdf()?.bytes.starts_with(b"%PDF"));
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Print {
    /// The ordering behind the grades, and the back end.
    pub classifier: Classifier,
    /// The size of the pages. The default is A4.
    pub paper: Paper,
    /// Further margin on the side of the binding.
    pub gutter: Length,
    /// The grids on each page. The default is 4.
    pub per_page: Arrangement,
    /// Adds pages with the solutions, so many on each.
    pub solutions: Option<Arrangement>,
    /// A heading for every page, or the title of a book.
    pub title: Option<String>,
    /// Makes a book: a title page, contents, and a section for each level. It needs a title.
    pub book: bool,
    /// The lines under a book's title.
    pub subtitles: Vec<String>,
    /// A book's levels are the values of this field, in the order in which they first come. By default they are the
    /// levels of the classifier's scale, or else the grades, both from easy up.
    pub level: Option<Field>,
    /// The fields under each grid. None stands for the level on a scale, or else the grade.
    pub labels: Vec<Field>,
    /// A TrueType or OpenType font for titles and labels, where the built-in one lacks a script.
    pub font: Option<PathBuf>,
    /// Sorts the puzzles by their level on a scale, then by grade, and then by hardest technique.
    pub sort_by_grade: bool,
}

impl Print {
    /// Solves, grades and labels the puzzles. They are all held in memory.
    ///
    /// # Errors
    ///
    /// An option will not do, the font or the list cannot be read, or the pipeline is cancelled.
    pub fn run(
        &self,
        pipeline: &Pipeline,
        list: List,
        on_progress: impl FnMut(Progress),
    ) -> Result<Proofs, Error> {
        let font = FontFile(self.font.as_deref().map(read_font).transpose()?);
        let booklet = self.booklet(&font.fonts()?)?;
        let fields = self.fields()?;

        let asked = fields.iter().cloned().chain([Field::named("solution")]);
        let classifier = asked.fold(self.classifier.clone(), Classifier::with);
        let job = Classify { ratings: false, no_sets: true, ..Classify::new(classifier) };
        let mut sink = Printables { labels: fields.clone(), on_progress, gathered: Vec::new() };
        let log = InputLog::from(&job.run(pipeline, list, &mut sink)?);

        let mut puzzles = sink.gathered;
        self.arrange(&mut puzzles);
        Proofs::new(log, booklet, font, puzzles, fields)
    }

    /// The fields of the labels, and after them that of the level.
    fn fields(&self) -> Result<Vec<Field>, Error> {
        let usual = Field::named(if self.scale_levels().is_empty() { "grade" } else { "level" });
        let mut fields = if self.labels.is_empty() { vec![usual.clone()] } else { self.labels.clone() };
        fields.push(self.level.clone().unwrap_or(usual));
        for field in &fields {
            field.require("print", |field| !matches!(field.kind(), FieldType::Grid | FieldType::Sweeps))?;
        }
        Ok(fields)
    }

    fn scale_levels(&self) -> &[String] {
        self.classifier.scale.as_ref().map_or(&[], |scale| scale.levels())
    }

    fn booklet(&self, fonts: &Fonts) -> Result<Booklet, Error> {
        let needs = |option, other| {
            Err(ErrorKind::Request.because(Message::default().option(option).and(" needs ").option(other)))
        };
        match self.book {
            true if self.title.is_none() => return needs("book", "title"),
            false if !self.subtitles.is_empty() => return needs("subtitle", "book"),
            false if self.level.is_some() => return needs("level", "book"),
            _ => {}
        }
        let text = |text: &String| {
            PdfText::new(text, fonts)
                .map_err(|cause| ErrorKind::Request.because(format!("in {text:?}: {cause}")))
        };
        let booklet = Booklet {
            paper: self.paper,
            gutter: self.gutter.points(),
            arrangement: self.per_page,
            solutions: self.solutions,
            title: self.title.as_ref().map(text).transpose()?.unwrap_or_default(),
            front: self.book.then(|| self.subtitles.iter().map(text).collect()).transpose()?,
        };
        if booklet.smallest_grid() < SMALLEST_GRID {
            return Err(ErrorKind::Request.because(
                "the grids would be under 2 cm wide: take fewer on a page, larger paper or a narrower gutter",
            ));
        }
        Ok(booklet)
    }

    /// Sorts the puzzles if asked, and for a book brings those of each level together.
    fn arrange(&self, puzzles: &mut [Printable]) {
        if self.sort_by_grade {
            puzzles.sort_by_key(Printable::difficulty);
        }
        let levels = self.scale_levels();
        let is_on_scale =
            !levels.is_empty() && self.level.as_ref().is_none_or(|field| field.name() == "level");
        if is_on_scale && (self.book || self.sort_by_grade) {
            let place = |name: &String| levels.iter().position(|level| level == name);
            puzzles.sort_by_cached_key(|item| {
                item.labels.last().and_then(|it| place(it.as_ref()?)).unwrap_or(usize::MAX)
            });
        } else if self.book && self.level.is_none() {
            puzzles.sort_by_key(|item| (item.grade.is_none(), item.grade));
        } else if self.book {
            let levels = IndexSet::<_>::from_iter(puzzles.iter().map(|item| item.labels.last().cloned()));
            puzzles.sort_by_cached_key(|item| levels.get_index_of(&item.labels.last().cloned()));
        }
    }
}

fn read_font(path: &Path) -> Result<(PathBuf, Vec<u8>), Error> {
    let mut data = Vec::new();
    let read = File::open(path).and_then(|file| file.take(LARGEST_FONT).read_to_end(&mut data));
    read.map_err(|cause| ErrorKind::Input.because(format!("cannot read {}: {cause}", path.display())))?;
    Ok((path.into(), data))
}
