//! `explore` without a budget, `solve --all` and `minimize --all`.

use crate::support::{PUZZLES, Scratch, solution};

fn with_list() -> Scratch {
    Scratch::with(&[(
        "list.txt",
        &format!("{}\n{}\n{}\n", PUZZLES[0], PUZZLES[1], PUZZLES[0].random_isomorph(1)),
    )])
}

#[test]
fn conditions_sorts_and_limits_do_what_filter_does_with_all_neighbours() {
    let scratch = with_list();
    let all = scratch.run("explore list.txt").stdout;
    for flags in [
        "--grade hard --where er<7",
        "--limit 7",
        "--sort effort:desc --limit 9",
        "--status stuck --sort open",
    ] {
        let ran = scratch.run(&format!("explore list.txt {flags} --threads 3"));
        assert!(ran.status == 0 && !ran.stdout.is_empty(), "{flags}");
        assert_eq!(
            ran.stdout,
            scratch.pipe(&format!("filter {flags}"), all.as_bytes(), 4096).stdout,
            "{flags}"
        );
    }
}

#[test]
fn what_cannot_be_done_is_refused_with_the_reason() {
    let scratch = with_list();
    for (flags, reason) in [
        ("--drop 0 --add 0", "both 0"),
        ("--drop 10", "at most 9"),
        ("--same-pattern --drop 2 --add 1", "must be equal"),
        ("--budget 1", "as in --sort er:desc"),
        ("--sort line", "cannot sort new puzzles by line"),
        ("--where kept.id=1", "cannot test new puzzles on"),
        ("--where er>9 --where er<9.1", "no puzzle can pass er<9.1"),
        ("--needs x-wing", "--hardest x-wing"),
    ] {
        let ran = scratch.run(&format!("explore list.txt {flags}"));
        assert!(ran.status == 2 && ran.stderr.contains(reason), "{flags}: {}", ran.stderr);
    }
}

#[test]
fn a_hopeless_search_ends_at_once_with_the_reason() {
    let scratch = with_list();
    std::fs::write(scratch.0.path().join("pattern.txt"), "x..".repeat(27)).unwrap();
    for (arguments, reason) in [
        ("pattern.txt --same-pattern --sort er --budget 600", "x is a blank"),
        ("list.txt --clues 16 --sort er --budget 600", "fewer than 17"),
        ("list.txt --same-pattern --clues 40 --sort er --budget 600", "number of clues"),
        ("list.txt --drop 9 --add 9 --clues 40", "number of clues"),
    ] {
        let ran = scratch.run(&format!("explore {arguments}"));
        assert!(ran.stdout.is_empty() && ran.stderr.contains(reason), "{arguments}: {}", ran.stderr);
    }
}

#[test]
fn malformed_lines_and_puzzles_that_are_given_up_are_reported() {
    let scratch = with_list();
    let ran = scratch.pipe("explore --add 0", format!("{}\n1.3..\n", PUZZLES[0]).as_bytes(), 99);
    assert!(
        ran.status == 1 && ran.stderr.contains("line 2") && ran.stderr.contains("no new neighbour"),
        "{}",
        ran.stderr
    );
    let ran = scratch.run("explore list.txt --time-limit 1e-9");
    assert!(ran.status == 1 && ran.stderr.contains("longer than --time-limit"), "{}", ran.stderr);
    let in_time = scratch.run("explore list.txt --where er>7 --time-limit 600");
    assert_eq!((in_time.status, in_time.stdout), (0, scratch.run("explore list.txt --where er>7").stdout));
}

#[test]
fn all_solutions_stop_at_the_limit_and_say_so() {
    // Two rows of a band can swap, so this has at least two solutions.
    let several = format!("{}{}", ".".repeat(18), &solution(&PUZZLES[0])[18..]);
    let list = format!("{}\n11{}\n1.3..\n{several}\n", PUZZLES[0], ".".repeat(79));
    let scratch =
        Scratch::with(&[("list.txt", &list), ("several.txt", &several), ("empty.txt", &".".repeat(81))]);
    let ran = scratch.run("solve --all list.txt");
    let lines = Vec::from_iter(ran.stdout.lines());
    assert_eq!(lines[..3], [&solution(&PUZZLES[0]), "no-solution", "malformed"]);
    let count = lines.len() - 3;
    let whole = scratch.run(&format!("solve --all several.txt --max-solutions {count}"));
    assert_eq!((count > 1, whole.stdout.lines().count(), whole.stderr.as_str()), (true, count, ""));
    let cut = scratch.run("solve --all empty.txt --max-solutions 3000");
    assert_eq!((cut.status, cut.stdout.lines().count()), (0, 3000));
    assert!(cut.stderr.contains("empty.txt, line 1: the solutions stop at 3,000"), "{}", cut.stderr);
    assert_eq!(
        scratch.run("minimize --all list.txt").stdout,
        format!("{}\nno-solution\nmalformed\nmultiple-solutions\n", PUZZLES[0])
    );
}

#[test]
fn an_endless_list_ends_at_the_time_limit_and_the_next_follows() {
    let scratch = Scratch::with(&[("list.txt", &format!("{}\n{}\n", solution(&PUZZLES[0]), PUZZLES[1]))]);
    let ran = scratch.run("minimize --all list.txt --time-limit 0.3");
    assert!(ran.stdout.ends_with(&format!("timed-out\n{}\n", PUZZLES[1])));
    assert!(ran.status == 1 && ran.stderr.contains("list.txt, line 1"), "{}", ran.stderr);
}
