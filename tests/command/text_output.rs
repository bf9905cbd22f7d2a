//! The summary, and the output of `solve`, `generate` and `techniques`.

use ninefold::{Ordering, Technique};

use crate::support::{PUZZLES, Scratch, mixed_list, solution};

fn assert_fits_a_terminal(text: &str) {
    text.lines().for_each(|line| assert!(line.chars().count() <= 80, "{line}"));
}

#[test]
fn the_summary_charts_the_report() {
    let scratch = Scratch::with(&[("a.txt", &mixed_list())]);
    let summary = scratch.run("classify a.txt --counts --essential --assume-unique --report r.json").stdout;
    assert_fits_a_terminal(&summary);
    for (status, count) in scratch.json("r.json")["status"].as_object().unwrap() {
        let start = [status.clone(), count.to_string()];
        let shown = summary.lines().any(|line| line.split_whitespace().take(2).eq(&start));
        assert_eq!(shown, *count != 0, "{status} in {summary}");
    }
    assert!(summary.contains('█') && summary.contains("sweeps per puzzle"));
}

#[test]
fn solutions_line_up_with_the_input() {
    let text = format!("# list\n{}\n1.3..\n{}\n11{}\n", PUZZLES[0], ".".repeat(81), ".".repeat(79));
    let ran = Scratch::with(&[("a.txt", &text)]).run("solve a.txt");
    assert_eq!(
        ran.stdout,
        format!("{}\nmalformed\nmultiple-solutions\nno-solution\n", solution(&PUZZLES[0]))
    );
    assert_eq!(ran.status, 1);
}

#[test]
fn only_the_seed_decides_what_is_generated() {
    let scratch = Scratch::with(&[]);
    let unseeded = scratch.run("generate --count 20 --threads 1");
    let seed = unseeded.stderr.strip_prefix("seed: ").unwrap().trim();
    let longer =
        scratch.run(&format!("generate --count 31 --threads 3 --backend portable --seed {seed}")).stdout;
    assert_eq!((unseeded.stdout.lines().count(), longer.lines().count()), (20, 31));
    assert!(longer.starts_with(&unseeded.stdout), "seed {seed}");
    assert_ne!(scratch.run("generate --count 20").stdout, unseeded.stdout);
    assert_eq!(scratch.run("generate --count 0").stdout, "");
}

#[test]
fn every_technique_and_preset_is_listed() {
    let list = Scratch::with(&[]).run("techniques").stdout;
    assert_fits_a_terminal(&list);
    let presets = Ordering::presets().map(|(name, _)| name.to_owned());
    for name in Technique::all().map(|technique| technique.to_string()).chain(presets) {
        assert!(list.contains(&format!("\n  {name}")), "{name}");
    }
}
