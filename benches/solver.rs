//! Throughput of the parts on one thread: parsing, each family of techniques, presets, each back end, a rule, and the counter.

#![allow(missing_docs, reason = "criterion generates a public function")]

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use ninefold::input::List;
use ninefold::jobs::{Classify, Pipeline};
use ninefold::rules::{Cells, Position, Removals, Rule};
use ninefold::{Backend, Cell, Classifier, Digit, Error, Grade, Ordering, Puzzle, Technique};

const PUZZLES: usize = 16384;

/// Each family runs after singles, as it would in use.
const FAMILIES: [(&str, &str); 9] = [
    ("singles", "singles"),
    ("interactions", "singles,pointing,claiming"),
    ("subsets", "singles,naked-pair,hidden-pair,naked-triple,hidden-triple,naked-quad,hidden-quad"),
    ("fish", "singles,x-wing,swordfish,jellyfish"),
    ("turbots", "singles,skyscraper,two-string-kite,turbot-fish"),
    ("wings", "singles,xy-wing,xyz-wing"),
    ("x-chains", "singles,x-cycle,x-chain"),
    ("xy-chains", "singles,xy-chain"),
    ("trials", "singles,trial-1"),
];

const PRESETS: [&str; 3] = ["human", "expert", "trial"];

/// Seeded isomorphs of the sample of random minimal puzzles.
fn puzzles() -> Vec<Puzzle> {
    let lines = include_str!("../datasets/minimal.txt").lines().filter(|line| !line.starts_with('#'));
    let isomorph =
        |(line, seed): (&str, u64)| line.parse::<Puzzle>().expect("a puzzle").random_isomorph(seed);
    lines.cycle().zip(0..).take(PUZZLES).map(isomorph).collect()
}

/// Two cells with the same two candidates, which see the two spots of one of them in a house.
struct WWing;

impl Rule for WWing {
    fn find(&self, position: &Position, removals: &mut Removals) -> Result<(), Error> {
        let add = |[once, twice, thrice]: [Cells; 3], spots| {
            [once | spots, twice | (once & spots), thrice | (twice & spots)]
        };
        let [_, twice, thrice] = Digit::all().map(|digit| position.spots(digit)).fold([Cells::NONE; 3], add);
        for x in Digit::all() {
            let with_x = (twice - thrice) & position.spots(x);
            for y in Digit::all().filter(|&y| y > x) {
                let mut twins = with_x & position.spots(y);
                for first in twins {
                    twins -= first.alone();
                    for second in twins - first.peers() {
                        bridge(position, [first, second], [x, y], removals);
                        bridge(position, [first, second], [y, x], removals);
                    }
                }
            }
        }
        Ok(())
    }
}

fn bridge(
    position: &Position,
    [first, second]: [Cell; 2],
    [linked, removed]: [Digit; 2],
    removals: &mut Removals,
) {
    let victims = first.peers() & second.peers() & position.spots(removed);
    let spots = position.spots(linked);
    let leads_to_second = |near: Cell| {
        let mut others = near.houses().into_iter().map(|house| (spots & house.cells()) - near.alone());
        others.any(|far| (far - second.peers()).is_empty() && far.len() == 1)
    };
    if !victims.is_empty() && (spots & first.peers()).into_iter().any(leads_to_second) {
        removals.remove(removed, victims);
    }
}

fn benches(criterion: &mut Criterion) {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().expect("no pool was built before");
    let puzzles = puzzles();
    let mut measure = |group: &str, name: &str, work: &dyn Fn()| {
        let mut group = criterion.benchmark_group(group);
        group.throughput(Throughput::Elements(PUZZLES as u64)).bench_function(name, |timer| timer.iter(work));
    };

    let lines: Vec<String> = puzzles.iter().map(Puzzle::to_string).collect();
    measure("parse", "line", &|| lines.iter().for_each(|line| drop(black_box(line.parse::<Puzzle>()))));
    for (family, ordering) in FAMILIES {
        let classifier = Classifier::new(ordering.parse().expect("an ordering")).assume_unique(true);
        measure("family", family, &|| drop(black_box(classifier.classify_all(&puzzles))));
    }
    for preset in PRESETS {
        let classifier = Classifier::new(preset.parse().expect("a preset"));
        measure("preset", preset, &|| drop(black_box(classifier.classify_all(&puzzles))));
    }
    for backend in Backend::available() {
        let classifier = Classifier::default().backend(backend);
        measure("backend", backend.name(), &|| drop(black_box(classifier.classify_all(&puzzles))));
    }
    // Where singles have run out, since any other hint costs next to nothing.
    let singles = Classifier::new("singles".parse().expect("a preset"));
    let usual = Classifier::default();
    let entries = |puzzle: &Puzzle| {
        let mut cells = [0; 81];
        singles
            .explain(puzzle)
            .steps()
            .flat_map(|step| step.places)
            .for_each(|it| cells[it.cell.index()] = it.digit.value());
        Puzzle::from_bytes(&cells).expect("they are digits")
    };
    let games = Vec::from_iter(puzzles.iter().map(|puzzle| (puzzle, entries(puzzle))));
    measure("path", "hint", &|| {
        games.iter().for_each(|(it, entries)| drop(black_box(usual.hint(it, Some(entries), None))))
    });
    measure("path", "short", &|| {
        puzzles.iter().for_each(|puzzle| drop(black_box(usual.explain_short(puzzle))))
    });
    measure("counter", "minimal", &|| drop(black_box(ninefold::solve_all(&puzzles))));
    rules(criterion, &puzzles);
}

/// The same technique, built in and as a rule of the user's. After `bug-plus-one`, the solution is known to both.
fn rules(criterion: &mut Criterion, puzzles: &[Puzzle]) {
    // Several batches, as in a real job, so that the first one's page faults count for little.
    let many = vec![puzzles; 16].concat();
    let rules = [Technique::from_rule("mine", Grade::Hard, WWing).expect("a free name")];
    let pipeline = Pipeline::new(Some(1)).expect("one thread");
    let mut group = criterion.benchmark_group("rule");
    group.throughput(Throughput::Elements(many.len() as u64));
    for before in ["singles", "human", "human,bug-plus-one"] {
        let [built_in, own] = ["w-wing", "mine"].map(|last| {
            let name = format!("{before},{last}");
            let job =
                Classify::new(Classifier::new(Ordering::parse_with(&name, &rules).expect("an ordering")));
            let run =
                |puzzles| job.run(&pipeline, List::from_puzzles(puzzles), &mut ()).expect("a sound rule");
            group.bench_function(name, |timer| timer.iter(|| run(&many)));
            run(puzzles).solved()
        });
        assert_eq!(built_in, own, "the two must do the same work");
    }
}

criterion_group! {
    name = solver;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_secs(1));
    targets = benches
}
criterion_main!(solver);
