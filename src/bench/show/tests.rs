use serde_json::json;

use super::*;
use crate::bench::stored::{Benchmark, Runs, Usage, Verdict};

/// Every section is filled. All free text is `text`, and all measurements are multiples of `scale`.
fn benchmark(text: &str, scale: f64) -> Benchmark {
    let estimate =
        |it: f64| json!({"value": it * scale, "low": 0.98 * it * scale, "high": 1.02 * it * scale});
    let timing = |seconds: f64, seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut samples: Vec<_> = (0..30).map(|_| seconds * scale * (1.0 + 0.08 * random.f64())).collect();
        samples[seed as usize] *= 9.0;
        json!({"puzzles_per_sample": 100_000, "samples": samples, "startup_seconds": 0.002 * scale,
            "puzzles_per_second": estimate(1e5 / seconds)})
    };
    let list = json!({"name": text, "puzzles": 5000, "hash": "12ab"});
    let part = |name, time: f64| json!({"name": name, "nanoseconds_per_puzzle": time * scale, "lane_occupancy": 0.9});
    let case = |work: &str| {
        json!({
            "list": list, "work": work, "assume_unique": work == "solve", "signature": "0123456789abcdef",
            "sweeps": {"naked-single": 70_000}, "timing": timing(0.1, 1),
            "scaling": [{"threads": 2, "timing": timing(0.05, 2), "speedup": estimate(1.9)}],
            "serial": {"puzzles": 500_000, "share": 0.002, "estimated_speedup_on_64_cores": 56.8},
            "parts": [part(text, 900.0), part("x-wing", 2.0), part("swordfish", 1.0), part("other", 90.0)],
            "latency": {"puzzles": 500, "p50_microseconds": scale, "p99_microseconds": 9.0, "max_microseconds": 40.0,
                "slowest": [{"line": 17, "puzzle": text, "microseconds": 40.0}]},
            "against": {"verdict": "no-change", "same_records": true, "time_ratio": estimate(1.0),
                "timing": timing(0.1, 3), "notes": [text]},
        })
    };
    let benchmark = json!({
        "format": "ninefold-bench", "schema_version": 1,
        "context": {"label": text, "date": "2030-01-02T03:04:05Z", "version": text, "compiler": text, "optimised": true,
            "system": text, "cpu": text, "cores": 2, "backend": text, "threads": 1, "seed": 1, "pace": []},
        "cases": [case(text), case("solve")],
        "peers": [
            {"name": text, "command": text, "list": list, "checked": false, "timing": timing(4.0, 4),
                "speedups": [{"work": text, "ratio": estimate(40.0)}]},
            {"name": "broken", "command": text, "list": list, "checked": true, "speedups": [],
                "fault": {"kind": "wrong-answer", "detail": text}},
        ],
        "gate": {"baseline": text, "interleaved": true, "threshold": 0.05 * scale, "verdict": "no-change", "notes": [text]},
    });
    serde_json::from_value(benchmark).unwrap()
}

/// The result and a history of it: for the terminal, in Markdown, in HTML and in CSV.
fn renderings(benchmark: &Benchmark) -> [String; 4] {
    let results = [("a.json".into(), benchmark.clone()), ("b.json".into(), benchmark.clone())];
    let documents = [Document::from(benchmark), history_document(&results)];
    [Document::to_text, Document::to_markdown, Document::to_html, Document::to_csv]
        .map(|draw| documents.iter().map(draw).collect())
}

/// The command shows a single result only after measuring it, so these snapshots cannot be taken from outside.
#[test]
fn a_result_in_each_format() {
    let mut result = benchmark("easy", 1.0);
    result.cases.truncate(1);
    let case = &mut result.cases[0];
    let against = case.against.as_mut().unwrap();
    for timing in [&mut case.timing, &mut against.timing, &mut result.peers[0].timing] {
        timing.as_mut().unwrap().samples.truncate(6);
    }
    let document = Document::from(&result);
    insta::assert_snapshot!("summary", document.to_text());
    insta::assert_snapshot!("markdown", document.to_markdown());
    insta::assert_snapshot!("csv", document.to_csv());
    let body = document.to_html().split_once("<body>").unwrap().1.replace('\n', "");
    let line_starts = ["<h", "<p", "<tr", "<div class=\"track"];
    let lines = line_starts.iter().fold(body, |html, tag| html.replace(tag, &format!("\n{tag}")));
    insta::assert_snapshot!("page", lines);
}

#[test]
fn text_stays_text() {
    let [terminal, markdown, html, csv] = renderings(&benchmark("=<b>|`x`@me\n\u{1b}", 1.0));
    assert!(terminal.contains("<b>|`x`@me\\n\\u{1b}") && !terminal.contains('\u{1b}'));
    for markup in ["<b>", "|`", "`x`", "@me", "me\n", "\u{1b}"] {
        assert!(!markdown.contains(markup), "{markup}");
    }
    assert!(html.contains("&lt;b&gt;") && !html.contains("<b>|"));
    assert!(
        csv.contains(",'=<b>|") && !csv.contains(",=") && !csv.contains("\n=") && !csv.contains('\u{1b}')
    );
}

