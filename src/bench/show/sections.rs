//! A benchmark's measurements.

use indexmap::{IndexMap, IndexSet};

use super::words::{case_name, fault, fault_kind, machine, number, share, speed};
use crate::bench::stored::{Benchmark, Case, Context, ListId, Peer, Profile, SlowPuzzle, Timing};
use crate::input::spoken_name;
use crate::output::document::{Row, Section, Sentence, Shown, Table, TableCell};
use crate::text::counted;

/// In brief, the parts that take less than this share of the time get one row together.
const SMALL_SHARE: f64 = 0.01;
const SPEED_COLUMNS: [&str; 3] = ["puzzles a second", "µs a puzzle", "start-up ms"];

pub(super) fn all(benchmark: &Benchmark) -> Vec<Section> {
    let cases = &benchmark.cases;
    vec![
        opening(benchmark),
        throughput(cases),
        answers(cases),
        scaling(cases, benchmark.context.threads),
        serial(cases),
        time_per_technique(cases),
        latency(cases),
        peers(&benchmark.peers),
        profiles(benchmark),
    ]
}

fn noted(title: &str, note: &str) -> Section {
    Section::new(title).with(Sentence::note(note))
}

fn figure(value: f64) -> TableCell {
    TableCell::real(Some(value), number)
}

fn opening(Benchmark { context, cases, .. }: &Benchmark) -> Section {
    let Context { label, version, compiler, date, seed, .. } = context;
    let build = format!("ninefold {version}, {compiler}, {date}, seed {seed}");
    let mut section = Section::new("")
        .with(Sentence::labelled(label.as_deref().unwrap_or_default(), &build))
        .with(Sentence::new(&format!("{} on {}", machine(context), counted(context.cores as u64, "core"))));
    if !context.optimised {
        section.add(Sentence::labelled("Warning", "this is a debug build, so its times mean little."));
    }
    let mut named = IndexSet::new();
    for case in cases {
        if let Some(ordering) = &case.ordering
            && named.insert((&case.work, ordering))
        {
            section.add(Sentence::labelled(&format!("Ordering {}", case.work), &ordering.join(", ")));
        }
    }
    section
}

/// The cells under [`SPEED_COLUMNS`].
fn speed_cells(timing: Option<&Timing>) -> Vec<TableCell> {
    let microseconds = timing.and_then(|it| it.puzzles_per_second).map(|speed| 1e6 / speed.value);
    let startup = timing.map(|it| 1e3 * it.startup_seconds);
    vec![speed(timing), TableCell::real(microseconds, number), TableCell::real(startup, number)]
}

fn throughput(cases: &[Case]) -> Section {
    let mut table = Table::new("case", &SPEED_COLUMNS);
    for case in cases.iter().filter(|case| case.timing.is_some()) {
        table.add(Row::new(&case_name(case), speed_cells(case.timing.as_ref())));
    }
    noted("Batch throughput", "Whole runs less start-up, with confidence intervals.").with(table)
}

fn answers(cases: &[Case]) -> Section {
    let mut table = Table::new("case", &["puzzles", "signature", "sweeps"]);
    for case in cases.iter().filter(|it| {
        it.checked.is_none() && (it.signature.is_some() || it.sweeps.is_some() || it.fault.is_some())
    }) {
        let sweeps = case.sweeps.as_ref().map(|it| it.values().copied().fold(0, u64::saturating_add));
        let cells = vec![
            TableCell::count(case.list.puzzles),
            case.signature.as_deref().map_or_else(TableCell::unknown, TableCell::text),
            sweeps.map_or_else(TableCell::unknown, TableCell::count),
        ];
        table.add(Row::new(&case_name(case), cells).noting(case.fault.as_ref().map(fault)));
    }
    noted("Answers", "Signatures and sweeps are the same on every machine.").with(table)
}

fn scaling(cases: &[Case], base: usize) -> Section {
    let against = format!("against {}", counted(base as u64, "thread"));
    let mut table = Table::new("case", &["puzzles a second", &against]);
    for case in cases {
        for it in &case.scaling {
            let label = format!("{}, {}", case_name(case), counted(it.threads as u64, "thread"));
            table.add(Row::new(&label, vec![speed(Some(&it.timing)), TableCell::factor(it.speedup, number)]));
        }
    }
    Section::new("Thread scaling").with(table)
}

fn serial(cases: &[Case]) -> Section {
    let mut table = Table::new("case", &["serial", "estimate for 64 cores"]);
    for case in cases {
        let Some(serial) = &case.serial else { continue };
        let cells = vec![
            TableCell::real(Some(serial.share), |it| format!("{}%", number(100.0 * it))),
            TableCell::real(Some(serial.estimated_speedup_on_64_cores), |it| format!("×{}", number(it))),
        ];
        table.add(Row::new(&case_name(case), cells));
    }
    let note = "Time that only one thread can spend. The speedup is an estimate from it, not a measurement.";
    noted("Serial share", note).with(table)
}

fn time_per_technique(cases: &[Case]) -> Section {
    let mut section =
        noted("Time per technique", "For a puzzle in a batch on one thread. Fruitless sweeps count too.");
    for case in cases {
        section.add(parts(case));
    }
    section
}

