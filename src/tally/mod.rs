//! What a report is made of, gathered batch by batch in memory that does not grow with the list.

mod bins;
mod counts;
mod examples;
mod groups;
mod ratings;

pub(crate) use counts::Tally;
pub(crate) use examples::{Classes, Examples, Firsts};
pub(crate) use groups::for_each_in_its_group;
pub(crate) use ratings::{ColumnTally, IdProbe, MOST_LABELS, UNIT, add_to_columns, millionths, three_digits};
