//! What whole runs of any program show besides its speed: its memory, its time by grade and its slowest puzzles.

use std::io::{self, Read};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use wait4::Wait4;

use super::runner::Runner;
use super::session::Session;
use super::slices::Slice;
use crate::bench::stored::{GradeCost, Profile, SlowPuzzle};
use crate::classifier::Classifier;
use crate::solver::Grade;

const SLOWEST_NAMED: usize = 3;
/// The search for the slowest puzzles cuts a part of the list into this many smaller parts at each step.
const PARTS: usize = 4;

/// A puzzle is named only if it takes this many times as long as the average one, in each of so many timings.
const SLOW_FACTOR: f64 = 4.0;
const CONFIRMATIONS: usize = 5;

/// Runs a command, and gives its peak memory in bytes.
///
/// The system's figure includes the memory of the process that starts the command. A benchmark holds whole lists in
/// memory, so it calls this in a fresh, small process: `ninefold peak-memory`.
///
/// # Errors
///
/// The command is empty, or cannot be started.
pub fn peak_memory(command: &[std::ffi::OsString]) -> io::Result<u64> {
    let (program, arguments) = command.split_first().ok_or(io::ErrorKind::InvalidInput)?;
    let mut child = Command::new(program).args(arguments).stdout(Stdio::null()).spawn()?;
    Ok(child.wait4()?.rusage.maxrss)
}

/// Measures a program's memory and its time by grade. With `slowest_within`, it also spends about that long on
/// finding the slowest puzzles. Returns `None` if the program fails meanwhile, which is then recorded in `runner`.
pub(super) fn profile(
    session: &Session,
    runner: &mut Runner,
    slowest_within: Option<Duration>,
) -> io::Result<Option<Profile>> {
    let (_, sample) = runner.slices.get(&session.workspace, runner.size, 0)?;
    let measuring = runner.program.run_by(&session.plan.executable, &["peak-memory", "--"]);
    let mut printed = String::new();
    if let Ok(mut completed) = session.workspace.run(&measuring, sample.path(), runner.limit, true)? {
        completed.printed.read_to_string(&mut printed)?;
    }
    let mut prober = Prober { session, runner };
    let by_grade = prober.by_grade()?;
    let slowest = slowest_within.map_or(Ok(Vec::new()), |it| prober.slowest(it))?;
    let profile = Profile { peak_memory_bytes: printed.trim().parse().ok(), by_grade, slowest };
    Ok(runner.fault.is_none().then_some(profile))
}

struct Prober<'a> {
    session: &'a Session<'a>,
    runner: &'a mut Runner,
}

impl Prober<'_> {
    /// The seconds for the puzzles at these places, as they are written, less start-up.
    fn time(&mut self, places: &[usize]) -> io::Result<f64> {
        let list = self.runner.slices.list.clone();
        let slice =
            Slice::new(&self.session.workspace, places.iter().map(|&it| list.puzzles[it].clone()).collect())?;
        let usage = self.runner.run(self.session, &slice, &|place| Some(places[place]))?;
        Ok(usage.map_or(0.0, |usage| (usage.seconds - self.runner.startup()).max(0.0)))
    }

    fn by_grade(&mut self) -> io::Result<Vec<GradeCost>> {
        let list = self.runner.slices.list.clone();
        let grades = list.grades.get_or_init(|| {
            Classifier::default().classify_all(&list.puzzles).iter().map(|it| it.grade()).collect()
        });
        let mut costs = Vec::new();
        for grade in Grade::ALL.map(Some).into_iter().chain([None]) {
            let places =
                Vec::from_iter(list.shuffled.iter().copied().filter(|&place| grades[place] == grade));
            // Time only a part of a usual sample, since the puzzles of one grade may be far slower than the average.
            let size = self.runner.size * places.len().max(list.len() / 16) / list.len();
            let sample = Vec::from_iter(places.iter().copied().cycle().take(size.max(1)));
            if !sample.is_empty() {
                let microseconds = 1e6 * self.time(&sample)?.min(self.time(&sample)?) / sample.len() as f64;
                let grade = grade.map_or("unsolved", Grade::name).into();
                costs.push(GradeCost { grade, puzzles: places.len() as u64, microseconds });
            }
        }
        Ok(costs)
    }

    /// Finds the slowest puzzles:
    ///
    /// 1. Time the list in parts of one sample each, for up to half of the `allowance`.
    /// 2. Take the part that most exceeds the average time for its size. Cut it into [`PARTS`], time those, and go on
    ///    with the worst until one puzzle is left. The other parts stay as candidates.
    /// 3. Keep that puzzle if it proves slow, and repeat from step 2 while the allowance lasts.
    fn slowest(&mut self, allowance: Duration) -> io::Result<Vec<SlowPuzzle>> {
        let list = self.runner.slices.list.clone();
        let start = Instant::now();
        let size = self.runner.size;
        let mut parts = Vec::new();
        let mut found = Vec::new();
        for places in list.shuffled.chunks(size).take_while(|_| start.elapsed() < allowance / 2) {
            parts.push((self.time(places)?, places));
        }
        let usual = parts.iter().map(|it| it.0).sum::<f64>()
            / parts.iter().map(|it| it.1.len()).sum::<usize>() as f64;
        let excess = |&(seconds, places): &(f64, &[usize])| seconds - usual * places.len() as f64;
        // A search that has begun is always finished, and the first always begins.
        let mut is_first = true;
        while found.len() < SLOWEST_NAMED && (std::mem::take(&mut is_first) || start.elapsed() < allowance) {
            parts.sort_by(|one, other| excess(one).total_cmp(&excess(other)));
            let Some((_, mut places)) = parts.pop() else { break };
            while places.len() > 1 {
                let first = parts.len();
                for part in places.chunks(places.len().div_ceil(PARTS)) {
                    parts.push((self.time(part)?, part));
                }
                parts[first..].sort_by(|one, other| excess(one).total_cmp(&excess(other)));
                places = parts.pop().map_or(&places[..1], |it| it.1);
            }
            let place = places[0];
            if let Some(seconds) = self.confirmed(place, usual)? {
                let puzzle = list.puzzles[place].to_string();
                found.push(SlowPuzzle { line: list.lines[place], puzzle, microseconds: 1e6 * seconds });
            }
        }
        found.sort_by(|one, other| other.microseconds.total_cmp(&one.microseconds));
        Ok(found)
    }

    /// The seconds that a puzzle takes, if it is slow every time. A search among equal puzzles ends on the one that
    /// happened to be timed at a busy moment, so each timing is set against one of ordinary puzzles right after it.
    fn confirmed(&mut self, place: usize, usual: f64) -> io::Result<Option<f64>> {
        let list = self.runner.slices.list.clone();
        let size = self.runner.size;
        // A quick puzzle is timed in many copies, or its time would be lost in the noise of the start-up.
        let mut copies = 1;
        while copies < size && self.time(&vec![place; copies])? < usual * size as f64 {
            copies = size.min(4 * copies);
        }
        let others =
            Vec::from_iter(list.shuffled.iter().copied().filter(|&it| it != place).cycle().take(copies));
        let noise = self.runner.startup().max(0.002);
        let mut least = f64::INFINITY;
        for _ in 0..CONFIRMATIONS {
            least = least.min(self.time(&vec![place; copies])?);
            if others.is_empty()
                || least < noise.max(SLOW_FACTOR * self.time(&others)?.max(usual * copies as f64))
            {
                return Ok(None);
            }
        }
        Ok(Some(least / copies as f64))
    }
}
