//! The reports of `classify` and `compare`.

mod classification;
mod comparison;
mod distribution;
mod figures;
mod groups;
mod histogram;
mod moments;
mod scale;
mod score;
mod sets;
mod stored;

pub use classification::Report;
pub(crate) use classification::{
    ExamplePuzzle, FileRead, Group, Histograms, InputPart, MalformedLine, Options, Rating, RatingScale,
    RunInfo, SCHEMA_VERSION, ShardRead, SkippedLine,
};
pub use comparison::Comparison;
pub(crate) use comparison::{
    Ablated, AblatedRun, AgainstRating, ComparedOrdering, ComparisonRun, Example, Found, Misfit,
    MovesAblated, MovesCompared, MovesOfOrdering, MovesOfPair, OrderingRun, OrderingSearch, Pair, PairRun,
    PerPuzzle, Tracking,
};
pub(crate) use distribution::{Bin, Distribution};
pub(crate) use figures::{Counts, Estimate};
pub(crate) use groups::{Grouped, Groups, MOST_GROUPS, NULL_GROUP, place_of_group};
pub(crate) use histogram::{Histogram, Percentiles};
pub(crate) use moments::Moments;
pub(crate) use scale::StoredScale;
pub(crate) use score::{Accuracy, ScoreTotals};
pub(crate) use sets::{SetCount, Sets};
pub(crate) use stored::{Damage, MAX_RECORDS};
