//! Text, figures, line widths and scripts in a PDF.

use std::fs;

use memchr::memmem;

use crate::pdf::{list, pages, printed, texts, texts_by_page};
use crate::support::Scratch;

const TEXT: &str = "© Me\n\n# Rules\n\nOne *two* **three** [four](http://a.example).\n\n1. first\n2. second\n\n---\nOver the page.\n\n\
                    # Wings\n\n```figure\nXY-Wing\n```\n\n```puzzles\nhard\n```\n\n# The rest\n<!-- unseen -->\n";

fn book(text: &str) -> Scratch {
    Scratch::with(&[("in.txt", &list(30)), ("book.md", text)])
}

const BOOK: &str = "in.txt --order graded --book --title T --paper 6x9in --text book.md --solutions";

#[test]
fn chapters_and_levels_start_on_the_right_where_the_contents_say() {
    let pdf = printed(&book(TEXT), BOOK);
    let pages = texts_by_page(&pdf);
    assert_eq!(pages[1], ["© Me", "2"]);
    let listed = Vec::from_iter(pages[2][1..pages[2].len() - 1].iter().filter(|it| !it.starts_with("No. ")));
    let names = Vec::from_iter(listed.iter().step_by(2).map(|it| it.as_str()));
    assert_eq!(names[..4], ["Rules", "Wings", "The rest", "Easy"]);
    for line in listed.chunks(2) {
        let first = pages[3..].iter().find(|page| page[0] == *line[0]).unwrap();
        assert!(first.last() == Some(line[1]) && line[1].parse::<u32>().unwrap() % 2 == 1, "{line:?}");
    }
    assert_eq!(
        pages[3],
        ["Rules", "One two three four (http://a.example).", "1.", "first", "2.", "second", "5"]
    );
    assert_eq!(pages[4], ["Over the page.", "6"]);
    assert!(pages[5].contains(&"pincers".into()) && pages[5].iter().any(|it| it.starts_with("The pivot")));
    assert_eq!(pages[6][1], "No. 1 · Hard");
    assert!(!pages.concat().concat().contains("unseen"));
    assert_eq!(
        pdf,
        printed(&book(&format!("\u{feff}---\r\ntitle: T\r\n---\r\n{}", TEXT.replace('\n', "\r\n"))), BOOK)
    );
}

#[test]
fn long_text_is_broken_into_lines_and_pages_and_loses_nothing() {
    let words = String::from_iter((0..3000).map(|number| format!("word{number} "))) + &"x".repeat(2500);
    let pages = texts_by_page(&printed(&book(&words), "in.txt --text book.md"));
    let text_pages = pages.iter().take_while(|page| !page[0].starts_with("No. "));
    let lines = Vec::from_iter(text_pages.flat_map(|page| page[..page.len() - 1].to_vec()));
    assert!(lines.iter().all(|line| line.len() < 110));
    assert_eq!(lines.concat().replace(' ', ""), words.replace(' ', ""));
}

#[test]
fn what_cannot_be_printed_is_refused_with_its_line() {
    for (text, fault) in [
        ("![a](b.png)", "an image cannot"),
        ("| a |\n| - |\n| b |", "a table cannot"),
        ("a <b>c</b>", "HTML cannot"),
        ("<!-- a\n\n# Two", "this block is not closed"),
        ("```figure\nx-wing\n\n# Two\n\n```figure\nx-wing\n```", "this block is not closed"),
        ("    a  b", "code, which"),
        ("数独", "the PDF's font has no '数'"),
        ("```figur\nx-wing\n```", "a fenced block is"),
        ("```figure\nx-wong\n```", "a figure starts with a technique"),
        (&format!("```figure\njellyfish\n{}```", crate::support::easy_line()), "this puzzle has no position"),
        ("```puzzles\nGentle\n```", "no puzzle has the level \"Gentle\", only [\"Easy\""),
        ("```puzzles\neasy\nEasy\n```", "an earlier block"),
    ] {
        let scratch = book(&format!("# One\n\n{text}\n"));
        let ran = scratch.run(&format!("print --output out.pdf {BOOK}"));
        assert!(
            ran.status == 2 && ran.stderr.contains(&format!("book.md, line 3: {fault}")),
            "{}",
            ran.stderr
        );
        assert_eq!(scratch.file_names(), ["book.md", "in.txt"]);
    }
}

