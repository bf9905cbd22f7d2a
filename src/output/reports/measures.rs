//! What groups are compared by: shares of their puzzles, and means of their numbers.

use indexmap::IndexMap;

use crate::schema::{Bin, Counts, Estimate, Moments, Report};
use crate::solver::Status;

#[derive(Clone, Default)]
pub(super) struct Measures {
    pub puzzles: u64,
    /// Puzzles by field and value. Those of `used` and `essential` overlap.
    pub shares: IndexMap<String, Counts>,
    pub means: IndexMap<String, Mean>,
}

/// Over the puzzles in which a field is not null.
#[derive(Clone, Copy, Default)]
pub(super) struct Mean {
    pub moments: Moments,
    is_in_tenths: bool,
}

impl Measures {
    /// All but those of the field that the groups go `by`.
    pub(super) fn of(group: &Report, by: &str) -> Self {
        let mut measures = Self { puzzles: group.puzzles(), ..Self::default() };
        let status = Status::ALL.map(|it| (it.name().to_owned(), group.with_status(it.name())));
        let levels = group.scale.iter().flat_map(|it| &it.level).map(|level| (level.name.clone(), 0));
        let shares = [
            ("status", status.into()),
            ("grade", group.grade.clone()),
            ("level", levels.chain(group.counts("level").unwrap_or_default()).collect()),
            ("hardest", group.hardest.clone()),
            ("used", group.used.clone()),
            ("essential", group.essential.clone().unwrap_or_default()),
        ];
        measures.shares.extend(shares.map(|(field, counts)| (field.to_owned(), counts)));
        let clues = &mut measures.means.entry("clues".into()).or_default().moments;
        group.histograms.clues.0.iter().for_each(|(&value, &count)| clues.add(value as i64, count));
        for (field, counts) in group.histograms.fields.iter().filter(|(field, _)| *field != "level") {
            for (bin, &count) in &counts.0 {
                match *bin {
                    Bin::Integer(value) | Bin::Tenths(value) => {
                        let mean = measures.means.entry(field.clone()).or_default();
                        mean.moments.add(value as i64, count);
                        mean.is_in_tenths = matches!(bin, Bin::Tenths(_));
                    }
                    Bin::Boolean(true) => {
                        _ = measures.shares.insert(field.clone(), [("true".into(), count)].into())
                    }
                    Bin::Boolean(false) | Bin::Other(_) => {}
                }
            }
        }
        // Some fields settle others.
        let is_settled = |field: &str| match by {
            "grade" => field == "status",
            "hardest" => matches!(field, "status" | "grade"),
            _ => false,
        };
        measures.shares.retain(|field, _| field != by && !is_settled(field));
        measures.means.shift_remove(by);
        measures
    }

    pub(super) fn plus(mut self, other: &Self) -> Self {
        self.puzzles += other.puzzles;
        for (field, counts) in &other.shares {
            let ours = self.shares.entry(field.clone()).or_default();
            counts.iter().for_each(|(value, count)| *ours.entry(value.clone()).or_default() += count);
        }
        for (field, theirs) in &other.means {
            let ours = self.means.entry(field.clone()).or_default();
            *ours = Mean { moments: ours.moments.plus(&theirs.moments), ..*theirs };
        }
        self
    }

    pub(super) fn count(&self, field: &str, value: &str) -> u64 {
        self.shares.get(field).and_then(|counts| counts.get(value)).copied().unwrap_or(0)
    }

    /// The values of a field that some puzzle has.
    pub(super) fn values(&self, field: &str) -> Vec<&str> {
        let counts = self.shares.get(field).into_iter().flatten();
        counts.filter(|&(_, &count)| count > 0).map(|(value, _)| value.as_str()).collect()
    }

    pub(super) fn mean(&self, field: &str) -> Mean {
        self.means.get(field).copied().unwrap_or_default()
    }
}

impl Mean {
    pub(super) fn value(&self) -> Option<f64> {
        Some(self.moments.mean()? * self.unit())
    }

    /// An estimate that was worked out from its moments, in the units of the field.
    pub(super) fn scaled(&self, estimate: Option<Estimate>) -> Option<Estimate> {
        let Estimate { value, low, high } = estimate?;
        Some(Estimate { value: value * self.unit(), low: low * self.unit(), high: high * self.unit() })
    }

    fn unit(&self) -> f64 {
        if self.is_in_tenths { 0.1 } else { 1.0 }
    }
}
