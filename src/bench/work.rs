//! What ninefold is timed on: kinds of work, and the built-in suite.

use std::ffi::OsString;
use std::path::Path;
use std::rc::Rc;

use super::list::LoadedList;
use super::plan::Bench;
use crate::bench::stored::Case;
use crate::classifier::Classifier;
use crate::error::Error;
use crate::program::Program;
use crate::schema::Field;
use crate::solver::allowance::Stopped;
use crate::solver::{Backend, Engine, Ordering, Puzzle, Settings, Technique};

pub(super) const EASY: &str = include_str!("../../datasets/bench/easy-v1.txt");
pub(super) const MINIMAL: &str = include_str!("../../datasets/bench/minimal-v1.txt");
pub(super) const HARD: &str = include_str!("../../datasets/bench/hard-v1.txt");
/// Saved baselines depend on these lists. A changed one needs a new name.
const BUILT_IN: [(&str, &str); 3] = [("easy-v1", EASY), ("minimal-v1", MINIMAL), ("hard-v1", HARD)];

/// The built-in cases: an index into [`BUILT_IN`], the work, and the number of puzzles that take about a tenth of a
/// second. A saved baseline cannot judge a case that it lacks, so adding a case would make every gate against one
/// inconclusive.
const SUITE: [(usize, &str, usize); 5] = [
    (0, "singles", 262_144),
    (1, "human", 32_768),
    (1, "solve", 65_536),
    (2, "human,trial-1", 4_096),
    (2, "solve", 32_768),
];

/// What a timed program does with each puzzle.
#[derive(Clone)]
pub(crate) enum Work {
    Classify {
        name: String,
        ordering: Ordering,
        assume_unique: bool,
    },
    Solve,
    Rate,
    /// Computes this field, under the ordering and the scale of this classifier.
    Field(Field, Box<Classifier>),
    /// An outside solver, in place of ninefold.
    Subject(Program),
}

/// One kind of work on one list. Its result is a [`Case`].
pub(crate) struct Task {
    pub list: Rc<LoadedList>,
    pub work: Work,
    /// The number of puzzles in a sample. If it is `None`, trial runs find it.
    pub size: Option<usize>,
}

impl Work {
    fn techniques(&self) -> &[Technique] {
        match self {
            Self::Classify { ordering, .. } => ordering.techniques(),
            Self::Field(_, classifier) => classifier.ordering().techniques(),
            Self::Solve | Self::Rate | Self::Subject(_) => &[],
        }
    }

    /// The command that does the work and prints a line for each puzzle, whose answers are checked.
    pub(super) fn answering(
        &self,
        plan: &Bench,
        executable: &Path,
        backend: Backend,
        counts: bool,
    ) -> Program {
        let output: &[_] = if counts { &["--records", "-", "--counts"] } else { &["--records", "-"] };
        self.command(plan, executable, backend, output, None)
    }

    /// The command that is timed.
    pub(super) fn timed(&self, plan: &Bench, executable: &Path, threads: usize) -> Program {
        self.command(plan, executable, plan.backend, &["--report", "-"], Some(threads))
    }

    fn command(
        &self,
        plan: &Bench,
        executable: &Path,
        backend: Backend,
        output: &[&str],
        threads: Option<usize>,
    ) -> Program {
        let mut words = match self {
            Self::Subject(program) => return program.clone(),
            Self::Solve => vec!["solve".to_owned()],
            Self::Rate => vec!["rate".to_owned()],
            Self::Field(field, classifier) => {
                let ordering = classifier.ordering().to_string();
                let words = ["classify", "--order", &ordering, "--assume-unique", "--with", field.name()];
                let scale = classifier.scale.iter().flat_map(|it| ["--scale", it.scale.name()]);
                words.into_iter().chain(scale).chain(output.iter().copied()).map(String::from).collect()
            }
            Self::Classify { ordering, assume_unique, .. } => {
                let flags = output.iter().copied().chain(assume_unique.then_some("--assume-unique"));
                ["classify", "--order", &ordering.to_string()]
                    .into_iter()
                    .chain(flags)
                    .map(String::from)
                    .collect()
            }
        };
        for rule in plan.rules.iter().filter(|rule| self.techniques().iter().any(|it| it.name() == rule.name))
        {
            words.extend(["--rule".into(), rule.to_string()]);
        }
        if let Some(longest) =
            plan.rules.iter().map(|rule| rule.timeout).max().filter(|_| words.iter().any(|it| it == "--rule"))
        {
            words.extend(["--rule-timeout".into(), longest.as_secs_f64().to_string()]);
        }
        words.extend(["--backend".into(), backend.name().into()]);
        if let Some(threads) = threads {
            words.extend(["--threads".into(), threads.to_string()]);
        }
        words.push("{}".into());
        Program::new(OsString::from(executable), words)
    }
}

