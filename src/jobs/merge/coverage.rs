//! Checks that reports count nothing twice and leave nothing out.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use xxhash_rust::xxh3::xxh3_128;

use super::named::{Named, damaged, mismatch};
use crate::error::{Error, Message};
use crate::input::Shard;
use crate::schema::{InputPart, Report, ShardRead};

/// A message names at most this many gaps among the shards.
const NAMED_GAPS: usize = 20;

/// What would otherwise be refused as a mistake.
pub(super) struct Allowed {
    pub missing_shards: bool,
    /// Whole lists with the same content.
    pub repeats: bool,
}

/// The inputs that the reports cover together. A full set of shards is replaced by its whole input.
pub(super) fn combine(reports: &[Named], allowed: Allowed) -> Result<Vec<InputPart>, Error> {
    let mut wholes = IndexMap::<String, (&str, InputPart)>::new();
    let mut shards = BTreeMap::<u64, (&str, &InputPart, &ShardRead)>::new();
    for (name, report) in reports {
        let is_whole = |part: &InputPart| part.shard.is_none();
        if report.run.parts.iter().all(is_whole) {
            for part in whole_parts(report) {
                let earlier = wholes.insert(part.fingerprint.clone(), (name, part));
                if let Some((other, _)) = earlier.filter(|_| !allowed.repeats) {
                    return Err(mismatch(format!(
                        "{other} and {name} cover the same input, which would count twice"
                    )));
                }
            }
            continue;
        }
        for part in &report.run.parts {
            let shard =
                part.shard.as_ref().ok_or_else(|| damaged(name, "it mixes shards and whole inputs"))?;
            let number = Shard::new(shard.index, shard.count).map_err(|why| damaged(name, why))?;
            if let Some(&(other, their_part, theirs)) = shards.values().next() {
                if their_part.fingerprint != part.fingerprint {
                    return Err(different_inputs(other, name));
                } else if theirs.count != shard.count {
                    return Err(mismatch(format!(
                        "{other} and {name} come from different numbers of shards: {} and {}",
                        theirs.count, shard.count
                    )));
                }
            }
            if let Some((other, ..)) = shards.insert(shard.index, (name, part, shard)) {
                return Err(mismatch(format!(
                    "shard {number} is repeated: it is in both {other} and {name}"
                )));
            }
        }
    }
    if let Some(&(name, part, &ShardRead { index, count, .. })) = shards.values().next() {
        if let Some((whole, _)) = wholes.get(&part.fingerprint) {
            return Err(mismatch(format!(
                "shard {index}/{count} in {name} is repeated: {whole} covers all of that input"
            )));
        }
        for (index, (name, _, shard)) in &shards {
            if let Some((next, ..)) = shards.get(&(index + 1)).filter(|it| it.2.start_hash != shard.end_hash)
            {
                let release =
                    |name| reports.iter().find(|it| it.0 == name).map(|(_, report)| &report.run.version);
                return Err(match release(*name).zip(release(*next)).filter(|(one, other)| one != other) {
                    Some((one, other)) => mismatch(format!(
                        "{name} and {next} do not fit together: the releases {one} and {other} divide this input \
                         differently, or it has changed; make all shards with one release"
                    )),
                    None => different_inputs(name, next),
                });
            }
        }
        if (shards.len() as u64) < count {
            let missing = missing(shards.keys().copied(), count);
            return match wholes.values().next() {
                Some((whole, _)) => {
                    Err(mismatch(format!("{missing} beside {name}, and {whole} is of a different input")))
                }
                None if allowed.missing_shards => {
                    Ok(shards.into_values().map(|(_, part, _)| part.clone()).collect())
                }
                None => Err(mismatch(
                    Message::from(format!("{missing} beside {name}; "))
                        .option("partial")
                        .and(" adds up those that are there"),
                )),
            };
        }
        wholes.insert(part.fingerprint.clone(), (name, InputPart { shard: None, ..part.clone() }));
    }
    if !allowed.repeats {
        require_distinct_files(wholes.values())?;
    }
    Ok(wholes.into_values().map(|(_, part)| part).collect())
}

/// Refuses a file that is in two reports. A file that is twice in the same report was meant to be.
fn require_distinct_files<'a>(wholes: impl Iterator<Item = &'a (&'a str, InputPart)>) -> Result<(), Error> {
    let mut owners = BTreeMap::new();
    for (name, part) in wholes {
        for file in part.files.iter().chain([&part.fingerprint]) {
            if let Some(other) = owners.insert(file, name).filter(|other| *other != name) {
                return Err(mismatch(format!(
                    "{other} and {name} cover the same file, which would count twice"
                )));
            }
        }
    }
    Ok(())
}

fn different_inputs(one: &str, other: &str) -> Error {
    let cause = format!(
        "{one} and {other} are shards of different inputs: the content, the order of the files, \
         their compression, the use of a pipe or "
    );
    mismatch(Message::from(cause).option("column").and(" differs"))
}

/// The inputs of a report without shards. If it names none, its own hash serves as a fingerprint. A report without
/// records cannot count anything twice, so it has none.
fn whole_parts(report: &Report) -> Vec<InputPart> {
    match &report.run.parts[..] {
        _ if report.records == 0 => Vec::new(),
        [] => {
            let fingerprint = format!("{:032x}", xxh3_128(&serde_json::to_vec(report).unwrap_or_default()));
            vec![InputPart { fingerprint, shard: None, files: Vec::new() }]
        }
        parts => parts.to_vec(),
    }
}

/// Names the shards up to `count` that are not among the ascending `present`.
fn missing(present: impl ExactSizeIterator<Item = u64>, count: u64) -> String {
    let absent = count - present.len() as u64;
    let mut due = 1;
    let mut gaps = Vec::new();
    for index in present.chain([count + 1]) {
        match index - due {
            0 => {}
            1..=3 => gaps.extend((due..index).map(|index| format!("{index}/{count}"))),
            _ => gaps.push(format!("{due}/{count} to {}/{count}", index - 1)),
        }
        due = index + 1;
    }
    if gaps.len() > NAMED_GAPS {
        gaps.truncate(NAMED_GAPS);
        gaps.push(format!("and more, {absent} in all,"));
    }
    let gaps = gaps.join(", ");
    if absent == 1 { format!("shard {gaps} is missing") } else { format!("shards {gaps} are missing") }
}