/// The first operand of each use of an operator.
fn operands<'a>(content: &'a str, operator: &'a str) -> impl Iterator<Item = f32> + 'a {
    content.lines().filter_map(move |line| line.strip_suffix(operator)?.split(' ').next()?.parse().ok())
}

#[test]
fn no_line_is_thinner_than_asked() {
    for (option, least) in [("", 0.75), ("--line-width 1.5pt", 1.5)] {
        let pdf = printed(&book(TEXT), &format!("{BOOK} --per-page 1 --solutions-per-page 12 {option}"));
        let all = pages(&pdf).join("\n");
        assert!(operands(&all, " w").fold(9.0, f32::min) == least);
        let lines = Vec::from_iter(all.lines());
        for pair in lines.windows(2).filter(|pair| pair[1].starts_with("/Grid")) {
            let scale = operands(pair[0], " cm").next().unwrap();
            let name = pair[1].strip_suffix("Do").unwrap();
            let object = String::from_utf8_lossy(&pdf[memmem::find(&pdf, name.as_bytes()).unwrap()..][..30]);
            let start =
                memmem::find(&pdf, format!("\n{} 0 obj", object.split(' ').nth(1).unwrap()).as_bytes())
                    .unwrap();
            let grid = String::from_utf8_lossy(&pdf[start..][..400]);
            let thinnest = scale * operands(&grid, " w").fold(99.0, f32::min);
            assert!((least..least + 0.02).contains(&thinnest), "{thinnest}");
        }
    }
}

#[test]
fn large_print_is_large_and_black_throughout() {
    let scratch = book("");
    let pdf = printed(&scratch, "in.txt --large-print --solutions --paper 6x9in --title T");
    let mut scale = 1.0;
    for line in pages(&pdf).join("\n").lines() {
        match line.split(' ').collect::<Vec<_>>()[..] {
            [factor, .., "cm"] => scale = factor.parse().unwrap(),
            ["Q"] => scale = 1.0,
            [_, size, "Tf"] => assert!(scale * size.parse::<f32>().unwrap() >= 16.0, "{line}"),
            [grey, "g"] => assert_eq!(grey, "0"),
            _ => {}
        }
    }
    assert_eq!(texts(&pdf, "No. ").len(), 60);
    let ran = scratch.run("print in.txt --large-print --solutions-per-page 12 --output small.pdf");
    assert!(ran.status == 2 && ran.stderr.contains("--solutions-per-page 6"), "{}", ran.stderr);
}

#[test]
fn a_path_goes_to_a_pdf_or_to_pictures() {
    let scratch = book("");
    let explained = scratch.run("explain in.txt --line 2 --short --order graded --json --report a.pdf");
    let steps = crate::support::json_lines(&explained.stdout)[0]["steps"].as_array().unwrap().clone();
    let words = texts_by_page(&fs::read(scratch.0.path().join("a.pdf")).unwrap()).concat().join(" ");
    scratch.run("explain in.txt --line 2 --short --order graded --report steps/%n.svg");
    assert_eq!(fs::read_dir(scratch.0.path().join("steps")).unwrap().count(), steps.len());
    for (number, step) in (1..).zip(&steps) {
        let sentence = step["sentence"].as_str().unwrap();
        assert!(
            words.contains(sentence) && scratch.read(&format!("steps/{number}.svg")).contains(sentence),
            "{sentence}"
        );
    }
}

#[test]
#[cfg(unix)]
fn the_guide_to_a_book_that_teaches_runs() {
    let scratch = Scratch::with(&[]);
    scratch.follow(include_str!("../../docs/guides/teaching.md"));
    let pdf = fs::read(scratch.0.path().join("book.pdf")).unwrap();
    assert!(memmem::find(&pdf, b"[0 0 432 648]").is_some());
    assert_eq!(texts(&pdf, "No. ").iter().filter(|it| it.ends_with("· XY-Wing")).count(), 8);
    assert_eq!(texts(&fs::read(scratch.0.path().join("drills.pdf")).unwrap(), "No. ").len(), 12);
}
