//! The records of a batch as columns, in the order of the schema in `python/ninefold/_columns.py`.

use super::frame::Frame;
use crate::cli::classify::Plan;
use crate::input::{Batch, Entry};
use crate::jobs::Deriver;
use crate::schema::MALFORMED;
use crate::solver::{Ordering, Outcomes, Puzzle, Status, TechniqueSet};

pub(super) struct ColumnWriter<'a> {
    plan: &'a Plan,
    /// Whether records tell their file, line and index.
    has_origin: bool,
    deriver: Deriver,
    derived: Vec<Option<Puzzle>>,
}

impl<'a> ColumnWriter<'a> {
    pub(super) fn new(plan: &'a Plan, has_origin: bool) -> Self {
        Self { plan, has_origin, deriver: Deriver::new(plan.settings.backend), derived: Vec::new() }
    }

    pub(super) fn write(&mut self, batch: &Batch, outcomes: &Outcomes, out: &mut Vec<u8>) {
        let (settings, frame) = (&self.plan.settings, &mut Frame::new(out, batch.records()));
        let (ordering, techniques) = (&settings.ordering, settings.ordering.techniques());
        let all = slots(batch);
        let only = |wanted: fn(Status) -> bool| {
            Vec::from_iter(all.iter().map(|slot| slot.filter(|&slot| wanted(outcomes.get(slot).status))))
        };
        let (run, solved) = (only(Status::has_run), only(|status| status == Status::Solved));
        let used = |slot| outcomes.get(slot).used;

        if self.has_origin {
            write_origin(frame, batch);
        }
        frame.grids(each(&all, |slot| &batch.puzzles()[slot]));
        frame.numbers(each(&all, |slot| i32::from(outcomes.get(slot).clues).to_ne_bytes()));
        frame.texts(each(&all, |slot| outcomes.get(slot).status.name()).map(|name| name.or(Some(MALFORMED))));
        let grades = Vec::from_iter(each(&solved, |slot| ordering.grade(used(slot)).name()));
        frame.texts(grades.iter().copied());
        let names = Vec::from_iter(techniques.iter().map(|technique| technique.name()));
        frame.texts(each(&solved, |slot| used(slot).last().map(|place| names[place])).map(Option::flatten));
        write_sets(frame, ordering, each(&run, used));
        frame.numbers(each(&run, |slot| i32::from(outcomes.get(slot).open).to_ne_bytes()));
        frame.numbers(each(&run, |slot| i32::from(outcomes.get(slot).candidates).to_ne_bytes()));
        if settings.counts {
            frame.validity(run.iter().map(Option::is_some));
            for place in 0..techniques.len() {
                // Nulls here, beside those of the struct, would make pandas turn all counts into floats.
                let counts = each(&run, |slot| i32::from(outcomes.sweeps(slot)[place]));
                frame.numbers(counts.map(|count| Some(count.unwrap_or(0).to_ne_bytes())));
            }
        }
        if settings.essential {
            write_sets(frame, ordering, each(&solved, |slot| outcomes.essential(slot)));
        }
        for &(_, what) in &self.plan.grids {
            self.deriver.derive(what, batch.puzzles(), &mut self.derived);
            frame.grids(each(&all, |slot| self.derived[slot].as_ref()).map(Option::flatten));
        }
        for column in 0..self.plan.kept.len() {
            let values = Vec::from_iter((0..all.len()).map(|place| batch.kept(place).nth(column).flatten()));
            frame.texts(values.iter().copied());
        }
        write_errors(frame, batch, |slot| {
            (outcomes.get(slot).status == Status::NoSolution).then(|| batch.puzzles()[slot].clash())?
        });
    }
}

/// Each record's slot, if it is a puzzle.
pub(super) fn slots(batch: &Batch) -> Vec<Option<usize>> {
    let slot = |entry| if let Entry::Puzzle { slot, .. } = entry { Some(slot) } else { None };
    batch.entries().map(slot).collect()
}

pub(super) fn each<T>(
    slots: &[Option<usize>],
    value: impl Fn(usize) -> T + Copy,
) -> impl Iterator<Item = Option<T>> + Clone {
    slots.iter().map(move |slot| slot.map(value))
}

/// Why each malformed record is so, and `of_puzzle` for the others.
pub(super) fn write_errors(frame: &mut Frame, batch: &Batch, of_puzzle: impl Fn(usize) -> Option<String>) {
    let errors = Vec::from_iter(batch.entries().map(|entry| match entry {
        Entry::Puzzle { slot, .. } => of_puzzle(slot),
        Entry::Malformed(malformed) => Some(malformed.cause.to_string()),
    }));
    frame.texts(errors.iter().map(Option::as_deref));
}

fn write_origin(frame: &mut Frame, batch: &Batch) {
    let lines = Vec::from_iter(batch.entries().map(|entry| match entry {
        Entry::Puzzle { line, .. } => line,
        Entry::Malformed(malformed) => malformed.line,
    }));
    frame.texts(lines.iter().map(|_| Some(&*batch.file)));
    frame.numbers(lines.iter().map(|line| Some(line.to_ne_bytes())));
    frame.numbers((batch.first_index..).take(lines.len()).map(|index| Some(index.to_ne_bytes())));
}

fn write_sets(
    frame: &mut Frame,
    ordering: &Ordering,
    sets: impl Iterator<Item = Option<TechniqueSet>> + Clone,
) {
    let names = Vec::from_iter(ordering.techniques().iter().map(|technique| technique.name()));
    let mut items = Vec::new();
    frame.validity(sets.clone().map(|set| set.is_some()));
    frame.offsets(sets.map(|set| {
        let before = items.len();
        items.extend(set.unwrap_or_default().iter().map(|place| names[place]));
        items.len() - before
    }));
    frame.texts(items.iter().copied().map(Some));
}
