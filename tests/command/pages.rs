//! Reports as web pages, Markdown and CSV, and the examples and ratings that they draw.

use serde_json::{Value, json};

use crate::support::{PUZZLES, Scratch, easy_line, json_lines, mixed_list, solution};

#[test]
fn examples_are_the_first_of_their_kind() {
    let scratch = Scratch::with(&[("a.txt", &(mixed_list() + "\n").repeat(200))]);
    let ran = scratch.run("classify a.txt --threads 3 --records - --report r.json --report r.html");
    let mut firsts: Vec<Value> = Vec::new();
    for record in json_lines(&ran.stdout) {
        let hardest = if record["status"] == "stuck" { &record["status"] } else { &record["hardest"] };
        if !hardest.is_null() && firsts.iter().all(|first| first["hardest"] != *hardest) {
            firsts.push(json!({"hardest": hardest, "file": "a.txt", "line": record["line"], "puzzle": record["puzzle"]}));
        }
    }
    let report = scratch.json("r.json");
    let page = scratch.read("r.html");
    let examples = report["run"]["examples"].as_array().unwrap();
    assert!(examples.len() > 3 && examples.len() == firsts.len());
    for first in &firsts {
        assert!(examples.contains(first) && page.contains(first["puzzle"].as_str().unwrap()), "{first}");
    }
}

#[test]
fn ratings_are_counted_and_ids_are_not() {
    let easy = easy_line();
    let row = |place: usize| {
        let score = ["1,5", "1.50", "12", "?"][place % 4];
        let level = ["soft", "firm"][place % 2];
        format!("{};{};{score};{level};name {place}\n", easy.trim(), place * 7 % 400)
    };
    let text = "puzzle;key;score;level;title\n".to_owned() + &(0..400).map(row).collect::<String>();
    let scratch = Scratch::with(&[("a.csv", &text)]);
    scratch.run("classify a.csv --keep key,score,level,title --report r.json --report r.html");
    let expected = json!([
        {"column": "score", "scale": "numbers", "unrated": 100, "by_hardest": {"naked-single": {"1.5": 200, "12": 100}}},
        {"column": "level", "scale": "labels", "unrated": 0, "by_hardest": {"naked-single": {"firm": 200, "soft": 200}}},
    ]);
    assert_eq!(scratch.json("r.json")["run"]["ratings"], expected);
    assert!(scratch.read("r.html").contains("Scale: 1.5 to 12"));
}

#[test]
fn text_from_files_stays_text() {
    let rows: String = PUZZLES.iter().map(|puzzle| format!("{puzzle},<script>\n")).collect();
    let scratch = Scratch::with(&[("a&b.csv", &format!("puzzle,<img>\n{rows}"))]);
    scratch.run("classify a&b.csv --keep <img> --report r.html");
    let page = scratch.read("r.html");
    for (raw, escaped) in [("<script>", "&lt;script&gt;"), ("<img>", "&lt;img&gt;"), ("a&b", "a&amp;b")] {
        assert!(!page.contains(raw) && page.contains(escaped), "{raw}");
    }
}

#[test]
fn control_characters_are_spelled_out() {
    let rows: String = PUZZLES.iter().map(|puzzle| format!("{puzzle},be\u{7}ll\n")).collect();
    // A control character that every system allows in a file's name.
    let scratch = Scratch::with(&[("a\u{9b}.csv", &format!("puzzle,level\n{rows}"))]);
    for (command, spelled) in [
        ("classify a\u{9b}.csv --keep level", r"be\u{7}ll"),
        ("compare a\u{9b}.csv --order singles --order basic", r"from a\u{9b}.csv</title>"),
        ("explain a\u{9b}.csv --line 2", r">Step by step: a\u{9b}.csv"),
    ] {
        scratch.run(&format!("{command} --report r.html"));
        let page = scratch.read("r.html");
        assert!(page.contains(spelled) && !page.contains(['\u{7}', '\u{9b}']), "{command}");
    }
}

#[test]
fn every_class_on_a_page_is_in_its_style_sheet() {
    let scratch =
        Scratch::with(&[("a.txt", &mixed_list()), ("b.json", include_str!("stored/bench-v1.json"))]);
    let explain = format!("explain {}", PUZZLES[1]);
    for command in ["classify a.txt", "compare a.txt --ablate", &explain, "bench --history b.json"] {
        scratch.run(&format!("{command} --report r.html"));
        let page = scratch.read("r.html");
        let (style, body) = page.split_once("</style>").unwrap();
        let attributes = body.split(" class=\"").skip(1).map(|rest| rest.split_once('"').unwrap().0);
        let classes: Vec<_> = attributes.flat_map(str::split_whitespace).collect();
        assert!(classes.len() > 5, "{command}");
        for class in classes {
            assert!(style.contains(&format!(".{class}")), "{command}: {class}");
        }
    }
}

