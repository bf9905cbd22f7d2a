//! Every row gives one record or is counted, and no solution passes for a puzzle.

use super::*;

fn found(text: &str) -> (Vec<String>, u64) {
    read(text.as_bytes(), &[], 50).unwrap()
}

fn with_column(text: &str, column: &str, keep: &[&str]) -> Vec<String> {
    read_with(text.as_bytes(), &ReadOptions { column: Some(column.into()), ..keeping(keep) }, 50).unwrap().0
}

fn refusal(text: &str) -> String {
    read(text.as_bytes(), &[], 50).unwrap_err()
}

#[test]
fn a_solution_after_its_puzzle_is_skipped_and_counted() {
    let (a, solved_a) = sample(1);
    let (b, solved_b) = sample(2);
    let rows = |cells: &str| grid(cells, ".", "", "\n");
    for text in [
        format!("{a}\n{solved_a}\n{b}\n\n{solved_b}\n"),
        format!("{a}\n{}{}{solved_b}\n", rows(&solved_a), rows(&b)),
        format!("{a}\n{b}\n# Answers\n{solved_a}\n{solved_b}\n"),
        format!("id,grid\n1,{a}\n2,{solved_a}\n3,{b}\n4,{solved_b}\n"),
        format!("[\"{a}\",\"{solved_a}\",\"{b}\",\"{solved_b}\"]"),
        format!("<l><g>{a}</g><g>{solved_a}</g><g>{b}</g><g>{solved_b}</g></l>"),
    ] {
        assert_eq!(found(&text), (vec![a.clone(), b.clone()], 2), "{text}");
    }
}

#[test]
fn a_table_that_is_stored_by_columns_is_read_by_rows() {
    let (a, solved_a) = sample(1);
    let (b, solved_b) = sample(2);
    let text = format!(
        r#"{{"id":{{"0":7,"1":8}},"in":{{"0":"{a}","1":"{b}"}},"out":{{"0":"{solved_a}","1":"{solved_b}"}}}}"#
    );
    assert_eq!(read(text.as_bytes(), &["id"], 50), Ok((vec![format!("{a} 7"), format!("{b} 8")], 0)));
}

#[test]
fn a_list_of_full_grids_still_reads() {
    let (a, solved_a) = sample(1);
    let (_, solved_b) = sample(2);
    assert_eq!(
        found(&format!("{solved_a}\n{solved_a}\n{a}\n{solved_b}\n")).0,
        [&*solved_a, &solved_a, &a, &solved_b]
    );
    assert_eq!(found(&format!("{}\n{solved_a}\n", ".".repeat(81))).0.len(), 2);
    assert_eq!(found(&format!("{a}\n# already solved, with no other solutions\n{solved_b}\n")).0.len(), 2);
    assert_eq!(found(&format!("{solved_a}\n{}\n{solved_b}\n", &solved_a[1..])).0[2], solved_b);
    assert_eq!(found(&format!("{{\"grid\":\"{solved_a}\"}}\n{{\"grid\":\"{solved_b}\"}}\n")).0.len(), 2);
}

#[test]
fn a_solution_never_stands_in_for_a_puzzle_that_cannot_be_read() {
    let (puzzle, solution) = sample(1);
    let strange = spread(&puzzle, "empty", " ");
    let only = |line| vec![format!("{line}: {}", Cause::OnlySolution)];
    assert_eq!(found(&format!("{strange} {solution}\n")).0, only(1));
    assert_eq!(found(&format!("{}{solution}\n", grid(&puzzle, "empty", " ", "\n"))).0, only(10));
    assert_eq!(
        found(&format!("{{\"out\":\"{solution}\",\"in\":[{{\"text\":\"{strange}\"}}]}}\n")).0,
        only(1)
    );
    let rows = grid(&puzzle, "0", ",", "],[");
    assert_eq!(found(&format!("{{\"in\":[[{rows}{{}}]],\"out\":\"{solution}\"}}\n")).0, only(1));
    assert!(refusal(&format!("in,out\n{strange},{solution}\n")).contains("this is a solution"));
    let (records, skipped) = found(&format!("{}\n{solution}\n", &puzzle[1..]));
    assert_eq!((records.len(), skipped, &records[0][..3]), (1, 1, "1: "));
}

