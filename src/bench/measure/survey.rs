//! Measures ninefold on each task, beside its peers and on other numbers of threads.
//!
//! 1. Check the answers of each task.
//! 2. If the result is to be saved or compared with a saved one, time passes over the whole lists.
//! 3. Time samples of isomorphs in rounds. Each round runs every program once, in random order on each list.
//! 4. Measure what plays no part in a verdict: memory, time by grade and technique, latency and the serial share.

use std::io;
use std::rc::Rc;
use std::time::{Duration, Instant};

use fastrand::Rng;

use super::answers::Answers;
use super::pace;
use super::runner::{Check, LARGEST_SAMPLE, Runner, SHARE_OF_SUITE_SAMPLE, STRETCH_SECONDS};
use super::session::Session;
use super::slices::Slices;
use super::stats::paired_ratio;
use super::{context, inside, outside, serial};
use crate::bench::stored::{Benchmark, Case, Peer, Scaling, Speedup, Timing};
use crate::bench::work::{Task, Work};
use crate::schema::Estimate;

/// The length of a sample. It must be long enough for full batches, since the last puzzles of a batch leave lanes
/// idle.
const SAMPLE_SECONDS: f64 = 0.15;
const FEWEST_ROUNDS: usize = 3;
/// Where a result is a baseline or is judged by one, passes over whole lists get this share of the budget.
const PASSES_SHARE: f64 = 0.75;
/// How often during the passes it is checked whether other programs keep all cores busy.
const CHECKS_FOR_CROWDING: u32 = 7;
/// Timing single puzzles takes this share of the budget, in addition to the budget.
const LATENCY_SHARE: f64 = 0.4;
/// Measuring the serial share takes this share of the budget, also in addition to it.
const SERIAL_SHARE: f64 = 0.25;

/// All programs that run on one list. They take turns in each round, so their times can be compared.
struct ListRunners {
    slices: Rc<Slices>,
    /// The runners of the cases, each with the index of its case and its number of threads. For each case, the plan's
    /// number of threads comes first.
    ours: Vec<(usize, usize, Runner)>,
    peers: Vec<Runner>,
}

/// Measures all tasks into `result`. If there is a `saved` baseline, the samples get the same sizes as it had.
pub(crate) fn run(session: &Session, saved: Option<&Benchmark>, result: &mut Benchmark) -> io::Result<()> {
    let plan = session.plan;
    let mut whole = Vec::new();
    let makes_passes = plan.budget.is_some() && (plan.as_baseline || saved.is_some());
    for task in session.tasks {
        let mut case = task.case();
        let is_outside = matches!(task.work, Work::Subject(_));
        let mut runner =
            [Runner::of_task(session, (task, &Slices::as_written(&task.list)), None, plan.threads)];
        runner[0].is_paced = makes_passes;
        if !is_outside {
            match Answers::checked(session, task)? {
                Ok(answers) => answers.sign(&mut case),
                Err(fault) => runner[0].fault = Some(fault),
            }
        }
        if is_outside && (plan.check || plan.budget.is_none()) {
            case.checked = Some(runner[0].check_whole_list(session)?);
        }
        if makes_passes {
            let size = saved.and_then(|saved| size_of(&saved.case_like(&case)?.whole_list));
            Runner::prepare(
                session,
                &mut runner,
                size.or(task.size.map(|it| it / SHARE_OF_SUITE_SAMPLE)),
                STRETCH_SECONDS,
            )?;
        }
        result.cases.push(Case { fault: runner[0].fault.clone(), ..case });
        whole.extend(runner);
    }
    let Some(mut budget) = plan.budget else { return Ok(()) };
    if makes_passes {
        make_passes(session, &mut whole, budget.mul_f64(PASSES_SHARE))?;
        for (case, runner) in result.cases.iter_mut().zip(whole) {
            case.whole_list = runner.timing();
            case.fault = runner.fault;
        }
        budget = budget.mul_f64(1.0 - PASSES_SHARE);
    }
    let mut groups: Vec<ListRunners> = Vec::new();
    for (place, (task, case)) in session.tasks.iter().zip(&result.cases).enumerate() {
        (session.announce)(&format!("warming up on {}", task.list.id.name));
        if !groups.last().is_some_and(|group| Rc::ptr_eq(&group.slices.list, &task.list)) {
            groups.push(ListRunners::new(session, task)?);
        }
        if let Some(group) = groups.last_mut().filter(|_| case.fault.is_none()) {
            group.enter(
                session,
                place,
                saved.and_then(|saved| size_of(&saved.case_like(case)?.timing)).or(task.size),
            )?;
        }
    }
    take_rounds(session, &mut groups, budget, &mut result.context.pace)?;
    let allowance = |share: f64| budget.mul_f64(share / session.tasks.len() as f64);
    groups.into_iter().try_for_each(|group| group.finish(session, allowance(LATENCY_SHARE), result))?;
    for (task, case) in session.tasks.iter().zip(&mut result.cases) {
        if let Some(timing) = case.timing.as_ref().filter(|_| !matches!(task.work, Work::Subject(_))) {
            (session.announce)(&format!("timing single puzzles of {}", task.list.id.name));
            case.parts =
                inside::parts(plan, task, timing.puzzles_per_sample as usize).map_err(io::Error::other)?;
            case.latency =
                Some(inside::latency(plan, task, allowance(LATENCY_SHARE)).map_err(io::Error::other)?);
            if matches!(task.work, Work::Classify { .. } | Work::Solve) {
                (session.announce)(&format!("measuring the serial share on {}", task.list.id.name));
                case.serial = Some(serial::measure(session, task, timing, allowance(SERIAL_SHARE))?);
            }
        }
    }
    Ok(())
}

