//! What the commands that draw share: a PDF's pages, and whether the output is a PDF or pictures.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use ninefold::Error;
use ninefold::input::Input;
use ninefold::jobs::{Length, Pages, Paper};
use ninefold::output::text::counted;
use ninefold::output::{Destination, Output, is_pattern};

use super::failure::usage;
use super::messages::tell;

#[derive(clap::Args)]
pub(super) struct PageArgs {
    /// The size of a PDF's pages: a4, a5, letter, or any such as 6x9in or 148x210mm
    #[arg(long, value_name = "SIZE", default_value = "a4")]
    paper: Paper,

    /// Further margin on the side of the binding, such as 0.25in or 6mm
    #[arg(long, value_name = "LENGTH", default_value = "0")]
    gutter: Length,

    /// The least width of any line in a PDF
    #[arg(long, value_name = "LENGTH", default_value = "0.75pt")]
    line_width: Length,

    /// Print all words, and the digits of puzzles and solutions, in black and in 16 pt or more
    #[arg(long)]
    large_print: bool,

    /// A TrueType or OpenType font for a PDF's words, where the built-in one lacks a script
    #[arg(long, value_name = "FILE")]
    font: Option<PathBuf>,
}

impl PageArgs {
    pub(super) fn pages(&self) -> Pages {
        let mut pages = Pages::default();
        pages.paper = self.paper;
        pages.gutter = self.gutter;
        pages.line_width = self.line_width;
        pages.large_print = self.large_print;
        pages.font = self.font.clone();
        pages
    }

    pub(super) fn input(&self) -> Option<Input> {
        self.font.clone().map(Input::File)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Format {
    #[default]
    Pdf,
    Svg,
}

pub(super) fn pdf_or_svg(path: &Path) -> Result<Format, Error> {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("pdf") => Ok(Format::Pdf),
        Some("svg") => Ok(Format::Svg),
        _ => Err(usage("the extension sets the format: use .pdf, .svg")),
    }
}

pub(super) enum Target<'a> {
    File(Output),
    /// A path with `%n` in its name.
    Pictures(&'a Path),
}

impl<'a> Target<'a> {
    pub(super) fn open(destination: &'a Destination, format: Format) -> Result<Self, Error> {
        match (format, destination) {
            (_, Destination::Stdout) if io::stdout().is_terminal() => {
                Err(usage("standard output is a terminal: give --output the name of a PDF file"))
            }
            (Format::Pdf, Destination::File(path)) if is_pattern(path) => Err(usage(
                "a PDF holds all grids, so %n means nothing in its name: leave it out, or use .svg",
            )),
            (Format::Pdf, _) => Output::open(destination).map(Self::File),
            (Format::Svg, Destination::File(path)) if is_pattern(path) => Ok(Self::Pictures(path)),
            (Format::Svg, _) => {
                Err(usage("each grid gets a file of its own: put %n in the name, as in grids/%n.svg"))
            }
        }
    }
}

pub(super) fn note_removed(pictures: usize) {
    if pictures > 0 {
        tell(&format!("note: removed {} of an earlier set", counted(pictures as u64, "picture")));
    }
}