#[test]
fn a_row_whose_name_opens_like_a_comment_is_a_row() {
    let [a, b, c] = [1, 2, 3].map(|seed| sample(seed).0);
    let rows = format!("#1,{a}\n# a remark\n// 2,{b}\n# 3,{c}\n");
    assert_eq!(found(&format!("#,puzzle\n{rows}")), (vec![a.clone(), b.clone(), c.clone()], 0));
    assert_eq!(with_column(&rows, "2", &[]), [&*a, &b, &c]);
    assert_eq!(found(&format!("puzzle,id\n{a},1\n#{b},2\n")), (vec![a.clone()], 1));
    assert_eq!(found(&format!("# Each line: name, puzzle\n# As in: first, {b}\n{a}\n")), (vec![a], 1));
}

#[test]
fn quotes_that_were_no_pair_hide_no_row_in_silence() {
    let [a, b, c] = [1, 2, 3].map(|seed| sample(seed).0);
    assert_eq!(found(&format!("puzzle,by\n{a},\"\n{b},\"\n{c},me\n")), (vec![a.clone(), c.clone()], 1));
    assert_eq!(found(&format!("puzzle,by\n{a},\"me\n{b},you\n\"{c}\",\"us\"\n")), (vec![a, b, c], 0));
}

#[test]
fn each_row_of_json_lines_is_one_record_or_is_counted() {
    let (a, solved) = sample(1);
    let (b, _) = sample(2);
    let rows = [
        format!(
            r#"{{"prompt":"Solve {a}","meta":{{"puzzle":[{}]}},"ideal":"{solved}"}}"#,
            spread(&a, "0", ",")
        ),
        r#"{"prompt":"1..4\n..2.\n.3..\n4..1"}"#.into(),
        r#"{"prompt":"Say hello"}"#.into(),
        r#"{"cut":{"short":[1,2"#.into(),
        "a line from a log".into(),
        format!(r#"{{"chat":[{{"role":"user","content":"{b}"}},{{"role":"model","content":"So, {b}"}}]}}"#),
        "a line from a log".into(),
        format!(r#"{{"pair":["{solved}","{a}"]}}"#),
    ];
    let expected = [
        a.clone(),
        format!("2: {}", Cause::Size(4)),
        format!("4: {}", Cause::Syntax("it breaks off at column 21".into())),
        b.clone(),
        a.clone(),
    ];
    assert_eq!(found(&rows.join("\n")), (expected.into(), 3));
    let two = format!("{{\"x\":{{\"given\":\"{a}\"}},\"y\":{{\"given\":\"{b}\"}}}}\n");
    assert!(refusal(&two.repeat(2)).contains(r#"line 1: the columns "x.given" and "y.given""#));
    assert_eq!(with_column(&two.repeat(2), "y.given", &[]), [&*b, &b]);
}

#[test]
fn a_document_may_list_its_puzzles_in_any_way() {
    let [a, b] = [1, 2].map(|seed| sample(seed).0);
    for text in [
        format!(r#"{{"one":"{a}","two":"{b}"}}"#),
        format!(r#"{{"levels":{{"easy":{{"puzzle":"{a}"}},"hard":{{"puzzle":"{b}"}}}}}}"#),
        format!(r#"[{{"name":"folder","games":[{{"data":"{a}"}},{{"data":"{b}"}}]}}]"#),
        format!(r#"{{"puzzle":{{"0":"{a}","1":"{b}"}}}}"#),
    ] {
        assert_eq!(found(&text), (vec![a.clone(), b.clone()], 0), "{text}");
    }
    assert_eq!(found(&format!("{{\"puzzles\":[\"{a}\",\"{a}\"]}}\n").repeat(2)).0.len(), 4);
    assert_eq!(found(&format!(r#"[{{"from":"me","p":"{a}"}},{{"from":"me","p":"{a}"}}]"#)).0.len(), 2);
    assert_eq!(found(&format!(r#"[{{"id":1}},{{"p":"{a}"}},{{"id":3}}]"#)), (vec![a.clone()], 2));
    assert!(refusal(&format!(r#"[{{"before":"{a}","after":"{b}"}}]"#)).contains("could both be"));
}

#[test]
fn a_list_of_puzzles_by_name_loses_none_in_silence() {
    let [a, b] = [1, 2].map(|seed| sample(seed).0);
    let (records, skipped) =
        found(&format!(r#"{{"one":"{a}","two":"{}","three":"{b}","four":"{a}"}}"#, &b[1..]));
    assert_eq!((records.len(), &records[1][..3], skipped), (4, "1: ", 0));
    assert_eq!(found(&format!("{{\n\"one\":\"{a}\",\n\"two\":\"{}\"\n}}", &b[1..])), (vec![a.clone()], 1));
    let row = format!("{{\"asked\":\"{a}\",\"said\":\"{}\"}}\n", &b[1..]);
    assert_eq!(found(&row.repeat(2)), (vec![a; 2], 0));
}

#[test]
fn columns_go_by_their_paths() {
    let [a, b] = [1, 2].map(|seed| sample(seed).0);
    let row =
        format!(r#"{{"puzzle":"{a}","meta":{{"puzzle":"{b}","by":{{"name":"x"}}}},"name":"y","id":7}}"#);
    assert_eq!(with_column(&row, "meta.puzzle", &["id", "by.name", "name"]), [format!("{b} 7 x x")]);
    let element = format!("<l><g><info><name>x</name></info><cells>{a}</cells></g></l>");
    assert_eq!(with_column(&element, "g.cells", &["info.name"]), [format!("{a} x")]);
}

#[test]
fn dates_rules_and_totals_are_no_damaged_puzzles() {
    let puzzle = sample(1).0;
    for text in [
        "4.3.2019:",
        "1.10.2019",
        "2019-03-04 10:22",
        "2019-03-04T10:22:01.250Z",
        &"_".repeat(70),
        &"x".repeat(50),
        "????",
        "*** 1 ***, Monday",
    ] {
        assert_eq!(found(&format!("{text}\n{puzzle}\n{text}\n")), (vec![puzzle.clone()], 2), "{text}");
    }
    for width in [3, 9, 12, 81, 95] {
        assert_eq!(found(&format!("{0}\n{puzzle}\n{0}\n", "*".repeat(width))).0, [&*puzzle], "{width}");
    }
    for total in ["Total,,5", ",Grand total:,5", "SUM,1.2E+81,5"] {
        assert_eq!(
            found(&format!("id,puzzle,n\n1,{puzzle},5\n{total}\n")),
            (vec![puzzle.clone()], 1),
            "{total}"
        );
    }
    assert_eq!(found(&format!("id,puzzle,n\n1,{puzzle},5\nSummer,,5\n")).0.len(), 2);
}

#[test]
fn a_key_that_speaks_of_solutions_hides_no_puzzle() {
    let [a, b, c] = [1, 2, 3].map(|seed| sample(seed).0);
    let text = format!(r#"{{"unique_solution":["{a}"],"not_yet_solved":["{b}"],"no answer":["{c}"]}}"#);
    let nested = format!(r#"{{"solution_tests":{{"a":"{a}","b":"{b}"}},"other":{{"c":"{c}"}}}}"#);
    let beside = format!(r#"{{"one_solution":["{a}"],"hard":["{b}"],"answers_known":[{{"board":"{c}"}}]}}"#);
    let rows = [&a, &b, &c].map(|it| format!("{{\"to_be_solved\":\"{it}\"}}\n")).concat();
    for text in [text, nested, beside, rows] {
        assert_eq!(found(&text), (vec![a.clone(), b.clone(), c.clone()], 0), "{text}");
    }
    let attempt = format!("{}{}", &sample(1).1[..40], &a[40..]);
    assert_eq!(found(&format!("my_answer,board\n{attempt},{a}\n")), (vec![a], 1));
}

#[test]
fn attempts_at_a_puzzle_are_no_records_of_their_own() {
    let row = |seed| {
        let (puzzle, solution) = sample(seed);
        let tries = [20, 40].map(|cut| format!("{}{}", &solution[..cut], &puzzle[cut..]));
        serde_json::json!({"puzzle": puzzle, "tries": tries, "best": solution})
    };
    let text = format!("{:#}", serde_json::json!({"model": "m", "results": [row(1), row(2)]}));
    assert_eq!(found(&text), (vec![sample(1).0, sample(2).0], 4));
}

#[test]
fn a_grid_of_another_size_is_named_as_such() {
    let puzzle = sample(1).0;
    let size = |line, side| format!("{line}: {}", Cause::Size(side));
    assert_eq!(found("1..4..2..3..4..1 1234342123124321\n").0, [size(1, 4)]);
    let large = Vec::from_iter((0..16).map(|row| Vec::from_iter((0..16).map(|it| (row + it) % 3 * 8))));
    let text = serde_json::json!([{"board": puzzle}, {"board": large}]).to_string();
    assert_eq!(found(&text).0, [puzzle, size(1, 16)]);
}

#[test]
fn several_puzzles_in_one_value_are_refused_for_that_cause() {
    let [a, b] = [1, 2].map(|seed| sample(seed).0);
    let row = format!("{{\"text\":\"from {a} to {b}\"}}\n");
    assert_eq!(found(&row).0, [format!("1: {}", Cause::SeveralInValue)]);
}

#[test]
fn a_row_keeps_the_values_of_the_pack_around_it() {
    let [a, b, c] = [1, 2, 3].map(|seed| sample(seed).0);
    for text in [
        format!(
            r#"[{{"name":"x","games":[{{"p":"{a}"}}]}},{{"name":"y","games":[{{"p":"{b}"}},{{"p":"{c}"}}]}}]"#
        ),
        format!("<l><f name='x'><g p='{a}'/></f><f><name>y</name><g p='{b}'/><g p='{c}'/></f></l>"),
    ] {
        assert_eq!(
            read(text.as_bytes(), &["name"], 9).unwrap().0,
            [format!("{a} x"), format!("{b} y"), format!("{c} y")]
        );
    }
}

#[test]
fn headers_keep_their_names_and_their_order() {
    let puzzle = sample(1).0;
    let table = format!("#,puzzle\n#7,{puzzle}\n");
    assert_eq!(read(table.as_bytes(), &["#"], 9), Ok((vec![format!("{puzzle} #7")], 0)));
    assert!(refusal(&format!("{table}puzzle,#\n{puzzle},8\n")).contains("line 3: a second header"));
}

#[test]
fn a_grid_with_an_empty_column_at_its_edge_is_not_shifted_into_the_margin() {
    let solution = sample(1).1;
    for column in [0, 8] {
        let blank = |(cell, digit)| if cell % 9 == column { '.' } else { digit };
        let puzzle = String::from_iter(solution.char_indices().map(blank));
        for (left, right) in [(",", ""), ("", ","), (",,", ",,")] {
            let rows = String::from_iter(
                grid(&puzzle, "", ",", "\n").lines().map(|row| format!("{left}{row}{right}\n")),
            );
            assert_eq!(records(&rows), [&*puzzle], "{rows}");
        }
    }
}
