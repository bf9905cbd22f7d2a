//! The level of each row of an archive, and the rows that have none.

use indexmap::IndexMap;

use crate::error::{Error, ErrorKind, Message};
use crate::input::{Batch, List, spoken_name};
use crate::pipeline::RecordPlace;
use crate::text::counted;

const MOST_LEVELS: usize = 32;
/// With fewer rows, nothing can be both learned and tried.
const FEWEST_ROWS: usize = 10;
/// Beyond so many causes, the rows that are left out are counted together.
const NAMED_CAUSES: usize = 10;

pub(super) struct Labels {
    pub levels: Vec<String>,
    /// For each row that is learned from: the place of its level.
    pub of_rows: Vec<u8>,
    /// Where the label is among a record's kept values.
    kept_place: usize,
    /// Whether some label is none of the levels.
    has_strangers: bool,
    /// By cause: the number of rows, and where the first is.
    left_out: IndexMap<String, (u64, String)>,
}

impl Labels {
    pub(super) fn new(levels: &[String], column: Option<&String>, list: &List) -> Result<Self, Error> {
        let refusal =
            |option, rule: &str| ErrorKind::Request.because(Message::default().option(option).and(rule));
        let levels = Vec::from_iter(levels.iter().map(|level| level.trim().to_owned()));
        if !(2..=MOST_LEVELS).contains(&levels.len()) {
            return Err(refusal("levels", &format!(" takes from 2 to {MOST_LEVELS} names")));
        }
        if levels.iter().any(|level| level.is_empty() || level.contains(char::is_control)) {
            return Err(refusal("levels", " has a name that is blank or has a control character"));
        }
        if let Some(twice) = (0..levels.len()).find(|&place| levels[..place].contains(&levels[place])) {
            return Err(refusal("levels", &format!(" has {} twice", levels[twice])));
        }
        let kept_place = match column {
            Some(column) => list.options.keep.iter().position(|kept| kept == column),
            None => list.answer_place(),
        };
        let kept_place = kept_place.ok_or_else(|| refusal("label", " must name the column of the labels"))?;
        Ok(Self { levels, of_rows: Vec::new(), kept_place, has_strangers: false, left_out: IndexMap::new() })
    }

    /// Notes a row's level, or why it is left out. True if it is learned from.
    pub(super) fn note(&mut self, batch: &Batch, row: &RecordPlace, is_proper: bool) -> bool {
        let label = batch.kept(row.place).nth(self.kept_place).flatten().unwrap_or_default().trim();
        let mut cause = match self.place_of(label) {
            Some(place) if is_proper => {
                self.of_rows.push(place as u8);
                return true;
            }
            Some(_) => "whose puzzle has not exactly one solution".into(),
            None if label.is_empty() => "without a label".into(),
            None => {
                self.has_strangers = true;
                format!("with the label {:?}", format!("{label:.40}"))
            }
        };
        if self.left_out.len() >= NAMED_CAUSES && !self.left_out.contains_key(&cause) {
            cause = "for other causes".into();
        }
        let first = || (0, format!("{}, line {}", spoken_name(&batch.file), row.line));
        self.left_out.entry(cause).or_insert_with(first).0 += 1;
        false
    }

    /// A label may differ from its level in case, and a number in its spelling, as 2.0 does from 2.
    fn place_of(&self, label: &str) -> Option<usize> {
        let place_by = |fits: &dyn Fn(&str) -> bool| self.levels.iter().position(|level| fits(level));
        place_by(&|level| level == label)
            .or_else(|| place_by(&|level| level.to_lowercase() == label.to_lowercase()))
            .or_else(|| {
                place_by(&|level| level.parse::<f64>().is_ok_and(|number| label.parse() == Ok(number)))
            })
    }

    /// Refuses rows that nothing can be learned from, and else gives a warning for each kind of row that was left out.
    pub(super) fn finish(&self) -> Result<Vec<Message>, Error> {
        let left_out = |(cause, (count, first)): (&String, &(u64, String))| {
            format!("left out {} {cause}, first in {first}", counted(*count, "row"))
        };
        let warnings = Vec::from_iter(self.left_out.iter().map(left_out));
        let empty =
            Vec::from_iter((0..).zip(&self.levels).filter(|(place, _)| !self.of_rows.contains(place)));
        let cause = match empty.first() {
            // Beside an unknown label, that is most likely a misspelling.
            Some((_, level)) if self.has_strangers || empty.len() + 1 >= self.levels.len() => {
                format!("no row has the level {level}")
            }
            _ if self.of_rows.len() < FEWEST_ROWS => {
                format!("it takes at least {FEWEST_ROWS} rows to learn from")
            }
            _ => return Ok(warnings.into_iter().map(Message::from).collect()),
        };
        Err(ErrorKind::Input.because([&[cause], &warnings[..]].concat().join("; ")))
    }
}
