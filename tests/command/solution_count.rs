//! The field `solutions`, and its limit.

use ninefold::Puzzle;
use serde_json::json;

use crate::support::{PUZZLES, Scratch, json_lines};

/// Tries every digit in the blank that has the fewest.
fn count_plainly(cells: &mut [u8; 81]) -> u64 {
    let sees =
        |a: usize, b: usize| a / 9 == b / 9 || a % 9 == b % 9 || (a / 27, a % 9 / 3) == (b / 27, b % 9 / 3);
    let free = |at: usize| {
        let taken =
            (0..81).filter(|&other| sees(at, other)).fold(0_u16, |taken, other| taken | 1 << cells[other]);
        Vec::from_iter((1..=9).filter(|digit| taken >> digit & 1 == 0))
    };
    let blanks = (0..81).filter(|&at| cells[at] == 0).map(|at| (at, free(at)));
    let Some((at, digits)) = blanks.min_by_key(|(_, digits)| digits.len()) else { return 1 };
    let mut count = 0;
    for digit in digits {
        cells[at] = digit;
        count += count_plainly(cells);
    }
    cells[at] = 0;
    count
}

/// Lines with their numbers of solutions: none, one, and for minimal puzzles less a clue, several.
fn counted_lines() -> Vec<(String, u64)> {
    let mut lines = vec![(format!("11{}\n", ".".repeat(79)), 0), (format!("{}\n", PUZZLES[0]), 1)];
    for puzzle in &PUZZLES[..12] {
        let mut cells = puzzle.to_bytes().unwrap();
        *cells.iter_mut().find(|cell| **cell != 0).unwrap() = 0;
        lines.push((format!("{}\n", Puzzle::from_bytes(&cells).unwrap()), count_plainly(&mut cells)));
    }
    lines
}

#[test]
fn solutions_are_counted_up_to_the_limit_and_select_and_sort() {
    let mut lines = counted_lines();
    assert!(lines.iter().any(|it| (2..20).contains(&it.1)) && lines.iter().any(|it| it.1 > 50), "{lines:?}");
    let text = |lines: &[(String, u64)]| String::from_iter(lines.iter().map(|(line, _)| line.as_str()));
    let scratch = Scratch::with(&[("a.txt", &text(&lines))]);
    for (flag, limit) in
        [("", 1000), ("--max-solutions 1", 1), ("--max-solutions 20", 20), ("--max-solutions 99999", 99999)]
    {
        let records =
            json_lines(&scratch.run(&format!("classify a.txt --with solutions {flag} --records -")).stdout);
        let expected = lines.iter().map(|(_, count)| json!(count.min(&limit)));
        assert!(records.iter().map(|record| record["solutions"].clone()).eq(expected), "{flag}");
    }
    for (test, range) in
        [("=0", 0..=0), ("=1", 1..=1), ("=2..50", 2..=50), (">50", 51..=u64::MAX), ("<=50", 0..=50)]
    {
        let expected = Vec::from_iter(lines.iter().filter(|(_, count)| range.contains(count)).cloned());
        assert_eq!(
            scratch.run(&format!("filter a.txt --where solutions{test}")).stdout,
            text(&expected),
            "{test}"
        );
    }
    lines.retain(|&(_, count)| count > 1);
    lines.sort_by_key(|&(_, count)| std::cmp::Reverse(count.min(1000)));
    assert_eq!(
        scratch.run("filter a.txt --where solutions>1 --sort solutions:desc --limit 5").stdout,
        text(&lines[..5])
    );
}

#[test]
fn the_limit_is_stored_and_never_mistaken_for_a_count() {
    let scratch = Scratch::with(&[("a.txt", &".".repeat(81)), ("b.txt", &PUZZLES[0].to_string())]);
    let summary = scratch.run("classify a.txt --with solutions --max-solutions 7 --report a.json").stdout;
    assert!(
        summary.contains("  7 or more ") && scratch.json("a.json")["options"]["max_solutions"] == 7,
        "{summary}"
    );
    scratch.run("classify b.txt --with solutions --report b.json");
    for (arguments, cause) in [
        ("merge a.json b.json", "only a.json was made with --max-solutions 7"),
        (
            "filter a.txt --where solutions<5000",
            "stops at 1000, which stands for that many or more; raise --max-solutions",
        ),
        ("generate --count 1 --where solutions>1", "exactly one solution"),
        ("filter a.txt --where solutions>7 --max-solutions 7", "stops at 7"),
        ("classify a.txt --with solutions --max-solutions 0", "--max-solutions must be from 1 to"),
    ] {
        let ran = scratch.run(arguments);
        assert!(ran.status == 2 && ran.stderr.contains(cause), "{arguments}: {}", ran.stderr);
    }
}
