//! The flags that set conditions on puzzles.

use std::ops::RangeInclusive;

use ninefold::jobs::{Conditions, Test};
use ninefold::{Error, Grade, Ordering, Symmetry};

use super::common::one_of;
use super::failure::usage;
use super::order::techniques;

#[derive(clap::Args)]
#[command(next_help_heading = "Conditions (all must hold; lists are comma-separated)")]
pub(super) struct ConditionArgs {
    /// Solved, with one of these grades
    #[arg(long, value_name = "G", value_delimiter = ',', value_parser = one_of(&Grade::ALL.map(|it| (it.name(), it))))]
    grade: Vec<Grade>,

    /// Solved, with one of these as the hardest technique
    #[arg(long, value_name = "T", value_delimiter = ',')]
    hardest: Vec<String>,

    /// Each of these techniques fires
    #[arg(long, value_name = "T", value_delimiter = ',')]
    uses: Vec<String>,

    /// Solved, and stuck without any one of these techniques
    #[arg(long, value_name = "T", value_delimiter = ',')]
    needs: Vec<String>,

    /// None of these techniques fires
    #[arg(long, value_name = "T", value_delimiter = ',')]
    without: Vec<String>,

    /// The clues have at least this symmetry
    #[arg(long, value_name = "S", value_parser = one_of(Symmetry::NAMED))]
    symmetry: Option<Symmetry>,

    /// The number of clues: A..B (inclusive), A.., ..B or A
    #[arg(long, value_name = "A..B", value_parser = clue_range)]
    clues: Option<RangeInclusive<u8>>,

    /// A test on any field: FIELD=VALUE, with != < <= > or >= for =; FIELD=A..B; FIELD=A,B; or FIELD=FIELD (see `ninefold fields`). May be repeated
    #[arg(id = "where", long, value_name = "TEST")]
    tests: Vec<Test>,
}

impl ConditionArgs {
    pub(super) fn under(self, ordering: &Ordering) -> Result<Conditions, Error> {
        let mut conditions = Conditions::default();
        conditions.grades = self.grade;
        conditions.hardest = techniques("hardest", &self.hardest, ordering)?;
        conditions.uses = techniques("uses", &self.uses, ordering)?;
        conditions.needs = techniques("needs", &self.needs, ordering)?;
        conditions.without = techniques("without", &self.without, ordering)?;
        conditions.symmetry = self.symmetry;
        conditions.clues = self.clues;
        conditions.tests = self.tests;
        Ok(conditions)
    }
}

pub(super) fn clue_range(text: &str) -> Result<RangeInclusive<u8>, Error> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let bound = |text: &str, open| if text.is_empty() { Some(open) } else { text.parse().ok() };
    let range = bound(least, 0).zip(bound(most, 81)).map(|(least, most)| least..=most);
    range
        .filter(|range| !range.is_empty() && *range.end() <= 81)
        .ok_or_else(|| usage("write a range within 0..81, such as 22..26"))
}
