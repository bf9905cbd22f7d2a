//! The measurements as tables, which the terminal and the page share.

use indexmap::IndexMap;

use super::words::{
    case_name, factor, fault, fault_kind, microseconds, number, or_unknown, share, speed, startup,
};
use super::{Section, TextRow, TextTable};
use crate::bench::stored::{Benchmark, Case, ListId, PartCost, Peer, Profile, Scaling, SlowPuzzle, Timing};
use crate::input::spoken_name;
use crate::text::{counted, grouped};

/// All but the gate, and none that is empty. Parts with a share of the time below `fold_below` share a row.
pub(super) fn sections(benchmark: &Benchmark, fold_below: f64) -> Vec<Section> {
    let cases = &benchmark.cases;
    let all = [
        ("Batch throughput", "Whole runs less start-up, with confidence intervals.", vec![throughput(cases)]),
        ("Answers", "Signatures and sweeps are the same on every machine.", vec![answers(cases)]),
        ("Thread scaling", "", vec![scaling(cases, benchmark.context.threads)]),
        (
            "Serial share",
            "Time that only one thread can spend. The speedup is an estimate from it, not a measurement.",
            vec![serial(cases)],
        ),
        (
            "Time per technique",
            "For a puzzle in a batch on one thread. Fruitless sweeps count too.",
            cases.iter().map(|case| parts(case, fold_below)).collect(),
        ),
        (
            "Single-puzzle latency",
            "One puzzle at a time in a warm engine. It does not follow from batch throughput.",
            vec![latency(cases)],
        ),
        ("Peers", "A speedup above 1 means that the other is faster than the peer.", peers(&benchmark.peers)),
        (
            "CPU time, memory and grades",
            "Times are µs a puzzle. Grades are those of human.",
            profiles(benchmark),
        ),
    ];
    let sections = all.into_iter().filter_map(|(title, note, mut tables)| {
        tables.retain(|table| !table.rows.is_empty());
        (!tables.is_empty()).then(|| Section { title, note: note.into(), tables })
    });
    sections.collect()
}

fn throughput(cases: &[Case]) -> TextTable {
    let rows = cases.iter().filter(|case| case.timing.is_some()).map(|case| {
        let timing = case.timing.as_ref();
        TextRow::new([case_name(case), speed(timing), microseconds(timing), startup(timing)])
    });
    TextTable::new(&["case", "puzzles a second", "µs a puzzle", "start-up"], rows)
}

fn answers(cases: &[Case]) -> TextTable {
    let has_answers =
        |case: &&Case| case.signature.is_some() || case.sweeps.is_some() || case.fault.is_some();
    let rows = cases.iter().filter(has_answers).map(|case| {
        let sweeps = case.sweeps.as_ref().map(|it| it.values().copied().fold(0, u64::saturating_add));
        let (signature, sweeps) = (or_unknown(case.signature.clone()), or_unknown(sweeps.map(grouped)));
        TextRow::new([case_name(case), grouped(case.list.puzzles), signature, sweeps])
            .noting(case.fault.iter().map(fault))
    });
    TextTable::new(&["case", "puzzles", "signature", "sweeps"], rows)
}

fn scaling(cases: &[Case], base: usize) -> TextTable {
    let rows = cases.iter().flat_map(|case| {
        let row = |it: &Scaling| {
            TextRow::new([
                case_name(case),
                it.threads.to_string(),
                speed(Some(&it.timing)),
                factor(it.speedup),
            ])
        };
        case.scaling.iter().map(row).collect::<Vec<_>>()
    });
    let against = format!("against {}", counted(base as u64, "thread"));
    TextTable::new(&["case", "threads", "puzzles a second", &against], rows)
}

fn serial(cases: &[Case]) -> TextTable {
    let rows = cases.iter().filter_map(|case| {
        let it = case.serial.as_ref()?;
        let speedup = format!("×{}", number(it.estimated_speedup_on_64_cores));
        Some(TextRow::new([case_name(case), format!("{}%", number(100.0 * it.share)), speedup]))
    });
    TextTable::new(&["case", "serial", "estimate for 64 cores"], rows)
}

