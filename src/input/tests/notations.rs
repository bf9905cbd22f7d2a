//! Pencil marks and saved games, as the field's programs write them.

use super::*;
use crate::solver::{Cell, Digit};

/// Each cell's given, or the digits that no given of a peer rules out.
fn candidates(puzzle: &str) -> Vec<String> {
    let puzzle: Puzzle = puzzle.parse().unwrap();
    let is_open =
        |cell: Cell, digit| Cell::all().all(|other| !cell.sees(other) || puzzle.given(other) != Some(digit));
    let is_listed =
        |cell, digit: Digit| puzzle.given(cell).map_or(is_open(cell, digit), |given| given == digit);
    let list =
        |cell| Digit::all().filter(|&digit| is_listed(cell, digit)).map(|digit| digit.to_string()).collect();
    Cell::all().map(list).collect()
}

fn as_marks(lists: &[String]) -> String {
    lists
        .iter()
        .flat_map(|list| ('1'..='9').map(|digit| if list.contains(digit) { digit } else { '.' }))
        .collect()
}

#[test]
fn pencil_marks_read_in_every_notation() {
    let (puzzle, solution) = sample(1);
    let lists = candidates(&puzzle);
    let drawn = |write: &dyn Fn(usize, &str) -> String| {
        let cells = Vec::from_iter(lists.iter().enumerate().map(|(place, list)| write(place, list)));
        cells.chunks(9).map(|row| row.join("  ") + "\n").collect::<String>()
    };
    for text in [
        format!("{} {solution}\n", lists.join(",")),
        format!("{}\n{solution}\n", lists.join(" ")),
        drawn(&|_, list| if list.len() == 1 { format!("u{list}") } else { list.into() }),
        drawn(&|place, list| format!("{}{list}", ["*", "", "", "#", "a", "", ""][place % 7])),
        drawn(&|_, list| if list.len() > 2 { format!("{}-{}", &list[1..], &list[..1]) } else { list.into() }),
    ] {
        assert_eq!(records(&text), [as_marks(&lists)], "{text}");
    }
}

#[test]
fn hodoku_lines_lose_their_deleted_candidates() {
    let (puzzle, solution) = sample(1);
    let mut lists = candidates(&puzzle);
    let cell = lists.iter().position(|list| list.len() > 1).unwrap();
    let deleted = format!("{}{}{}", lists[cell].remove(0), cell / 9 + 1, cell % 9 + 1);
    let placed = puzzle.replace('1', "+1").replace('2', "+2").replace('3', "+3").replace('4', "+4");
    let result =
        Vec::from_iter(solution.as_bytes().chunks(3).map(|it| str::from_utf8(it).unwrap())).join(" ");
    assert_eq!(records(&format!(":0100:5:{placed}::{result}::\n{placed}\n")), [&*puzzle, &puzzle]);
    assert_eq!(records(&format!(":0300-1:x:{placed}:{deleted}::\n")), [as_marks(&lists)]);
    assert_eq!(
        records(&format!(":0000:x:{puzzle}:501::\n")),
        [format!("1: {}", Cause::Deleted("501".into()))]
    );
}

#[test]
fn a_saved_game_gives_its_puzzle_without_the_players_work() {
    let (puzzle, solution) = sample(1);
    let cell = |(given, digit)| format!("{digit}|6|{}|", u8::from(given == '.'));
    let cells: String = puzzle.chars().zip(solution.chars()).map(cell).collect();
    let export = format!("<opensudoku><game data='version: 2&#10;{cells}'/></opensudoku>");
    assert_eq!(records(&export), [&*puzzle]);
    let [start, state] =
        [&*puzzle, &format!("{}{}", &solution[..30], &puzzle[30..])].map(|it| grid(it, ".", "", "\n"));
    assert_eq!(records(&format!("[Puzzle]\n{start}[State]\n{state}").repeat(2)), [&*puzzle, &puzzle]);
}

#[test]
fn accents_and_entities_come_out_as_meant() {
    let puzzle = sample(1).0;
    let kept = |bytes: &[u8]| read(bytes, &["by"], 5).unwrap().0;
    let expected = [format!("{puzzle} é’–€")];
    assert_eq!(kept(&[b"by,puzzle\n\xe9\x92\x96\x80,", puzzle.as_bytes()].concat()), expected);
    assert_eq!(kept(format!("<p by='&#233;&#x2019;–€'>{puzzle}</p>").as_bytes()), expected);
    assert_eq!(
        kept(format!("<p><by>&#233;<![CDATA[’–]]><!-- > -->€</by><q>{puzzle}</q></p>").as_bytes()),
        expected
    );
}

#[test]
fn a_tag_that_never_ends_is_refused_early() {
    let text = format!("<l><p id='{}", ">".repeat(1 << 19));
    assert!(read(text.as_bytes(), &[], 4096).unwrap_err().to_string().contains("a quote may be missing"));
}
