//! The answer is the last grid of a reply, however it is dressed.

use super::*;
use crate::input::{Item, read_answer};

fn answer(reply: &str) -> Option<String> {
    read_answer(reply, 0).map(|grid| grid.to_string())
}

fn dresses(cells: &str) -> Vec<String> {
    let boxed = |row: &str| format!("{} | {} | {}", &row[..5], &row[6..11], &row[12..]);
    let rows = grid(cells, ".", " ", "\n");
    let ruled =
        Vec::from_iter(rows.lines().map(boxed)).chunks(3).map(|band| band.join("\n")).collect::<Vec<_>>();
    let markdown: String = (1..)
        .zip(rows.lines())
        .map(|(n, row)| format!("| **R{n}** | {} |\n", row.replace(' ', " | ")))
        .collect();
    vec![
        cells.into(),
        format!("So it is {cells}."),
        format!("(**{cells}**)!"),
        format!("<answer>{cells}</answer>"),
        format!("$\\boxed{{\\text{{{cells}}}}}$"),
        format!("```\n{}\n```", ruled.join("\n------+-------+------\n")),
        format!("[[{}]]", grid(cells, ".", ", ", "], [").trim_end_matches("], [")),
        grid(cells, ".", "", "/"),
        grid(cells, ".", "", ".\n"),
        labelled(cells, &|row| format!("Row {}: ", row + 1)),
        labelled(cells, &|row| format!("{}. ", row + 1)),
        (1..).zip(rows.lines()).map(|(n, row)| format!("{row} | {n}\n")).collect(),
        labelled(cells, &|row| format!("第{}行：", row + 1)),
        labelled(cells, &|row| format!("And then row {} is\n", row + 1)),
        (1..).zip(rows.lines()).map(|(n, row)| format!("{n} | {row} | {n}\n")).collect(),
        format!("{}  1 2 3 4 5 6 7 8 9", labelled(cells, &|row| format!("{} ", char::from(b'A' + row)))),
        cells.chars().filter_map(|digit| char::from_u32(u32::from(digit) + 0xfee0)).collect(),
        labelled(cells, &|row| format!("- **r{}:** ", row + 1)),
        format!("   1 2 3 4 5 6 7 8 9\n{}", labelled(cells, &|row| format!("{}  ", char::from(b'A' + row)))),
        format!("   1 2 3 4 5 6 7 8 9\n{}", labelled(cells, &|row| format!("{} | ", row + 1))),
        format!("|   |C1|C2|C3|C4|C5|C6|C7|C8|C9|\n{}|\n{markdown}", "|:-:".repeat(10)),
        format!(
            "\\[\\begin{{array}}{{|ccc|ccc|ccc|}}\\hline\n{}\\end{{array}}\\]",
            grid(cells, ".", " & ", " \\\\ \\hline\n")
        ),
        format!("\\begin{{bmatrix}}{}\\end{{bmatrix}}", grid(cells, ".", "&", "\\\\[2pt]\\cline{1-9}")),
        format!("<table><tr><td>{}</table>", grid(cells, ".", "</td><td>", "</td></tr>\n<tr><td>")),
    ]
}

#[test]
fn the_last_grid_is_the_answer_in_any_dress() {
    let [other, last] = [1, 2].map(|seed| sample(seed).1);
    let near = [
        format!("{}{}{}", &last[9..18], &last[..9], &last[18..]),
        format!("{}{}", &last[..72], &other[72..]),
    ];
    for earlier in dresses(&other).into_iter().chain(near) {
        for dressed in dresses(&last) {
            let reply = format!(
                "Step 1: r3c4 is 7.\n{earlier}\nNo, wait. Final answer:\n{dressed}\nAll 9 rows hold 1-9."
            );
            assert_eq!(answer(&reply).as_ref(), Some(&last), "{reply}");
        }
    }
}

#[test]
fn no_earlier_grid_stands_in_for_a_damaged_one() {
    let [draft, last] = [1, 2].map(|seed| sample(seed).1);
    let rows = grid(&last, ".", " ", "\n");
    for damaged in [
        &last[..80],
        &format!("{last}5"),
        &rows[..8 * 18],
        &rows[..70],
        &rows.replacen('5', "five", 1),
        &rows[..4 * 18].replace('\n', " ✓ all good\n"),
    ] {
        assert_eq!(answer(&format!("First:\n{draft}\nBetter:\n{damaged}")), None, "{damaged}");
    }
}

