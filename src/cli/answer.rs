//! `ninefold solve` and `ninefold canon`, which answer each record with one line.

use super::common::{Exit, Failure, InputArgs, MachineArgs, conclude, note_skipped, stop_if};
use super::targets::check_apart;
use crate::input::Reader;
use crate::jobs::{self, Flow, InputLog, Question};
use crate::output::{Progress, Sink};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    machine: MachineArgs,
}

pub(super) fn run(question: Question, args: &Args) -> Result<Exit, Failure> {
    let pipeline = args.machine.pipeline()?;
    let inputs = args.input.inputs()?;
    check_apart(&inputs, &[])?;
    let reader = Reader::new(&inputs, args.input.options(), question.batch_limit(), pipeline.threads())?;
    let (mut stdout, mut log) = (Sink::stdout(), InputLog::default());
    let mut progress = Progress::new(reader.bytes_waiting(), true);
    jobs::answer(question, &pipeline, reader, args.machine.backend, |batch, text| -> Flow<Failure> {
        log.note(batch);
        progress.update(batch.bytes_read, log.records);
        stdout.write(text)?;
        Ok(stop_if(stdout.is_closed()))
    })?;
    drop(progress);
    if stdout.is_closed() {
        return Ok(Exit::Done);
    }
    note_skipped(&log);
    Ok(conclude(&log))
}
