//! The records of a batch, as every format reads them.

use std::ops::Range;

use crate::input::{Batch, Entry, Malformed};
use crate::schema::fields::{BySlot, Facts, Origin};
use crate::schema::{Field, FieldType, TIMED_OUT, Value};
use crate::solver::analysis::techniques::{Runs, TechniqueRecord};
use crate::solver::{Puzzle, Status, TechniqueSet};

/// About how many bytes of output one batch should come to. Several batches are in memory at once.
const BATCH_BYTES: usize = 11 << 20;

/// The most records that a batch should have, if each is written with these fields and a file's name of this length.
pub(crate) fn written_batch_limit(fields: &[Field], name_bytes: usize) -> usize {
    let further = fields.iter().filter(|field| !field.is_standard()).map(|field| match field.kind() {
        // Bytes for each value. A grid counts twice, since it is in memory both as a value and as text.
        FieldType::Sweeps | FieldType::Grid => 160,
        FieldType::Techniques => 60,
        _ => 16,
    });
    (BATCH_BYTES / (320 + name_bytes + further.sum::<usize>())).max(1)
}

/// Consecutive records of one file, for a [`Sink`](super::Sink).
#[derive(Clone)]
pub struct Records<'a> {
    batch: &'a Batch,
    facts: Facts<'a>,
    /// The names of the batch's kept columns.
    kept: &'a [String],
    rows: Vec<RecordPlace>,
    /// The field `error`, by place in the batch.
    faults: Vec<(usize, String)>,
    /// The puzzles that timed out, by place in the batch.
    timed_out: Vec<(usize, &'a Puzzle)>,
    /// The fields that the job has worked out itself, by slot.
    supplied: Vec<(Field, Vec<Value<'a>>)>,
}

/// Where a record is in its batch and in its file.
#[derive(Clone, Copy)]
pub(crate) struct RecordPlace {
    pub place: usize,
    pub line: u64,
    /// Its slot among the puzzles, unless it is malformed.
    pub slot: Option<usize>,
}

impl<'a> Records<'a> {
    pub(crate) fn new(batch: &'a Batch, facts: Facts<'a>, kept: &'a [String]) -> Self {
        let mut rows = Vec::with_capacity(batch.records());
        let mut faults = Vec::new();
        for (place, entry) in batch.entries().enumerate() {
            let (line, slot, fault) = match entry {
                Entry::Puzzle { line, slot } => {
                    let may_clash =
                        facts.runs.is_some_and(|it| it.outcomes.get(slot).status == Status::NoSolution);
                    (line, Some(slot), may_clash.then(|| batch.puzzles()[slot].clash()).flatten())
                }
                Entry::Malformed(malformed) => (malformed.line, None, Some(malformed.cause.to_string())),
            };
            rows.push(RecordPlace { place, line, slot });
            faults.extend(fault.map(|fault| (place, fault)));
        }
        let without_slot = rows.iter().filter(|row| row.slot.is_none()).take(batch.malformed().len());
        let given_up = |(bad, row): (&'a Malformed, &RecordPlace)| Some((row.place, bad.timed_out()?));
        let timed_out = batch.malformed().iter().zip(without_slot).filter_map(given_up).collect();
        Self { batch, facts, kept, rows, faults, timed_out, supplied: Vec::new() }
    }

    /// The records of a batch that has not been analysed, with only the fields that come from the list.
    pub(crate) fn as_read(batch: &'a Batch, kept: &'a [String]) -> Self {
        Self::new(batch, Facts { puzzles: batch.puzzles(), runs: None, analyses: None }, kept)
    }

    /// Replaces the records by others that stem from them, such as copies. Each new row has the `place` of its
    /// original, and its own `slot` among the `facts`.
    pub(crate) fn derived(self, rows: Vec<RecordPlace>, facts: Facts<'a>) -> Self {
        Self { rows, facts, ..self }
    }

    pub(crate) fn supply(&mut self, field: Field, by_slot: impl Iterator<Item = Value<'a>>) {
        self.supplied.push((field, by_slot.collect()));
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// A field of all records. One that the job was not asked for is null.
    pub fn column(&self, field: &Field) -> Column<'_> {
        if let Some((_, values)) = self.supplied.iter().find(|(supplied, _)| supplied == field) {
            return Column { records: self, lookup: Lookup::Analysis(Box::new(|slot| values[slot])) };
        }
        let null = Lookup::Shared(Value::Null);
        let malformed = field.definition().when_malformed.map_or(Value::Null, Value::Name);
        let lookup = match field.origin() {
            Origin::File => Lookup::Shared(Value::Text(&self.batch.file)),
            Origin::Line => Lookup::Line,
            Origin::Index => Lookup::Index,
            Origin::Error => Lookup::Error,
            Origin::Job => null,
            Origin::Kept => {
                self.kept.iter().position(|it| Some(&**it) == field.kept_column()).map_or(null, Lookup::Kept)
            }
            Origin::Run(read) => self.facts.runs.map_or(null, |runs| Lookup::Run(runs, read, malformed)),
            Origin::Puzzle(read) => Lookup::Puzzle(read),
            Origin::Analysis(_) => field.values(self.facts).map_or(null, Lookup::Analysis),
        };
        Column { records: self, lookup }
    }

    #[inline(always)]
    pub(crate) fn summary(&self, row: RecordPlace) -> Summary {
        match (row.slot, self.facts.runs) {
            (Some(slot), Some(runs)) => {
                Summary::Run(runs.outcomes.get(slot).status, runs.outcomes.get(slot).used)
            }
            _ if self.timed_out(row.place).is_some() => Summary::TimedOut,
            _ => Summary::None,
        }
    }

    #[cold]
    fn timed_out(&self, place: usize) -> Option<&'a Puzzle> {
        self.timed_out.iter().find(|it| it.0 == place).map(|it| it.1)
    }

    pub(crate) fn places(&self) -> &[RecordPlace] {
        &self.rows
    }
}

/// All that a record's `status`, `grade`, `hardest` and `used` depend on. Writers cache their text under this key.
#[derive(PartialEq, Eq, Hash)]
pub(crate) enum Summary {
    Run(Status, TechniqueSet),
    TimedOut,
    None,
}

/// One field of some [`Records`].
pub struct Column<'a> {
    records: &'a Records<'a>,
    lookup: Lookup<'a>,
}