#[test]
fn empty_input_gives_a_page() {
    let scratch = Scratch::with(&[]);
    assert_eq!(scratch.run("classify - --report r.html").status, 0);
    let page = scratch.read("r.html");
    assert!(page.contains("<p>0 puzzles") && !page.contains("NaN"));
}

#[test]
fn a_comparison_shows_its_pairs_and_their_examples() {
    let scratch = Scratch::with(&[("a.txt", &mixed_list())]);
    scratch.run("compare a.txt --order few=singles --order human --report r.json --report r.html");
    let report = scratch.json("r.json");
    let page = scratch.read("r.html");
    assert!(page.contains("few against human"));
    assert!(page.contains(&format!("only human</th><td>{}<", report["pairs"][0]["only_b"])));
    assert!(page.contains(report["run"]["pairs"][0]["examples"][0]["puzzle"].as_str().unwrap()));
    scratch.run("compare a.txt --order basic --ablate --report r.html");
    assert!(scratch.read("r.html").contains("Without each technique"));
}

/// The fields of a line of CSV.
fn csv_fields(line: &str) -> Vec<String> {
    let mut fields = vec![String::new()];
    let mut is_quoted = false;
    for character in line.chars() {
        match character {
            '"' => is_quoted = !is_quoted,
            ',' if !is_quoted => fields.push(String::new()),
            _ => fields.last_mut().unwrap().push(character),
        }
    }
    fields
}

#[test]
fn every_report_in_every_format_names_its_ordering_and_keeps_text_as_text() {
    const HOSTILE: &str = "=<i>|*\u{7}";
    let row = |puzzle| format!("{puzzle},{},{HOSTILE}\n", solution(puzzle));
    let list = format!("puzzle,answer,level\n{}", String::from_iter(PUZZLES[..12].iter().map(row)));
    let scratch = Scratch::with(&[("=a.csv", &list)]);
    let order = "--order singles,pointing";
    for command in [
        format!("classify =a.csv {order} --keep level"),
        format!("score =a.csv {order} --answer answer --keep level"),
        format!("compare =a.csv {order} --order x{}=basic", &HOSTILE[1..]),
        format!("bench =a.csv {order} --no-times --label {HOSTILE} --save b.json"),
        "bench --history b.json".into(),
    ] {
        let ran = scratch.run(&format!("{command} --report r.html --report r.md --report r.csv"));
        assert_eq!(ran.status, 0, "{command}: {}", ran.stderr);
        let page = scratch.read("r.html");
        let markdown = scratch.read("r.md");
        let csv = scratch.read("r.csv");
        for text in [&ran.stdout, &page, &markdown, &csv] {
            assert!(text.contains("naked-single, hidden-single, pointing"), "{command}: {text}");
            assert!(!text.contains('\u{7}'), "{command}: {text}");
        }
        assert!(page.contains(r"&lt;i&gt;|*\u{7}") && !page.contains("<i>"), "{command}");
        assert!(markdown.contains(r"&lt;i&gt;\|\*\\u{7}") && !markdown.contains("<i>"), "{markdown}");
        assert!(csv.starts_with("section,table,row,column,value,low,high,text\n"));
        assert!(csv.contains(r"<i>|*\u{7}"), "{csv}");
        for fields in csv.lines().skip(1).map(csv_fields) {
            assert!(fields.len() == 8 && fields.iter().all(|it| !it.starts_with('=')), "{fields:?}");
            assert!(fields[4..7].iter().all(|it| it.is_empty() || it.parse::<f64>().is_ok()), "{fields:?}");
        }
    }
}

#[test]
fn csv_has_the_plain_numbers_of_the_report() {
    let scratch = Scratch::with(&[("a.txt", &(mixed_list() + "\n").repeat(40))]);
    scratch.run("classify a.txt --order basic --report r.json --report r.csv");
    let report = scratch.json("r.json");
    let csv = scratch.read("r.csv");
    let solved = report["status"]["solved"].as_f64().unwrap();
    let share = solved / report["records"].as_f64().unwrap();
    assert!(solved > 1000.0, "a number that people would see with a comma");
    assert!(
        csv.contains(&format!("\nStatus,,solved,records,{solved},,,\nStatus,,solved,share,{share},,,\n"))
    );
}
