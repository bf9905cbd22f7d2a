//! Drills as figures: first without their steps, and then with them.

use std::path::Path;

use crate::error::{Error, ErrorKind};
use crate::figure::{Figure, SVG_OPENING};
use crate::input::Input;
use crate::language::{Language, say};
#[cfg(feature = "pdf")]
use crate::output::pdf::{Block, Booklet, Pages};
use crate::output::pictures::{self, SOLUTION};
use crate::schema::Drill;

/// Drills to be drawn, numbered from 1.
#[derive(Clone, Debug)]
pub struct Exercises {
    drills: Vec<Drill>,
    language: Language,
}

impl Exercises {
    /// These drills, with their words in this language.
    ///
    /// # Errors
    ///
    /// There is no drill.
    pub fn new(drills: Vec<Drill>, language: &Language) -> Result<Self, Error> {
        if drills.is_empty() {
            return Err(
                ErrorKind::Input.because("no puzzle of the list has such a position, so nothing was written")
            );
        }
        Ok(Self { drills, language: language.clone() })
    }

    /// The exercises, and after them the answers. It needs the feature `pdf`.
    ///
    /// # Errors
    ///
    /// The pages will not do, or the font cannot be read or lacks a character.
    #[cfg(feature = "pdf")]
    pub fn to_pdf(&self, pages: &Pages, title: Option<&str>) -> Result<Vec<u8>, Error> {
        let language = &self.language;
        let title = title.map_or_else(|| say!(language, "exercises"), String::from);
        Booklet::of_text(pages, language, &title, |fonts| {
            let mut exercises = vec![Block::heading(1, &title, fonts)?];
            let mut answers = vec![Block::PageBreak, Block::heading(1, &say!(language, "answers"), fonts)?];
            for (number, Drill { puzzle, step, .. }) in (1_usize..).zip(&self.drills) {
                let lesson = step.lesson(language);
                let [task, answer] =
                    ["exercise", "answer"].map(|id| say!(language, id, number, technique = lesson.name));
                exercises.push(Block::figure(
                    [&task, ""],
                    Figure::of(&lesson.figure.position),
                    puzzle,
                    fonts,
                )?);
                answers.push(Block::figure([&answer, &lesson.sentence], lesson.figure, puzzle, fonts)?);
            }
            exercises.extend(answers);
            Ok(exercises)
        })
    }

    /// Each exercise and each answer as SVG, after its name: a number, as in `7`, or for an answer `7-solution`.
    pub fn pictures(&self) -> impl Iterator<Item = (String, String)> {
        (1_usize..).zip(&self.drills).flat_map(|(number, Drill { puzzle, step, .. })| {
            let language = &self.language;
            let lesson = step.lesson(language);
            let task = say!(language, "exercise", number, technique = lesson.name);
            let exercise = Figure::of(&lesson.figure.position).svg_file(puzzle, language, [&task, ""]);
            [(number.to_string(), exercise), (format!("{number}{SOLUTION}"), step.to_svg(language))]
        })
    }

    /// Writes all [pictures](Self::pictures) or none, with each one's name in the place of `%n` in the file name of
    /// `pattern`. What is left of an earlier set under that pattern is removed, and the number of those files returned.
    ///
    /// # Errors
    ///
    /// A file cannot be written, or is one of `inputs`.
    pub fn write_pictures(&self, pattern: &Path, inputs: &[Input]) -> Result<usize, Error> {
        pictures::write((self.pictures(), SVG_OPENING), pattern, inputs)
    }
}
