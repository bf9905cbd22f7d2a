//! The flags that set conditions on puzzles.

use std::ops::RangeInclusive;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::jobs::Conditions;
use crate::solver::{Grade, Ordering, Status, Symmetry, Technique, TechniqueSet};

#[derive(clap::Args)]
#[command(next_help_heading = "Conditions (all must hold; lists are comma-separated)")]
pub(super) struct ConditionArgs {
    /// Solved, with one of these grades
    #[arg(long, value_name = "G", value_delimiter = ',', value_parser = one_of(Grade::ALL.map(|it| (it.name(), it))))]
    grade: Vec<Grade>,

    /// Solved, with one of these as the hardest technique
    #[arg(long, value_name = "T", value_delimiter = ',')]
    hardest: Vec<Technique>,

    /// Each of these techniques fires
    #[arg(long, value_name = "T", value_delimiter = ',')]
    uses: Vec<Technique>,

    /// Solved, and stuck without any one of these techniques
    #[arg(long, value_name = "T", value_delimiter = ',')]
    needs: Vec<Technique>,

    /// None of these techniques fires
    #[arg(long, value_name = "T", value_delimiter = ',')]
    without: Vec<Technique>,

    /// The clues have at least this symmetry
    #[arg(long, value_name = "S", value_parser = one_of(Symmetry::NAMED))]
    pub symmetry: Option<Symmetry>,

    /// The number of clues: A..B (inclusive), A.., ..B or A
    #[arg(long, value_name = "A..B", value_parser = clue_range)]
    clues: Option<RangeInclusive<u8>>,
}

impl ConditionArgs {
    pub(super) fn under(&self, ordering: &Ordering, statuses: Vec<Status>) -> Result<Conditions, String> {
        let places = |techniques: &[Technique]| {
            techniques.iter().try_fold(TechniqueSet::default(), |mut set, technique| {
                let place = ordering.techniques().iter().position(|it| it == technique);
                set.insert(place.ok_or(format!("{technique} is not in the ordering; add it with --order"))?);
                Ok::<_, String>(set)
            })
        };
        Ok(Conditions {
            clues: self.clues.clone().unwrap_or(0..=81),
            symmetry: self.symmetry.unwrap_or(Symmetry::None),
            statuses,
            grades: self.grade.clone(),
            hardest: places(&self.hardest)?,
            uses: places(&self.uses)?,
            needs: places(&self.needs)?,
            without: places(&self.without)?,
        })
    }
}

/// Parses one of some names, which help and completions then list.
pub(crate) fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    named: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    let value = move |name: String| named.iter().find(|it| it.0 == name).map(|it| it.1).ok_or("unknown name");
    PossibleValuesParser::new(named.map(|(name, _)| name)).try_map(value)
}

fn clue_range(text: &str) -> Result<RangeInclusive<u8>, &'static str> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let bound = |text: &str, open| if text.is_empty() { Some(open) } else { text.parse().ok() };
    let range = bound(least, 0).zip(bound(most, 81)).map(|(least, most)| least..=most);
    range
        .filter(|range| !range.is_empty() && *range.end() <= 81)
        .ok_or("write a range within 0..81, such as 22..26")
}