enum Lookup<'a> {
    Shared(Value<'a>),
    Line,
    Index,
    Error,
    Kept(usize),
    /// A field of the ordering's run, with the value that a malformed line gets. Most fields are of this kind, so it
    /// has a variant of its own that saves an indirect call.
    Run(Runs<'a>, for<'b> fn(&TechniqueRecord<'b>) -> Value<'b>, Value<'a>),
    Puzzle(fn(&Puzzle) -> Value<'_>),
    Analysis(BySlot<'a>),
}

impl<'a> Column<'a> {
    /// One for each record, in order.
    pub fn values(&self) -> impl ExactSizeIterator<Item = Value<'a>> + Clone {
        self.values_in(0..self.records.len())
    }

    #[inline(always)]
    pub(crate) fn values_in(&self, rows: Range<usize>) -> impl ExactSizeIterator<Item = Value<'a>> + Clone {
        self.records.rows[rows].iter().map(|&row| self.get(row))
    }

    /// The values of the records that are puzzles, by their place among these `slots`.
    pub(crate) fn of_slots(self, slots: &[usize]) -> BySlot<'a> {
        let puzzles = Vec::from_iter(self.records.rows.iter().filter(|row| row.slot.is_some()));
        let rows = Vec::from_iter(slots.iter().map(|&slot| *puzzles[slot]));
        Box::new(move |place| self.get(rows[place]))
    }

    /// The value, if it is the same for all records by its nature, as `file` is.
    pub(crate) fn shared(&self) -> Option<Value<'a>> {
        if let Lookup::Shared(value) = self.lookup { Some(value) } else { None }
    }

    #[inline(always)]
    pub(crate) fn get(&self, RecordPlace { place, line, slot }: RecordPlace) -> Value<'a> {
        let Records { batch, facts, faults, .. } = self.records;
        match &self.lookup {
            Lookup::Run(runs, read, malformed) => match slot {
                Some(slot) => read(&runs.get(slot)),
                None if *malformed != Value::Null && self.records.timed_out(place).is_some() => {
                    Value::Name(TIMED_OUT)
                }
                None => *malformed,
            },
            Lookup::Puzzle(read) => {
                let puzzle = slot.map(|slot| &facts.puzzles[slot]);
                puzzle.or_else(|| self.records.timed_out(place)).map_or(Value::Null, read)
            }
            Lookup::Analysis(by_slot) => slot.map_or(Value::Null, by_slot),
            Lookup::Shared(value) => *value,
            Lookup::Line => Value::Integer(line),
            Lookup::Index => Value::Integer(batch.first_index + place as u64),
            Lookup::Error => {
                let found = faults.binary_search_by_key(&place, |&(place, _)| place);
                found.map_or(Value::Null, |found| Value::Text(&faults[found].1))
            }
            Lookup::Kept(column) => batch.kept(place).nth(*column).flatten().map_or(Value::Null, Value::Text),
        }
    }
}