/// The number of puzzles in each sample of a saved timing, if that is a usable size.
fn size_of(timing: &Option<Timing>) -> Option<usize> {
    usize::try_from(timing.as_ref()?.puzzles_per_sample)
        .ok()
        .filter(|size| (1..=LARGEST_SAMPLE).contains(size))
}

/// Takes samples of all runners in turn until `budget` ends, and notes whether the machine was mostly crowded.
fn make_passes(session: &Session, runners: &mut [Runner], budget: Duration) -> io::Result<()> {
    (session.announce)("timing whole lists");
    let start = Instant::now();
    let mut checks = 0;
    let mut crowded = 0;
    while start.elapsed() < budget && runners.iter().any(|runner| runner.fault.is_none()) {
        if start.elapsed() >= budget / CHECKS_FOR_CROWDING * checks {
            checks += 1;
            crowded += u32::from(pace::is_crowded());
        }
        let mut sound = runners.iter_mut().filter(|runner| runner.fault.is_none());
        sound.try_for_each(|runner| runner.sample(session))?;
    }
    runners.iter_mut().for_each(|runner| runner.runs.crowded = 2 * crowded > checks);
    Ok(())
}

fn take_rounds(
    session: &Session,
    groups: &mut [ListRunners],
    budget: Duration,
    pace: &mut Vec<f64>,
) -> io::Result<()> {
    let start = Instant::now();
    let mut rng = Rng::with_seed(session.plan.seed);
    while pace.len() < FEWEST_ROUNDS || start.elapsed() < budget {
        pace.push(context::pace());
        (session.announce)(&format!("timing, round {}", pace.len()));
        for ListRunners { ours, peers, .. } in groups.iter_mut() {
            let mut turns: Vec<_> = ours.iter_mut().map(|(.., runner)| runner).chain(peers).collect();
            rng.shuffle(&mut turns);
            turns.into_iter().try_for_each(|runner| runner.sample(session))?;
        }
    }
    Ok(())
}

impl ListRunners {
    fn new(session: &Session, task: &Task) -> io::Result<Self> {
        let slices = Slices::of_isomorphs(&task.list, session.plan.seed);
        let check = if session.plan.check { Check::IfPrinted } else { Check::Nothing };
        let mut peers = Vec::new();
        for (_, program) in &session.plan.peers {
            let mut peer = [Runner::outside(session, program, &slices, check)];
            Runner::prepare(session, &mut peer, None, SAMPLE_SECONDS)?;
            peers.extend(peer);
        }
        Ok(Self { slices, ours: Vec::new(), peers })
    }

