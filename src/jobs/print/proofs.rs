//! Puzzles that are solved, labelled and in order, and their PDF or pictures.

use std::path::Path;

use super::gather::Printable;
use super::labels;
use crate::error::{Error, ErrorKind, Message};
use crate::input::{Input, spoken_name};
use crate::language::say;
use crate::output::pdf::{Booklet, Cuts, Entry, FontFile, Fonts, PdfText, SVG_OPENING, grid_svg};
use crate::output::pictures::{self, SOLUTION};
use crate::pipeline::InputLog;
use crate::schema::Field;
use crate::text::counted;

/// The puzzles of a run of [`Print`](super::Print), ready to be drawn.
pub struct Proofs {
    log: InputLog,
    booklet: Booklet,
    font: FontFile,
    puzzles: Vec<Printable>,
    /// Those of the labels, and last that of the level.
    fields: Vec<Field>,
    /// One for each puzzle: what is printed, or why it cannot be.
    entries: Vec<Result<Entry, String>>,
}

/// A PDF file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pdf {
    /// The whole file.
    pub bytes: Vec<u8>,
    /// What a reader of the pages might miss: labels that are lacking, and text that was cut to fit.
    pub notes: Vec<Message>,
}

impl Proofs {
    pub(super) fn new(
        log: InputLog,
        booklet: Booklet,
        font: FontFile,
        puzzles: Vec<Printable>,
        fields: Vec<Field>,
    ) -> Result<Self, Error> {
        let fonts = font.fonts()?;
        let entries = puzzles.iter().map(|item| entry(item, &fields, &booklet, &fonts)).collect();
        Ok(Self { log, booklet, font, puzzles, fields, entries })
    }

    /// What was read. Malformed lines are left out of the pages.
    pub fn log(&self) -> &InputLog {
        &self.log
    }

    /// The file, the line and the cause for each puzzle that cannot be printed: it has not exactly one solution, or no
    /// font has the letters of its label.
    pub fn unprintable(&self) -> impl Iterator<Item = (&str, u64, &str)> {
        let all = self.puzzles.iter().zip(&self.entries);
        all.filter_map(|(item, entry)| Some((item.file.as_str(), item.line, entry.as_ref().err()?.as_str())))
    }

    /// All pages.
    ///
    /// # Errors
    ///
    /// There is no puzzle, one is [unprintable](Self::unprintable), or the font cannot be embedded.
    pub fn pdf(&self) -> Result<Pdf, Error> {
        let (bytes, cuts) = self.booklet.render(&self.all_entries()?, &self.font)?;
        Ok(Pdf { bytes, notes: self.notes(&cuts) })
    }

    /// Each grid as SVG, after its name: the puzzle's number from 1, as in `7`, or for its solution `7-solution`.
    ///
    /// # Errors
    ///
    /// There is no puzzle, or one is [unprintable](Self::unprintable).
    pub fn pictures(&self) -> Result<impl Iterator<Item = (String, String)>, Error> {
        let fonts = self.font.fonts()?;
        let is_large = self.booklet.pages.large_print;
        let pictures_of = move |(number, entry): (usize, &Entry)| {
            let puzzle = (number.to_string(), grid_svg(&fonts, &entry.puzzle, None, is_large));
            let solution = |_| {
                (
                    format!("{number}{SOLUTION}"),
                    grid_svg(&fonts, &entry.puzzle, Some(&entry.solution), is_large),
                )
            };
            [puzzle].into_iter().chain(self.booklet.solutions.map(solution))
        };
        Ok((1..).zip(self.all_entries()?).flat_map(pictures_of))
    }

    /// Writes all [pictures](Self::pictures) or none, with each one's name in the place of `%n` in the file name of
    /// `pattern`. What is left of an earlier set under that pattern is removed, and the number of those files returned.
    ///
    /// # Errors
    ///
    /// As for [`pictures`](Self::pictures), or a file cannot be written, or is one of `inputs`.
    pub fn write_pictures(&self, pattern: &Path, inputs: &[Input]) -> Result<usize, Error> {
        pictures::write((self.pictures()?, SVG_OPENING), pattern, inputs)
    }

    fn all_entries(&self) -> Result<Vec<&Entry>, Error> {
        let cause = match self.unprintable().count() {
            0 if self.entries.is_empty() => "there is no puzzle to print".into(),
            0 => return Ok(self.entries.iter().flatten().collect()),
            count => format!("{} cannot be printed, so nothing was written", counted(count as u64, "puzzle")),
        };
        Err(ErrorKind::Input.because(cause))
    }

    fn notes(&self, cuts: &Cuts) -> Vec<Message> {
        // The numbers count from 1.
        let about = |numbers: &[usize], fault: Message| {
            let first = *numbers.first()?;
            let Printable { file, line, .. } = &self.puzzles[first - 1];
            let place = format!(", first No. {first} ({}, line {line})", spoken_name(file));
            Some(Message::from(counted(numbers.len() as u64, "puzzle") + " ").and(fault).and(place))
        };
        let mut notes = Vec::new();
        // The last field is the level. Only a book shows it, and it needs no second note if it is a label too.
        let labels = &self.fields[..self.fields.len() - 1];
        let shows_more = self.booklet.front.is_some() && !labels.contains(&self.fields[labels.len()]);
        for (place, field) in self.fields[..labels.len() + usize::from(shows_more)].iter().enumerate() {
            let lacking = (1..).zip(&self.puzzles).filter(|(_, item)| item.labels[place].is_none());
            let fault = match field.name() {
                "grade" => format!(
                    "that the ordering does not solve, shown as {}",
                    say!(&self.booklet.language, "ungraded")
                )
                .into(),
                name => format!("with no value for {}", field.kept_column().unwrap_or(name)).into(),
            };
            notes.extend(about(&Vec::from_iter(lacking.map(|(number, _)| number)), fault));
        }
        notes.extend(about(&cuts.labels, "with a label cut to fit".into()));
        if cuts.title {
            notes.push("the title was cut to fit".into());
        }
        notes
    }
}

fn entry(item: &Printable, fields: &[Field], booklet: &Booklet, fonts: &Fonts) -> Result<Entry, String> {
    let text = |text: &str| PdfText::new(text, fonts).map_err(|cause| cause.to_string());
    let mut words = labels::under_the_grid(item, fields, &booklet.language).into_iter();
    let level = booklet.front.as_ref().map(|_| labels::level(item, fields, &booklet.language));
    Ok(Entry {
        puzzle: item.puzzle.clone(),
        solution: item.solution.clone()?,
        label: words.try_fold(PdfText::default(), |label, word| text(&word).map(|word| label.and(&word)))?,
        level: text(&level.unwrap_or_default())?,
    })
}
