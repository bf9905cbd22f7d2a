//! `ninefold filter`

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::common::{
    Exit, Failure, InputArgs, MachineArgs, OrderArgs, conclude, note_skipped, seed_or_chosen, stop_if,
};
use super::conditions::{ConditionArgs, one_of};
use super::passing::{Header, with_originals};
use super::targets::check_apart;
use crate::input::{Batch, Reader};
use crate::jobs::{self, Flow, InputLog, Sample, lot};
use crate::output::{Progress, Sink, counted, tell};
use crate::solver::{Settings, Status};

const STATUSES: [Status; 4] = [Status::Solved, Status::Stuck, Status::NoSolution, Status::MultipleSolutions];

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    ordering: OrderArgs,

    /// Pass on the first N that meet the conditions, and stop
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,

    /// Pass on a random N of those that meet the conditions, in input order
    #[arg(long, value_name = "N", conflicts_with = "limit", value_parser = clap::value_parser!(u32).range(1..))]
    sample: Option<u32>,

    /// The same seed gives the same sample [default: random, and printed on standard error]
    #[arg(long, value_name = "S", requires = "sample")]
    seed: Option<u64>,

    /// Count solutions only for uniqueness techniques: any other stalled puzzle is stuck
    #[arg(long)]
    assume_unique: bool,

    #[command(flatten)]
    machine: MachineArgs,

    #[command(flatten)]
    conditions: ConditionArgs,

    /// One of these statuses
    #[arg(long, value_name = "S", value_delimiter = ',', value_parser = one_of(STATUSES.map(|it| (it.name(), it))))]
    status: Vec<Status>,
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    let conditions = args.conditions.under(&args.ordering.order, args.status)?;
    let (ordering, assume_unique) = (args.ordering.order, args.assume_unique);
    let settings = Settings { ordering, backend: args.machine.backend, assume_unique, ..Settings::default() };
    let (inputs, pipeline) = (args.input.inputs()?, args.machine.pipeline()?);
    check_apart(&inputs, &[])?;
    let options = with_originals(&args.input);
    let reader = Reader::new(&inputs, options, settings.batch_limit(), pipeline.threads())?;

    let mut sample = args.sample.map(|size| Sample::new(size as usize));
    let seed = args.sample.map(|_| seed_or_chosen(args.seed));
    // Once the sample is full, most puzzles are out of it before they are classified.
    let highest_lot = AtomicU64::new(u64::MAX);
    let is_due =
        |batch: &Batch, slot| seed.is_none_or(|seed| lot(seed, batch, slot) <= highest_lot.load(Relaxed));
    let mut progress = Progress::new(reader.bytes_waiting(), sample.is_none());
    let (mut stdout, mut log, mut header) = (Sink::stdout(), InputLog::default(), Header::default());
    let mut room = args.limit.map_or(usize::MAX, |limit| usize::try_from(limit).unwrap_or(usize::MAX));
    jobs::filter(&pipeline, reader, (&settings, &conditions), is_due, |batch, slots| -> Flow<Failure> {
        let slots = &slots[..slots.len().min(room)];
        room -= slots.len();
        log.note_up_to(batch, slots.last().filter(|_| room == 0).map_or(u64::MAX, |&slot| batch.line(slot)));
        progress.update(batch.bytes_read, log.records);
        let mut text = header.due_before(batch)?;
        for &slot in slots {
            match sample.as_mut().zip(seed) {
                Some((sample, seed)) => {
                    sample.offer(lot(seed, batch, slot), || batch.original(slot).into_owned())
                }
                None => text.extend_from_slice(&batch.original(slot)),
            }
        }
        highest_lot.store(sample.as_ref().map_or(u64::MAX, Sample::highest_lot), Relaxed);
        stdout.write(&text)?;
        Ok(stop_if(room == 0 || stdout.is_closed()))
    })?;
    drop(progress);
    if let Some((sample, size)) = sample.map(Sample::into_stream_order).zip(args.sample) {
        stdout.write(&sample.concat())?;
        if sample.len() < size as usize {
            tell(&format!("note: only {} met the conditions", counted(sample.len() as u64, "puzzle")));
        }
    }
    if stdout.is_closed() {
        return Ok(Exit::Done);
    }
    note_skipped(&log);
    Ok(conclude(&log))
}
