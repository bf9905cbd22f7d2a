//! Reads a stored report, and checks what adding it up or drawing it relies on.

use serde_json::Value;

use super::{Counts, Histogram, Report, SCHEMA_VERSION};

/// The most records in a report. Sums over their sweeps still fit 64 bits.
pub(crate) const MAX_RECORDS: u64 = 1 << 47;

impl Report {
    /// `name` is for messages. The counts are checked when reports are merged.
    pub(crate) fn from_json(name: &str, bytes: &[u8]) -> Result<Self, String> {
        // A shell on Windows redirects into UTF-16.
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let foreign = |why: &str| format!("{name} is not a JSON report of `ninefold classify`: {why}");
        let value: Value =
            serde_json::from_str(&text).map_err(|error| match text.trim_start().chars().next() {
                None => foreign("it is empty"),
                Some('{') if error.is_eof() => {
                    format!("{name} is damaged: it is cut off at line {}", error.line())
                }
                Some('{') if text.contains("\"schema_version\"") => format!("{name} is damaged: {error}"),
                Some('{') => foreign(&error.to_string()),
                Some('<') => foreign("it is a web page; write the report with --report FILE.json"),
                Some(_) => foreign("it does not start with `{`"),
            })?;
        if value.get("orderings").is_some() {
            return Err(foreign("it comes from `ninefold compare`"));
        }
        match value["schema_version"].as_u64() {
            None => Err(foreign("it has no whole number as its schema_version")),
            Some(version) if version > SCHEMA_VERSION.into() => Err(format!(
                "{name} has format {version}, and this ninefold reads format {SCHEMA_VERSION}: use a newer one"
            )),
            _ if value.get("ordering").is_none() && value.get("status").is_none() => {
                Err(foreign("it has no ordering and no counts, so it may come from another command"))
            }
            _ => serde_json::from_str(&text).map_err(|error| format!("{name} is damaged: {error}")),
        }
    }

    /// Checks that all counts are in range and that the sums agree.
    pub(crate) fn check_sums(&self) -> Result<(), String> {
        let require =
            |holds: bool, what: &str| holds.then_some(()).ok_or(format!("`{what}` does not add up"));
        if self.records > MAX_RECORDS || self.run.skipped > MAX_RECORDS {
            return Err(format!("it counts more than {MAX_RECORDS} lines"));
        }
        require(sum(self.status.values()) == self.records.into(), "status")?;
        let status = |name: &str| u128::from(self.status.get(name).copied().unwrap_or(0));
        let (solved, stuck, histograms) = (status("solved"), status("stuck"), &self.histograms);
        require(sum(self.sets.iter().map(|set| &set.solved)) == solved, "sets")?;
        require(sum(self.sets.iter().map(|set| &set.stuck)) == stuck, "sets")?;

        let holds = |Histogram(counts): &Histogram, total: u128, largest: u64| {
            sum(counts.values()) == total && counts.keys().all(|&value| value <= largest)
        };
        require(holds(&histograms.clues, self.puzzles().into(), 81), "histograms.clues")?;
        require(holds(&histograms.open_when_stuck, stuck, 81), "histograms.open_when_stuck")?;
        require(holds(&histograms.candidates_when_stuck, stuck, 729), "histograms.candidates_when_stuck")?;
        require(sum(self.hardest.values()) <= solved, "hardest")?;
        for (name, clues) in &histograms.clues_by_hardest {
            let total = self.hardest.get(name).copied().unwrap_or(0);
            require(holds(clues, total.into(), 81), "histograms.clues_by_hardest")?;
        }
        let mut firings = 0;
        if let Some(sweeps) = &histograms.sweeps_per_puzzle {
            require(holds(sweeps, solved + stuck, u16::MAX.into()), "histograms.sweeps_per_puzzle")?;
            firings = sweeps.0.iter().map(|(&value, &count)| u128::from(value * count)).sum();
        }
        require(sum(self.sweeps.iter().flat_map(Counts::values)) == firings, "sweeps")?;
        require(self.essential.iter().flat_map(Counts::values).all(|&it| solved >= it.into()), "essential")?;

        require(sum(self.run.files.iter().map(|file| &file.records)) <= self.records.into(), "run.files")?;
        for rating in &self.run.ratings {
            let counts = rating.by_hardest.values().flat_map(Counts::values).chain([&rating.unrated]);
            require(sum(counts) <= solved + stuck, "run.ratings")?;
        }
        require((0.0..1e15).contains(&self.run.seconds), "run.seconds")
    }
}

fn sum<'a>(counts: impl Iterator<Item = &'a u64>) -> u128 {
    counts.map(|&count| u128::from(count)).sum()
}