impl Task {
    /// Runs the user's rules on the list in this process, where a failure can name its puzzle and show the position.
    pub(super) fn check_rules(&self) -> Result<(), Error> {
        let techniques = self.work.techniques();
        if !techniques.iter().any(Technique::is_rule) {
            return Ok(());
        }
        let settings = Settings {
            ordering: Ordering::from_techniques(techniques.iter().cloned()),
            ..Settings::default()
        };
        let mut engine = Engine::new(&settings);
        for places in self.list.chunks(settings.batch_limit()) {
            let puzzles = &self.list.puzzles[places.clone()];
            if let Err(Stopped::RuleFailed(failure)) = engine.classify(puzzles) {
                let place = failure.culprit(puzzles).map(|slot| self.list.locate(places.start + slot) + ": ");
                return Err(failure.error.after(place.unwrap_or_default()));
            }
        }
        Ok(())
    }

    /// The task's case, with nothing measured yet.
    pub(super) fn case(&self) -> Case {
        let name = match &self.work {
            Work::Classify { name, .. } => name.clone(),
            Work::Solve => "solve".into(),
            Work::Rate => "rate".into(),
            Work::Subject(_) => "subject".into(),
            Work::Field(field, classifier) => match &classifier.scale {
                Some(it) => format!("--scale {} --with {field}", it.scale.name()),
                None => format!("--with {field}"),
            },
        };
        let mut case = blank_case(&self.list, &name);
        if let Work::Classify { ordering, assume_unique, .. } = &self.work {
            case.ordering = Some(ordering.techniques().iter().map(ToString::to_string).collect());
            case.assume_unique = *assume_unique;
        }
        case
    }
}

fn blank_case(list: &LoadedList, work: &str) -> Case {
    Case {
        list: list.id.clone(),
        work: work.into(),
        ordering: None,
        assume_unique: false,
        signature: None,
        sweeps: None,
        checked: None,
        fault: None,
        timing: None,
        scaling: Vec::new(),
        serial: None,
        parts: Vec::new(),
        latency: None,
        profile: None,
        whole_list: None,
        against: None,
    }
}

pub(crate) fn built_in_lists() -> Vec<Rc<LoadedList>> {
    BUILT_IN.map(|(name, text)| Rc::new(LoadedList::built_in(name, puzzles_in(text).collect()))).into()
}

pub(crate) fn built_in_suite(assume_unique: bool) -> Vec<Task> {
    let lists = built_in_lists();
    let task = |(list, name, size): (usize, &str, usize)| {
        let classify = |ordering| Work::Classify { name: name.into(), ordering, assume_unique };
        Task { list: lists[list].clone(), work: name.parse().map_or(Work::Solve, classify), size: Some(size) }
    };
    SUITE.map(task).into()
}

/// Puzzles that cost any solver next to nothing.
pub(super) fn easy_puzzles() -> impl Iterator<Item = Puzzle> {
    puzzles_in(EASY)
}

pub(super) fn puzzles_in(built_in: &str) -> impl Iterator<Item = Puzzle> {
    built_in.lines().map(|line| line.parse().expect("built-in lists are valid"))
}
