//! The jobs that make and prepare data sets for models.

use ninefold::jobs::{Augment, Split, Traces};
use ninefold::{Placement, Trace};
use pyo3::prelude::*;

use crate::frames::{self, frame, numbers};
use crate::job::Job;
use crate::options::{Classifier, Workers, parsed};
use crate::results::NOTHING;
use crate::rows::Incoming;
use crate::task::{Event, ROWS};

/// Its frames are records.
#[pyfunction]
pub fn augment(
    classifier: &Classifier,
    rows: Incoming,
    wanted: (u32, u64, Option<(u8, u8)>),
    workers: Workers,
) -> PyResult<Job> {
    let (copies, seed, add_clues) = wanted;
    let mut job = Augment::new(copies, seed);
    job.classifier = classifier.0.clone();
    job.add_clues = add_clues.map(|(least, most)| least..=most);
    Job::start(move |caller| {
        job.run(&caller.pipeline(workers)?, rows.list(caller, ROWS), &mut frames::records(caller, false))?;
        Ok(NOTHING.into())
    })
}

/// Its frames have the place of each row's `part`.
#[pyfunction]
pub fn split(
    classifier: &Classifier,
    rows: Incoming,
    wanted: (Vec<f64>, u64, Option<String>, String),
    workers: Workers,
) -> PyResult<Job> {
    let (shares, seed, stratify, by) = wanted;
    let mut job = Split::new(shares, seed);
    job.classifier = classifier.0.clone();
    job.by = parsed("by", &by)?;
    job.stratify = stratify.map(|field| parsed("stratify", &field)).transpose()?;
    Job::start(move |caller| {
        job.run(&caller.pipeline(workers)?, rows.list(caller, ROWS), |dealt| {
            caller.tell(frame([("part", numbers(dealt.parts().map(|part| part.map(|it| it as u64))))]))
        })?;
        Ok(NOTHING.into())
    })
}

/// Its frames are plain bytes. A row has 81 cells, digits and techniques, each -1 past the last, or else 729 candidates.
#[pyfunction]
pub fn trace(
    classifier: Option<&Classifier>,
    rows: Incoming,
    wants_candidates: bool,
    workers: Workers,
) -> PyResult<Job> {
    let job = Traces::new(classifier.map(|it| it.0.clone()));
    let append = move |bytes: &mut Vec<u8>, trace: Option<&Trace>| {
        if wants_candidates {
            let candidates = trace.map_or([[false; 9]; 81], Trace::candidates);
            return bytes.extend(candidates.as_flattened().iter().map(|&is_so| u8::from(is_so)));
        }
        let mut row = [[u8::MAX; 81]; 3];
        for (turn, &Placement { cell, digit, technique, .. }) in
            trace.map_or(&[][..], Trace::placements).iter().enumerate()
        {
            [row[0][turn], row[1][turn], row[2][turn]] = [cell.index() as u8, digit.value(), technique];
        }
        bytes.extend_from_slice(row.as_flattened());
    };
    Job::start(move |caller| {
        job.run(&caller.pipeline(workers)?, rows.list(caller, ROWS), |traces, _| {
            let mut bytes = Vec::new();
            traces.iter().for_each(|trace| append(&mut bytes, trace.as_ref()));
            caller.tell(Event::Frame(bytes))
        })?;
        Ok(NOTHING.into())
    })
}
