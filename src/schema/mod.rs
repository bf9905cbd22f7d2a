//! The stored formats. `docs/results.md` explains them, and `docs/report.schema.json` specifies the report.

mod comparison;
mod explanation;
mod histogram;
mod report;
mod stored;

pub(crate) use comparison::{
    Ablated, AblatedRun, ComparedOrdering, Comparison, ComparisonRun, Estimate, Example, Found, OrderingRun,
    Pair, PairRun, Search,
};
pub(crate) use explanation::{Explanation, Origin, Sweep};
pub(crate) use histogram::{Histogram, Percentiles};
pub(crate) use report::{
    Counts, ExamplePuzzle, FileRead, Histograms, MALFORMED, MalformedLine, Options, Part, Rating, Report,
    Run, SCHEMA_VERSION, Scale, SetCount, ShardRead, SkippedLine,
};
pub(crate) use stored::MAX_RECORDS;