    /// Adds the runners of the task at `place`: one on the plan's number of threads, and for ninefold also on 1, 2,
    /// 4, … threads and on all cores.
    fn enter(&mut self, session: &Session, place: usize, mut size: Option<usize>) -> io::Result<()> {
        let task = &session.tasks[place];
        let usual = session.plan.threads;
        let cores = context::cores();
        let doubling = (0..usize::BITS).map(|power| 1 << power).take_while(|&threads| threads < cores);
        let others =
            doubling.chain([cores]).filter(|&it| it != usual && !matches!(task.work, Work::Subject(_)));
        for threads in [usual].into_iter().chain(others) {
            let mut runner = [Runner::of_task(session, (task, &self.slices), None, threads)];
            // The sample grows with the threads, so that each thread has the same work.
            let scaled = size.map(|size| (size * threads / usual).clamp(1, 4 * LARGEST_SAMPLE));
            Runner::prepare(session, &mut runner, scaled, SAMPLE_SECONDS)?;
            size = size.or(Some(runner[0].size));
            self.ours.extend(runner.map(|runner| (place, threads, runner)));
        }
        Ok(())
    }

    /// Profiles the programs, and writes their timings into `result`. `allowance` is the time for finding one outside
    /// solver's slowest puzzles.
    fn finish(mut self, session: &Session, allowance: Duration, result: &mut Benchmark) -> io::Result<()> {
        let mut places = Vec::new();
        (session.announce)(&format!("timing grades and single puzzles of {}", self.slices.list.id.name));
        for (place, threads, mut runner) in self.ours {
            let case = &mut result.cases[place];
            if threads == session.plan.threads && runner.fault.is_none() {
                let is_outside = matches!(session.tasks[place].work, Work::Subject(_));
                case.profile = outside::profile(session, &mut runner, is_outside.then_some(allowance))?;
            }
            match runner.timing() {
                None => case.fault = runner.fault,
                Some(timing) if threads == session.plan.threads => {
                    case.timing = Some(timing);
                    places.push(place);
                }
                Some(timing) => {
                    let speedup = case.timing.as_ref().and_then(|usual| speedup(&timing, usual));
                    case.scaling.push(Scaling { threads, timing, speedup });
                }
            }
        }
        let profile = |peer: &mut Runner| match peer.fault {
            None => outside::profile(session, peer, Some(allowance)),
            Some(_) => Ok(None),
        };
        let profiles = self.peers.iter_mut().map(profile).collect::<io::Result<Vec<_>>>()?;
        let timings = Vec::from_iter(
            session.plan.peers.iter().zip(&self.peers).map(|((name, _), it)| (name, it.timing())),
        );
        for (place, (runner, profile)) in self.peers.into_iter().zip(profiles).enumerate() {
            let (name, program) = &session.plan.peers[place];
            let timing = &timings[place].1;
            let compared = |work: &String, other: &Option<Timing>| {
                Some(Speedup { work: work.clone(), ratio: speedup(other.as_ref()?, timing.as_ref()?) })
            };
            let cases = places.iter().map(|&place| &result.cases[place]);
            result.peers.push(Peer {
                name: name.clone(),
                command: program.to_string(),
                list: self.slices.list.id.clone(),
                checked: runner.check == Check::Always,
                speedups: cases.filter_map(|case| compared(&case.work, &case.timing)).collect(),
                later_peers: timings[place + 1..]
                    .iter()
                    .filter_map(|(name, other)| compared(name, other))
                    .collect(),
                fault: runner.fault,
                timing: timing.clone(),
                profile,
            });
        }
        Ok(())
    }
}

/// The speed of `timing` divided by that of `other`, round by round.
fn speedup(timing: &Timing, other: &Timing) -> Option<Estimate> {
    timing.puzzles_per_second.and(other.puzzles_per_second)?;
    paired_ratio(&other.seconds_per_puzzle(), &timing.seconds_per_puzzle(), 0.05)
}