fn parts(case: &Case) -> Table {
    let times = || case.parts.iter().map(|it| it.nanoseconds_per_puzzle);
    let total: f64 = times().sum();
    let is_small = |time: &f64| (0.0..SMALL_SHARE).contains(&(time / total));
    let small = Vec::from_iter(times().filter(is_small));
    let row = |label: &str, time: f64, sweeps: Option<f64>, lanes: Option<f64>| {
        let part = TableCell::real(Some(time / total), share);
        Row::new(
            label,
            vec![figure(time), part, TableCell::real(sweeps, number), TableCell::real(lanes, share)],
        )
    };
    let mut table =
        Table::new("part", &["ns a puzzle", "share", "sweeps", "lane occupancy"]).named(&case_name(case));
    for it in &case.parts {
        let is_detail = small.len() > 1 && is_small(&it.nanoseconds_per_puzzle);
        let shown = if is_detail { Shown::InFull } else { Shown::Always };
        table.add(Row {
            shown,
            ..row(&it.name, it.nanoseconds_per_puzzle, it.sweeps_per_puzzle, it.lane_occupancy)
        });
    }
    if small.len() > 1 {
        let label = format!("{} smaller parts", small.len());
        table.add(Row { shown: Shown::InBrief, ..row(&label, small.iter().sum(), None, None) });
    }
    table
}

fn latency(cases: &[Case]) -> Section {
    let mut table = Table::new("case", &["puzzles", "p50 µs", "p99 µs", "max µs"]);
    for case in cases {
        let Some(it) = &case.latency else { continue };
        let mut cells = vec![TableCell::count(it.puzzles)];
        cells.extend([it.p50_microseconds, it.p99_microseconds, it.max_microseconds].map(figure));
        table.add(Row::new(&case_name(case), cells).noting(slowest_note(&case.list, &it.slowest)));
    }
    let note = "One puzzle at a time in a warm engine. It does not follow from batch throughput.";
    noted("Single-puzzle latency", note).with(table)
}

/// For each list, a table of its peers and one of the speedups over them.
fn peers(peers: &[Peer]) -> Section {
    let mut section = noted("Peers", "A speedup above 1 means that the first is faster than the second.");
    for list in IndexSet::<&String>::from_iter(peers.iter().map(|peer| &peer.list.name)) {
        let name = spoken_name(list);
        let mut speeds = Table::new("peer", &[&SPEED_COLUMNS[..], &["answers"]].concat()).named(name);
        let mut speedups = Table::new("programs", &["speedup"]).named(&format!("Speedups on {name}"));
        for peer in peers.iter().filter(|peer| peer.list.name == *list) {
            let checked = if peer.checked { "checked" } else { "not checked" };
            let mut cells = speed_cells(peer.timing.as_ref());
            cells.push(TableCell::text(&peer.fault.as_ref().map_or(checked.into(), fault_kind)));
            speeds.add(Row::new(&peer.name, cells).noting(peer.fault.as_ref().map(fault)));
            for (program, others) in [("ninefold ", &peer.speedups), ("", &peer.later_peers)] {
                for it in others {
                    let label = format!("{program}{} over {}", it.work, peer.name);
                    speedups.add(Row::new(&label, vec![TableCell::factor(it.ratio, number)]));
                }
            }
        }
        section.add(speeds);
        section.add(speedups);
    }
    section
}

/// A table for each list, with its cases and its peers.
fn profiles(benchmark: &Benchmark) -> Section {
    let cases = benchmark.cases.iter().map(|it| (&it.list, &it.work, &it.timing, &it.profile));
    let peers = benchmark.peers.iter().map(|it| (&it.list, &it.name, &it.timing, &it.profile));
    let mut tables: IndexMap<&str, Table> = IndexMap::new();
    for (list, name, timing, profile) in cases.chain(peers) {
        let Some(Profile { peak_memory_bytes, by_grade, slowest }) = profile else { continue };
        let mut columns = vec!["CPU", "MiB"];
        columns.extend(by_grade.iter().map(|it| it.grade.as_str()));
        let table = tables
            .entry(&list.name)
            .or_insert(Table::new("program", &columns).named(spoken_name(&list.name)));
        let cpu = timing.as_ref().and_then(Timing::cpu_seconds_per_puzzle).map(|seconds| 1e6 * seconds);
        let memory = peak_memory_bytes.map(|bytes| bytes as f64 / f64::from(1 << 20));
        let mut cells = vec![TableCell::real(cpu, number), TableCell::real(memory, number)];
        cells.extend(by_grade.iter().map(|it| figure(it.microseconds)));
        cells.resize(table.columns.len(), TableCell::unknown());
        table.add(Row::new(name, cells).noting(slowest_note(list, slowest)));
    }
    let section = noted("CPU time, memory and grades", "Times are µs a puzzle. Grades are those of human.");
    tables.into_values().fold(section, Section::with)
}

fn slowest_note(list: &ListId, slowest: &[SlowPuzzle]) -> Option<String> {
    let place = |slow: &SlowPuzzle| format!("line {} ({} µs)", slow.line, number(slow.microseconds));
    let places = Vec::from_iter(slowest.iter().map(place)).join(", ");
    (!slowest.is_empty()).then(|| format!("slowest in {}: {places}", spoken_name(&list.name)))
}