fn parts(case: &Case, fold_below: f64) -> TextTable {
    let time = |parts: &[&PartCost]| parts.iter().map(|it| it.nanoseconds_per_puzzle).sum::<f64>();
    let all: Vec<_> = case.parts.iter().collect();
    let total = time(&all);
    let (mut small, mut shown): (Vec<_>, Vec<_>) =
        all.iter().partition(|it| (0.0..fold_below).contains(&(it.nanoseconds_per_puzzle / total)));
    if small.len() == 1 {
        (small, shown) = (Vec::new(), all);
    }
    let row = |name: String, time: f64, sweeps: Option<f64>, lanes: Option<f64>| {
        let (sweeps, lanes) = (or_unknown(sweeps.map(number)), or_unknown(lanes.map(share)));
        TextRow::new([name, number(time), share(time / total), sweeps, lanes])
    };
    let rows = shown
        .iter()
        .map(|it| row(it.name.clone(), it.nanoseconds_per_puzzle, it.sweeps_per_puzzle, it.lane_occupancy));
    let rest =
        (!small.is_empty()).then(|| row(format!("{} smaller parts", small.len()), time(&small), None, None));
    TextTable::new(&[&case_name(case), "ns a puzzle", "share", "sweeps", "lane occupancy"], rows.chain(rest))
}

fn latency(cases: &[Case]) -> TextTable {
    let rows = cases.iter().filter_map(|case| {
        let it = case.latency.as_ref()?;
        let [p50, p99, max] = [it.p50_microseconds, it.p99_microseconds, it.max_microseconds].map(number);
        let slowest = slowest_note(&case.list, &it.slowest);
        Some(TextRow::new([case_name(case), grouped(it.puzzles), p50, p99, max]).noting(slowest))
    });
    TextTable::new(&["case", "puzzles", "p50 µs", "p99 µs", "max µs"], rows)
}

/// A table for each list, with its cases and its peers.
fn profiles(benchmark: &Benchmark) -> Vec<TextTable> {
    let cases = benchmark.cases.iter().map(|it| (&it.list, &it.work, &it.timing, &it.profile));
    let peers = benchmark.peers.iter().map(|it| (&it.list, &it.name, &it.timing, &it.profile));
    let mut tables: IndexMap<&str, TextTable> = IndexMap::new();
    for (list, name, timing, profile) in cases.chain(peers) {
        let Some(Profile { peak_memory_bytes, by_grade, slowest }) = profile else { continue };
        let headings = [spoken_name(&list.name), "CPU", "MiB"]
            .into_iter()
            .chain(by_grade.iter().map(|it| it.grade.as_str()));
        let table = tables.entry(&list.name).or_insert_with(|| TextTable::new(&Vec::from_iter(headings), []));
        let cpu = timing.as_ref().and_then(Timing::cpu_seconds_per_puzzle).map(|seconds| 1e6 * seconds);
        let figures = [cpu, peak_memory_bytes.map(|bytes| bytes as f64 / f64::from(1 << 20))];
        let figures = figures.into_iter().chain(by_grade.iter().map(|it| Some(it.microseconds)));
        let mut cells =
            Vec::from_iter([name.clone()].into_iter().chain(figures.map(|it| or_unknown(it.map(number)))));
        cells.resize(table.headings.len(), or_unknown(None));
        table.rows.push(TextRow::new(cells).noting(slowest_note(list, slowest)));
    }
    tables.into_values().collect()
}

fn slowest_note(list: &ListId, slowest: &[SlowPuzzle]) -> Option<String> {
    let place = |slow: &SlowPuzzle| format!("line {} ({} µs)", slow.line, number(slow.microseconds));
    let places = Vec::from_iter(slowest.iter().map(place)).join(", ");
    (!slowest.is_empty()).then(|| format!("slowest in {}: {places}", spoken_name(&list.name)))
}

/// A table for each list.
fn peers(peers: &[Peer]) -> Vec<TextTable> {
    let mut lists: IndexMap<&str, Vec<TextRow>> = IndexMap::new();
    for peer in peers {
        let timing = peer.timing.as_ref();
        let cells =
            [peer.name.clone(), speed(timing), microseconds(timing), startup(timing), peer_answers(peer)];
        let ours = speedups(peer).map(|speedup| format!("speedup of ninefold {speedup}"));
        let speedups = ours
            .chain(peer.later_peers.iter().map(|it| format!("speedup of {}: {}", it.work, factor(it.ratio))));
        let row = TextRow::new(cells).noting(peer.fault.iter().map(fault).chain(speedups));
        lists.entry(spoken_name(&peer.list.name)).or_default().push(row);
    }
    let table = |(list, rows)| {
        TextTable::new(&[list, "puzzles a second", "µs a puzzle", "start-up", "answers"], rows)
    };
    lists.into_iter().map(table).collect()
}

pub(super) fn peer_answers(peer: &Peer) -> String {
    peer.fault.as_ref().map_or(if peer.checked { "checked" } else { "not checked" }, fault_kind).into()
}

pub(super) fn speedups(peer: &Peer) -> impl Iterator<Item = String> {
    peer.speedups.iter().map(|it| format!("{}: {}", it.work, factor(it.ratio)))
}
