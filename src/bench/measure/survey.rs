//! Measures ninefold on each task, beside its peers and on other numbers of threads.

use std::io;
use std::rc::Rc;
use std::time::{Duration, Instant};

use fastrand::Rng;

use super::answers::Answers;
use super::entrant::{Check, Entrant, LARGEST_SAMPLE};
use super::slices::Slices;
use super::stats::paired_ratio;
use super::{Bench, context, inside, serial};
use crate::bench::stored::{Benchmark, Case, Peer, Scaling, Speedup, Timing};
use crate::bench::work::Task;
use crate::schema::Estimate;

/// Long enough for full batches, whose last puzzles leave lanes idle.
const SAMPLE_SECONDS: f64 = 0.15;
const FEWEST_ROUNDS: usize = 3;
/// Single puzzles are timed for this share of the budget, on top of it.
const LATENCY_SHARE: f64 = 0.4;
/// The same for the serial share.
const SERIAL_SHARE: f64 = 0.25;

/// All who run on one list. They take turns in each round, so their times can be compared.
struct Lineup {
    slices: Rc<Slices>,
    /// The place of a case, a number of threads, and its entrant. The plan's number comes first.
    ours: Vec<(usize, usize, Entrant)>,
    peers: Vec<Entrant>,
}

/// `saved` is a baseline whose sizes of samples are to be kept.
pub(crate) fn run(bench: &Bench, saved: Option<&Benchmark>, result: &mut Benchmark) -> io::Result<()> {
    let plan = bench.plan;
    for task in &plan.tasks {
        let mut case = task.case();
        match Answers::checked(bench, task)? {
            Ok(answers) => answers.sign(&mut case),
            Err(fault) => case.fault = Some(fault),
        }
        result.cases.push(case);
    }
    let Some(budget) = plan.budget else { return Ok(()) };
    let mut lineups: Vec<Lineup> = Vec::new();
    for (place, (task, case)) in plan.tasks.iter().zip(&result.cases).enumerate() {
        (bench.announce)(&format!("warming up on {}", task.list.id.name));
        if !lineups.last().is_some_and(|lineup| Rc::ptr_eq(&lineup.slices.list, &task.list)) {
            lineups.push(Lineup::new(bench, task)?);
        }
        if let Some(lineup) = lineups.last_mut().filter(|_| case.fault.is_none()) {
            lineup.enter(bench, place, saved.and_then(|saved| size_in(saved, case)).or(task.size))?;
        }
    }
    take_rounds(bench, &mut lineups, budget, &mut result.context.pace)?;
    lineups.into_iter().for_each(|lineup| lineup.finish(bench, result));
    let allowance = |share: f64| budget.mul_f64(share / plan.tasks.len() as f64);
    for (task, case) in plan.tasks.iter().zip(&mut result.cases) {
        if let Some(timing) = &case.timing {
            (bench.announce)(&format!("timing single puzzles of {}", task.list.id.name));
            case.parts = inside::parts(plan, task, timing.puzzles_per_sample as usize);
            case.latency = Some(inside::latency(plan, task, allowance(LATENCY_SHARE)));
            (bench.announce)(&format!("measuring the serial share on {}", task.list.id.name));
            case.serial = Some(serial::measure(bench, task, timing, allowance(SERIAL_SHARE))?);
        }
    }
    Ok(())
}

/// The puzzles in the samples of the same case in a saved result.
fn size_in(saved: &Benchmark, case: &Case) -> Option<usize> {
    let size = saved.case_like(case)?.timing.as_ref()?.puzzles_per_sample;
    usize::try_from(size).ok().filter(|size| (1..=LARGEST_SAMPLE).contains(size))
}

fn take_rounds(
    bench: &Bench,
    lineups: &mut [Lineup],
    budget: Duration,
    pace: &mut Vec<f64>,
) -> io::Result<()> {
    let (start, mut rng) = (Instant::now(), Rng::with_seed(bench.plan.seed));
    while pace.len() < FEWEST_ROUNDS || start.elapsed() < budget {
        pace.push(context::pace());
        (bench.announce)(&format!("timing, round {}", pace.len()));
        for Lineup { ours, peers, .. } in lineups.iter_mut() {
            let mut turns: Vec<_> = ours.iter_mut().map(|(.., entrant)| entrant).chain(peers).collect();
            rng.shuffle(&mut turns);
            turns.into_iter().try_for_each(|entrant| entrant.sample(bench))?;
        }
    }
    Ok(())
}

impl Lineup {
    fn new(bench: &Bench, task: &Task) -> io::Result<Self> {
        let slices = Slices::new(&task.list, bench.plan.seed);
        let check = if bench.plan.check { Check::IfPrinted } else { Check::Nothing };
        let mut peers = Vec::new();
        for (_, program) in &bench.plan.peers {
            let mut peer = [Entrant::outside(bench, program, &slices, check)];
            Entrant::prepare(bench, &mut peer, None, SAMPLE_SECONDS)?;
            peers.extend(peer);
        }
        Ok(Self { slices, ours: Vec::new(), peers })
    }

    fn enter(&mut self, bench: &Bench, place: usize, mut size: Option<usize>) -> io::Result<()> {
        let (task, usual, cores) = (&bench.plan.tasks[place], bench.plan.threads, context::cores());
        let doubling = (0..usize::BITS).map(|power| 1 << power).take_while(|&threads| threads < cores);
        for threads in [usual].into_iter().chain(doubling.chain([cores]).filter(|&threads| threads != usual))
        {
            let mut entrant = [Entrant::ninefold(bench, (task, &self.slices), None, threads)];
            // Each thread keeps its share of work.
            let scaled = size.map(|size| (size * threads / usual).clamp(1, 4 * LARGEST_SAMPLE));
            Entrant::prepare(bench, &mut entrant, scaled, SAMPLE_SECONDS)?;
            size = size.or(Some(entrant[0].size));
            self.ours.extend(entrant.map(|entrant| (place, threads, entrant)));
        }
        Ok(())
    }

    fn finish(self, bench: &Bench, result: &mut Benchmark) {
        let mut places = Vec::new();
        for (place, threads, entrant) in self.ours {
            let case = &mut result.cases[place];
            match entrant.timing() {
                None => case.fault = entrant.fault,
                Some(timing) if threads == bench.plan.threads => {
                    case.timing = Some(timing);
                    places.push(place);
                }
                Some(timing) => {
                    let speedup = case.timing.as_ref().and_then(|usual| speedup(&timing, usual));
                    case.scaling.push(Scaling { threads, timing, speedup });
                }
            }
        }
        for ((name, program), entrant) in bench.plan.peers.iter().zip(self.peers) {
            let timing = entrant.timing();
            let compared = |case: &Case| {
                Some(Speedup {
                    work: case.work.clone(),
                    ratio: speedup(case.timing.as_ref()?, timing.as_ref()?),
                })
            };
            result.peers.push(Peer {
                name: name.clone(),
                command: program.to_string(),
                list: self.slices.list.id.clone(),
                checked: entrant.check == Check::Always,
                speedups: places.iter().filter_map(|&place| compared(&result.cases[place])).collect(),
                fault: entrant.fault,
                timing,
            });
        }
    }
}

/// The speed of `timing` divided by that of `other`, round by round.
fn speedup(timing: &Timing, other: &Timing) -> Option<Estimate> {
    timing.puzzles_per_second.and(other.puzzles_per_second)?;
    paired_ratio(&other.seconds_per_puzzle(), &timing.seconds_per_puzzle(), 0.05)
}