#[test]
fn odd_numbers_are_never_drawn_or_printed() {
    for scale in [0.0, -1.0, 1e-300, 1e-20, 1e20, 1e300] {
        let mut odd = benchmark("easy", scale);
        odd.cases[1].timing.as_mut().unwrap().samples.clear();
        odd.peers[0].timing.as_mut().unwrap().puzzles_per_sample = 0;
        odd.cases[0].sweeps.as_mut().unwrap().insert("x-wing".into(), u64::MAX);
        for text in renderings(&odd) {
            assert!(!text.contains("NaN") && !text.contains("inf"), "{scale}: {text}");
        }
    }
}

#[test]
fn the_last_line_gives_answers_and_time() {
    for (verdict, same, expected) in [
        (Verdict::NotTimed, true, "same answers; times not compared"),
        (Verdict::NoChange, true, "same answers; no change in time (within 5%)"),
        (Verdict::NotSlower, true, "same answers; not slower (by more than 5%)"),
        (
            Verdict::Faster,
            false,
            "answers or sweeps changed in 1 of 2 cases (accepted); faster in 1 of 2 cases",
        ),
        (Verdict::Inconclusive, true, "same answers; times inconclusive in 1 of 2 cases"),
        (Verdict::Slower, true, "regression: same answers; slower in 1 of 2 cases"),
        (
            Verdict::RecordsChanged,
            false,
            "regression: answers or sweeps changed in 1 of 2 cases; no verdict on time",
        ),
    ] {
        let mut gated = benchmark("easy", 1.0);
        gated.gate.as_mut().unwrap().verdict = verdict;
        let against = gated.cases[0].against.as_mut().unwrap();
        against.verdict = verdict;
        against.same_records = Some(same);
        let text = Document::from(&gated).to_text();
        assert_eq!(text.lines().last().unwrap(), format!("Verdict: {expected}."));
        assert!(text.lines().rev().skip(1).all(|line| line.chars().count() <= 80), "{text}");
    }
}

#[test]
fn a_history_breaks_at_another_machine_and_marks_other_records() {
    let mut results = vec![("a.json".to_owned(), benchmark("easy", 1.0)); 3];
    results[1].1.cases[0].signature = Some("other".into());
    results[2].1.context.threads = 8;
    results.iter_mut().for_each(|result| result.1.cases.truncate(1));
    let html = history_document(&results).to_html();
    let count = |class| html.matches(&format!("class=\"{class}\"")).count();
    assert_eq!(["join", "parting", "flag"].map(count), [1, 1, 2]);
}

#[test]
fn only_one_run_among_many_can_be_an_outlier() {
    let rings = |samples: Vec<f64>| {
        let mut result = benchmark("easy", 1.0);
        result.gate = None;
        result.peers.clear();
        result.cases.truncate(1);
        result.cases[0].timing.as_mut().unwrap().samples = samples;
        Document::from(&result).to_html().matches("dot beyond").count()
    };
    assert_eq!(rings(vec![0.1, 0.16, 0.3]), 0);
    assert_eq!(rings([vec![0.1; 20], vec![0.9]].concat()), 1);
}

/// Three runs of 100,000 puzzles, after a median start-up of 0.1 s.
fn runs(seconds: f64, cpu_seconds: f64) -> Option<Runs> {
    let usage = |seconds, cpu_seconds| Usage { seconds, cpu_seconds, instructions: None, pace: None };
    let startups = [0.01, 0.1, 0.2].map(|it| usage(it, it)).into();
    Some(Runs { stretches: 1, samples: vec![usage(seconds, cpu_seconds); 3], startups, crowded: false })
}

#[test]
fn the_samples_are_those_that_the_verdict_used() {
    let mut result = benchmark("easy", 1.0);
    result.peers.clear();
    result.cases.truncate(1);
    let case = &mut result.cases[0];
    let against = case.against.as_mut().unwrap();
    case.timing.as_mut().unwrap().runs = runs(0.5, 0.4);
    against.timing.as_mut().unwrap().runs = runs(0.3, 0.3);
    against.cpu_ratio = against.time_ratio;
    against.startup_ratio = against.time_ratio;
    let paired = Document::from(&result);
    assert!(paired.to_markdown().contains("| this run | 3 | 4.00 | 4.00 | 4.00 |\n| baseline | 3 | 2.00 |"));
    let dots = |title: &str| paired.to_html().matches(&format!("title=\"{title}\"")).count();
    assert_eq!([dots("+100.0%"), dots("+50.0%")], [3, 3], "the pairs by the clock, and by the CPU");

    // Against a saved result, the verdict goes by the passes and not by the samples of the throughput.
    result.gate.as_mut().unwrap().interleaved = false;
    let case = &mut result.cases[0];
    case.whole_list = case.timing.clone();
    case.whole_list.as_mut().unwrap().runs = runs(0.9, 0.8);
    let saved = Document::from(&result).to_markdown();
    assert!(saved.contains("| this run | 3 | 7.00 |") && !saved.contains("| baseline |"), "{saved}");
}
