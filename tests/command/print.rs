//! `print`, checked by reading the pages back.

use std::fs;

use memchr::memmem;

use crate::pdf::{grids, lines, list, pages, printed, shown, texts, texts_by_page};
use crate::support::{PUZZLES, Scratch, easy_line, json_lines, solution};

#[test]
fn every_layout_shows_the_puzzles_and_then_their_solutions() {
    let scratch = Scratch::with(&[("in.txt", &list(7))]);
    let solutions: String = PUZZLES[..7].iter().map(|puzzle| solution(puzzle) + "\n").collect();
    for (paper, size) in [("a4", "[0 0 595.276 841.89]"), ("Letter", "[0 0 612 792]")] {
        for (per_page, count) in [(1, 14), (2, 8), (4, 4), (6, 4), (9, 2), (12, 2)] {
            let pdf = printed(&scratch, &format!("in.txt --paper {paper} --per-page {per_page} --solutions"));
            assert!(memmem::find(&pdf, size.as_bytes()).is_some());
            let numbers = pages(&pdf).into_iter().map(|page| page.lines().rev().find_map(shown).unwrap());
            assert!(numbers.eq((1..=count).map(|number| number.to_string())));
            assert_eq!(lines(&grids(&pdf, "")), list(7) + &solutions);
            assert_eq!(lines(&grids(&pdf, "Bold")), list(7).repeat(2));
            let captions = texts(&pdf, "No. ");
            let numbered = |caption: &String| caption.split(" · ").next().unwrap().to_owned();
            let again = captions[..7].iter().map(|it| if per_page > 6 { numbered(it) } else { it.clone() });
            assert!(captions[..7].iter().all(|it| it.contains(" · ")) && again.eq(captions[7..].to_vec()));
        }
    }
}

#[test]
fn sorting_is_stable_and_agrees_with_classify_on_any_thread_count() {
    let scratch = Scratch::with(&[("in.txt", &list(60))]);
    let order = ["naked-single", "hidden-single", "pointing", "naked-pair", "xy-wing"];
    let arguments = format!("in.txt --order {}", order.join(","));
    let mut records = json_lines(&scratch.run(&format!("classify {arguments} --records -")).stdout);
    let rank = |record: &serde_json::Value| {
        order.iter().position(|&name| record["status"] == "solved" && record["hardest"] == name).unwrap_or(5)
    };
    records.sort_by_key(rank);
    let pdf = printed(&scratch, &format!("{arguments} --sort grade --threads 3"));
    let sorted: String = records.iter().map(|it| format!("{}\n", it["puzzle"].as_str().unwrap())).collect();
    assert_eq!(lines(&grids(&pdf, "")), sorted);
    let labels = ["Easy", "Easy", "Medium", "Medium", "Hard", "Ungraded"];
    let captions = records.iter().zip(1..).map(|(it, number)| format!("No. {number} · {}", labels[rank(it)]));
    assert_eq!(texts(&pdf, "No. "), captions.collect::<Vec<_>>());
    assert_eq!(rank(&records[59]), 5);
    assert_eq!(pdf, printed(&scratch, &format!("{arguments} --sort grade --threads 1")));
}

#[test]
fn titles_and_kept_labels_stay_text_and_are_cut_to_fit() {
    let (puzzle, long) = (&PUZZLES[0], "W".repeat(200));
    let table = format!("puzzle,name\n{puzzle},Zoë’s) Tj \\ €5\n{puzzle},\n{puzzle},{long}\n");
    let scratch = Scratch::with(&[("in.csv", &table)]);
    let pdf = printed(&scratch, &format!("in.csv --keep name --title {long}"));
    let captions = texts(&pdf, "No. ");
    assert_eq!(captions[..2], ["No. 1 · Zoë’s) Tj \\ €5", "No. 2"]);
    assert!(captions[2].ends_with("W…") && texts(&pdf, "W")[0].ends_with("W…"));
}

#[test]
fn pencil_marks_are_drawn() {
    let marks: String = easy_line()
        .trim()
        .chars()
        .skip(1)
        .map(|given| "123456789".replace(|digit| digit != given, "."))
        .collect();
    let scratch = Scratch::with(&[("in.txt", &format!("123456789{marks}\n"))]);
    let cells = &grids(&printed(&scratch, "in.txt"), "")[0];
    assert_eq!((&*cells[0], cells[1..].concat()), ("123456789", easy_line()[1..81].to_owned()));
}

#[test]
fn refusals_name_their_cause_and_leave_no_file() {
    let bad = format!("{}{}\n11{}\n", list(1), ".".repeat(81), ".".repeat(79));
    let scratch =
        Scratch::with(&[("bad.txt", &bad), ("in.csv", &format!("puzzle,name\n{},独\n", PUZZLES[0]))]);
    for (arguments, message) in [
        ("bad.txt", "bad.txt, line 2: the puzzle has more than one solution"),
        ("bad.txt", "bad.txt, line 3: the puzzle has no solution"),
        ("in.csv --keep name", "in.csv, line 2: the PDF's font has no '独' (U+72EC)"),
        ("in.csv --font in.csv", "in.csv is no TrueType or OpenType font"),
        ("in.csv --paper 3x4in --per-page 12", "under 2 cm"),
        ("in.csv --title 数独", "no '数' (U+6570)"),
        ("in.csv --per-page 3", "1, 2, 4, 6"),
        ("-", "no puzzle to print"),
    ] {
        let ran = scratch.run(&format!("print --output out.pdf {arguments}"));
        assert!(ran.status == 2 && ran.stderr.contains(message), "{arguments}: {}", ran.stderr);
        assert_eq!(scratch.file_names(), ["bad.txt", "in.csv"]);
    }
}