#[test]
fn a_stray_letter_or_a_blank_costs_only_its_cell() {
    let [draft, last] = [1, 2].map(|seed| sample(seed).1);
    let with = |cell: &str| format!("{}{cell}{}", &last[..40], &last[41..]);
    assert_eq!(answer(&format!("{draft}, or rather {}", with("l"))), Some(with(".")));
    let partial = ".".repeat(20) + &last[20..];
    let shifted = Vec::from_iter(partial.chars().map(|cell| cell.to_digit(10).unwrap_or(0) + 1));
    assert_eq!(answer(&format!("tensor({shifted:?}, device='cuda:0')")), Some(partial));
}

#[test]
fn houses_that_are_quoted_after_the_grid_are_no_grid() {
    let solution = sample(1).1;
    let reply =
        format!("{solution}\nCheck: row 1 is {}, which has every digit.", spread(&solution[..9], "", " "));
    assert_eq!(answer(&reply).as_ref(), Some(&solution));
    let sorted = labelled(&"123456789".repeat(9), &|row| format!("Row {}: ", row + 1));
    assert_eq!(answer(&format!("{solution}\nSorted:\n{sorted}")).as_ref(), Some(&solution));
    let column = |first| String::from_iter(solution.chars().skip(first).step_by(9));
    let columns = String::from_iter((0..9).map(|first| format!("C{}: {}\n", first + 1, column(first))));
    assert_eq!(answer(&format!("{solution}\nColumns:\n{columns}")), Some(solution));
}

#[test]
fn numbers_and_scores_are_read_as_they_are_meant() {
    let solution = sample(1).1;
    let digits = Vec::from_iter(solution.bytes().map(|cell| cell - b'0'));
    let shifted = Vec::from_iter(digits.iter().map(|digit| digit + 1));
    let scores = |classes: std::ops::Range<u8>, numbers: &[u8]| {
        let of_cell = |&number| classes.clone().map(move |class| if class == number { 0.6 } else { 0.05 });
        Vec::<f32>::from_iter(numbers.iter().flat_map(of_cell))
    };
    let floats = [scores(1..10, &digits), scores(0..10, &digits), scores(0..11, &shifted)];
    let texts = [format!("{shifted:?}"), format!("{:?}", floats[0])];
    let items = [Item::Numbers(&digits), Item::Numbers(&shifted)]
        .into_iter()
        .chain(floats.iter().map(|it| Item::Floats(it)))
        .chain(texts.iter().map(|it| Item::Text(it.as_bytes())));
    for item in items {
        for offset in [0, 1] {
            assert_eq!(item.to_answer(offset).map(|it| it.to_string()).as_ref(), Some(&solution), "{item:?}");
        }
    }
}

#[test]
fn numbers_in_the_words_around_a_grid_are_no_cells() {
    let puzzle = Puzzle::random_minimal(1);
    let Solutions::One(solution) = solve(&puzzle) else { unreachable!() };
    let line = solution.to_string();
    let digits = |row: usize, between: &str| {
        Vec::from_iter(line[9 * row..][..9].chars().map(String::from)).join(between)
    };
    let rows = |row: &dyn Fn(usize) -> String, between| Vec::from_iter((0..9).map(row)).join(between);
    for reply in [
        format!(" {line}\n"),
        format!("The 9x9 puzzle {puzzle} has 1 solution: **{line}**."),
        format!("It is {line}."),
        format!("Solution for puzzle 1:\n{}\n\n3 passes were needed", rows(&|row| digits(row, " "), "\n")),
        format!("Puzzle 1: {}", rows(&|row| digits(row, " "), " ")),
        format!("1 2 3 4 5 6 7 8 9\n{}", rows(&|row| format!("{} | {}", row + 1, digits(row, " ")), "\n")),
        rows(&|row| digits(row, ",\n"), ",\n"),
        format!("<answer>\n{}\n</answer> in 3 steps", rows(&|row| digits(row, " "), "\n")),
        format!("[{}].", rows(&|row| format!("[{}]", digits(row, ", ")), ",")),
        rows(&|row| format!("Row {}: {}", row + 1, digits(row, "")), "\r\n"),
        rows(&|row| format!("{}. {}", row + 1, digits(row, " ")), "\\n"),
        rows(&|row| format!("| {} |", digits(row, " | ")), "\n|---|---|\n"),
        format!("{}\n\n{}", "0 ".repeat(81), rows(&|row| digits(row, ".0,") + ".0", "\n")),
    ] {
        assert_eq!(read_answer(&reply, 0), Some(solution.clone()), "{reply}");
    }
    assert_eq!(read_answer(&format!("[{}]", ["-1"; 81].join(", ")), 0).unwrap().clues(), 0);
    assert_eq!(read_answer(&format!("{line} or else {puzzle}"), 0), Some(puzzle));
    for reply in [String::new(), "no idea".into(), format!("{line}1"), format!("{line}, no: {}", &line[1..])]
    {
        assert_eq!(read_answer(&reply, 0), None, "{reply}");
    }
}
