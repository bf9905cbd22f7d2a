//! The share of a job's time that only one thread can spend, by the pipeline's own clocks.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use tempfile::NamedTempFile;

use super::inside::settings;
use super::session::Session;
use crate::bench::stored::{Serial, Timing};
use crate::bench::work::Task;
use crate::classifier::Classifier;
use crate::error::Error;
use crate::input::List;
use crate::jobs::{Answer, Classify, Pipeline, Question};

/// With one thread, workers do not parse for themselves, so the share would be that of another design.
const THREADS: usize = 2;
/// The lowest share of these runs is taken, since one interruption at the reader would dwarf its real work.
const RUNS: u32 = 3;
/// The file is long, as in a run that is worth many cores, so that opening it counts for little.
const MOST_PUZZLES: usize = 1 << 21;
const DISTINCT_PUZZLES: usize = 1 << 15;

/// Measures on as many puzzles as fit in `allowance`, going by the case's `timing`.
pub(super) fn measure(
    session: &Session,
    task: &Task,
    timing: &Timing,
    allowance: Duration,
) -> io::Result<Serial> {
    let seconds = timing.seconds_per_puzzle().into_iter().fold(0.0, f64::max) * session.plan.threads as f64;
    let wanted = ((allowance / RUNS).as_secs_f64() * THREADS as f64 / seconds) as usize;
    let wanted = wanted.clamp(1, MOST_PUZZLES);
    let distinct = wanted.min(DISTINCT_PUZZLES);
    let mut text = Vec::new();
    for puzzle in task.list.isomorphs(session.plan.seed, 0..distinct) {
        puzzle.write_to(&mut text);
        text.push(b'\n');
    }
    let mut file = NamedTempFile::new_in(session.workspace.folder())?;
    let copies = wanted / distinct;
    (0..copies).try_for_each(|_| file.write_all(&text))?;
    let mut share = 1.0_f64;
    for _ in 0..RUNS {
        share = share.min(share_of_a_run(session, task, file.path()).map_err(io::Error::other)?);
    }
    let estimated_speedup_on_64_cores = 1.0 / (share + (1.0 - share) / 64.0);
    Ok(Serial { puzzles: (copies * distinct) as u64, share, estimated_speedup_on_64_cores })
}

fn share_of_a_run(session: &Session, task: &Task, path: &Path) -> Result<f64, Error> {
    let pipeline = Pipeline::new(Some(THREADS))?;
    let list = List::from_files([path]);
    if let Some(settings) = settings(session.plan, task) {
        let mut classifier = Classifier::default();
        classifier.settings = settings;
        Classify::new(classifier).run(&pipeline, list, &mut ())?;
    } else {
        let job = Answer { question: Question::Solution, backend: session.plan.backend };
        job.run(&pipeline, list, |_, _| Ok(ControlFlow::Continue(())))?;
    }
    let spent = pipeline.spent();
    Ok(spent.serial.div_duration_f64(spent.serial + spent.parallel))
}