#[test]
fn a_malformed_line_is_reported_and_the_rest_printed() {
    let scratch = Scratch::with(&[("in.txt", &format!("{}{}\n{}", list(2), ".".repeat(80), list(1)))]);
    let ran = scratch.run("print in.txt --output out.pdf");
    assert!(ran.status == 1 && ran.stderr.contains("in.txt, line 3"), "{}", ran.stderr);
    let pdf = fs::read(scratch.0.path().join("out.pdf")).unwrap();
    assert_eq!(lines(&grids(&pdf, "")), list(2) + &list(1));
}

#[test]
fn a_book_has_a_section_and_a_contents_line_for_each_level() {
    let row = |place: usize| format!("{},{},n{place}\n", PUZZLES[place], ["Łatwe", "Δύσκολα"][place % 2]);
    let scratch =
        Scratch::with(&[("in.csv", &format!("puzzle,level,name\n{}", String::from_iter((0..9).map(row))))]);
    let pdf = printed(
        &scratch,
        "in.csv --book --title Żółć --keep name --level kept.level --paper 6x9in --gutter 6mm --solutions-per-page 9",
    );
    assert!(memmem::find(&pdf, b"[0 0 432 648]").is_some());
    let by_level = || [0, 2, 4, 6, 8, 1, 3, 5, 7].into_iter();
    let puzzles = String::from_iter(by_level().map(|place| format!("{}\n", PUZZLES[place])));
    assert_eq!(lines(&grids(&pdf, "Bold")), puzzles.repeat(2));
    let captions = by_level().zip(1..).map(|(place, number)| format!("No. {number} · n{place}"));
    assert_eq!(texts(&pdf, "No. ")[3..12], Vec::from_iter(captions));
    assert_eq!(texts(&pdf, "No. ")[..3], ["No. 1 to 5", "No. 6 to 9", "No. 1 to 9"]);

    let pages = texts_by_page(&pdf);
    assert_eq!(pages[0], ["Żółć"]);
    let contents = pages.iter().find(|page| page.iter().any(|it| it == "Contents")).unwrap();
    for level in ["Łatwe", "Δύσκολα", "Solutions"] {
        let line = contents.iter().position(|it| it.starts_with(level)).unwrap();
        let number = contents[line..].iter().find(|it| it.parse::<u32>().is_ok()).unwrap();
        let first = pages.iter().find(|page| *page != contents && page.iter().any(|it| it.contains(level)));
        assert_eq!(first.unwrap().last(), Some(number), "{level}");
    }
}

#[test]
fn single_grids_get_a_picture_each() {
    let scratch = Scratch::with(&[("in.txt", &list(2))]);
    assert_eq!(scratch.run("print in.txt --solutions --output grids/%n.svg").status, 0);
    for (number, puzzle) in (1..).zip(&PUZZLES[..2]) {
        for (suffix, digits) in [("", puzzle.to_string()), ("-solution", solution(puzzle))] {
            // Each digit has an outline, and another for each of its holes.
            let outlines = digits.matches(char::is_numeric).count()
                + digits.matches(['4', '6', '8', '9']).count()
                + digits.matches('8').count();
            assert_eq!(scratch.read(&format!("grids/{number}{suffix}.svg")).matches('Z').count(), outlines);
        }
    }
    let ran = scratch.run("print in.txt --output grids/one.svg");
    assert!(ran.status == 2 && ran.stderr.contains("%n"), "{}", ran.stderr);
}

#[test]
fn a_set_of_pictures_replaces_the_one_before_it_whole_or_not_at_all() {
    let scratch =
        Scratch::with(&[("three.txt", &list(3)), ("two.txt", &format!("{}\n{}\n", PUZZLES[7], PUZZLES[8]))]);
    assert_eq!(scratch.run("print three.txt --solutions --output %n.svg").status, 0);
    let first = scratch.read("1.svg");
    std::fs::write(scratch.0.path().join("9.svg"), &first).unwrap();
    let second = scratch.0.path().join("2.svg");
    std::fs::remove_file(&second).and_then(|()| std::fs::create_dir(&second)).unwrap();
    let before = scratch.file_names();
    assert_eq!(scratch.run("print two.txt --output %n.svg").status, 2);
    assert_eq!((scratch.file_names(), &scratch.read("1.svg")), (before, &first));
    std::fs::remove_dir(&second).unwrap();
    assert_eq!(scratch.run("print two.txt --output %n.svg").status, 0);
    assert_ne!(scratch.read("1.svg"), first);
    assert_eq!(scratch.run("print two.txt --output %n.pdf").status, 2);
    assert_eq!(scratch.file_names(), ["1.svg", "2.svg", "9.svg", "three.txt", "two.txt"]);
}
