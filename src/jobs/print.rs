//! Lays puzzles out on pages.

mod gather;
mod labels;
mod manuscript;
mod proofs;
mod sequence;
mod worked;

use std::path::PathBuf;

use gather::{Printable, Printables};
use manuscript::Means;
pub use proofs::{Pdf, Proofs};

use super::classify::Classify;
use crate::classifier::Classifier;
use crate::error::{Error, ErrorKind, Message};
use crate::input::List;
use crate::language::Language;
use crate::output::pdf::{Arrangement, Booklet, FontFile, Fonts, Pages, PdfText};
use crate::pipeline::{InputLog, Pipeline, Progress};
use crate::schema::fields::Grading;
use crate::schema::{Field, FieldType};

/// In points: about two centimetres.
const SMALLEST_GRID: f32 = 56.0;

/// The job of `ninefold print`: puzzles on pages, with their grades and solutions. It needs the feature `pdf`.
///
/// ```
/// use ninefold::Puzzle;
/// use ninefold::input::List;
/// use ninefold::jobs::{Pipeline, Print};
///
/// let puzzles = Vec::from_iter((0..6).map(Puzzle::random_minimal));
/// let mut job = Print::default();
/// job.pages.paper = "6x9in".parse()?;
/// job.solutions_per_page = Some("6".parse()?);
/// let proofs = job.run(&Pipeline::new(None)?, List::from_puzzles(&puzzles), |_progress| {})?;
/// assert!(proofs.pdf()?.bytes.starts_with(b"%PDF"));
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Print {
    /// The ordering behind the grades, and the back end.
    pub classifier: Classifier,
    /// The paper, the margins and the type.
    pub pages: Pages,
    /// That of headings, grades, techniques and figures. The default is English.
    pub language: Language,
    /// The grids on each page. The default is 4, or for large print as many up to that as fit.
    pub per_page: Option<Arrangement>,
    /// Adds pages with the solutions.
    pub solutions: bool,
    /// Adds them, so many on each page. The default is as for the puzzles.
    pub solutions_per_page: Option<Arrangement>,
    /// Markdown files with pages of text, worked figures, and the places of the puzzles. `docs/print.md` describes them.
    pub texts: Vec<PathBuf>,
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
    /// Sorts the puzzles by their level on a scale, then by grade, and then by hardest technique.
    pub sort_by_grade: bool,
}

impl Print {
    /// Solves, grades and labels the puzzles. They are all held in memory.
    ///
    /// # Errors
    ///
    /// An option will not do, the font, a text or the list cannot be read, or the pipeline is cancelled.
    pub fn run(
        &self,
        pipeline: &Pipeline,
        list: List,
        on_progress: impl FnMut(Progress),
    ) -> Result<Proofs, Error> {
        let font = FontFile::read(self.pages.font.as_deref())?;
        let fonts = font.fonts()?;
        let mut booklet = self.booklet(&fonts)?;
        let means = Means { classifier: &self.classifier, language: &self.language, fonts: &fonts };
        let texts =
            self.texts.iter().map(|path| manuscript::read(path, means)).collect::<Result<Vec<_>, _>>()?;
        let fields = self.fields()?;

        let asked = fields.iter().cloned().chain([Field::named("solution")]);
        let classifier = asked.fold(self.classifier.clone(), Classifier::with);
        let job = Classify { ratings: false, no_sets: true, ..Classify::new(classifier) };
        let mut sink = Printables { labels: fields.clone(), on_progress, gathered: Vec::new() };
        let log = InputLog::from(&job.run(pipeline, list, &mut sink)?);

        let mut puzzles = sink.gathered;
        self.arrange(&mut puzzles);
        let level_of = |item: &Printable| {
            let value = item.labels.last().cloned().flatten().unwrap_or_default();
            if self.book { [value, labels::level(item, &fields, &self.language)] } else { Default::default() }
        };
        (booklet.pieces, puzzles) =
            sequence::sequence(texts.into_iter().flatten().collect(), puzzles, level_of)?;
        drop(fonts);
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
        let text = |text: &String| PdfText::quoting(text, fonts);
        self.pages.check()?;
        Ok(Booklet {
            pages: self.pages.clone(),
            language: self.language.clone(),
            arrangement: self.arrangement("per_page", self.per_page)?,
            solutions: match self.solutions_per_page {
                Some(own) => Some(self.arrangement("solutions_per_page", Some(own))?),
                None => self.solutions.then_some(self.arrangement("per_page", self.per_page)?),
            },
            title: self.title.as_ref().map(text).transpose()?.unwrap_or_default(),
            front: self.book.then(|| self.subtitles.iter().map(text).collect()).transpose()?,
            pieces: Vec::new(),
        })
    }

    fn arrangement(&self, option: &str, asked: Option<Arrangement>) -> Result<Arrangement, Error> {
        let fault = match asked.unwrap_or_default().fitted_to(&self.pages) {
            None => "the paper is too small for large print".into(),
            Some(fitting) if asked.is_some_and(|it| it != fitting) => {
                Message::from("for digits of 16 pt, large print on this paper allows at most ")
                    .choice(option, fitting.grids().to_string())
            }
            Some(fitting) if fitting.side_on(&self.pages) < SMALLEST_GRID => {
                "the grids would be under 2 cm wide: take fewer on a page, larger paper or a narrower gutter"
                    .into()
            }
            Some(fitting) => return Ok(fitting),
        };
        Err(ErrorKind::Request.because(fault))
    }

    /// Sorts the puzzles if asked, and for a book by their levels where those have an order.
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
        }
    }
}
