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
        drawn(&|place, list| if place % 5 == 0 { format!("A{list}") } else { list.into() }),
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
    for line in [
        format!(":0300-1:x:{placed}:{deleted}::"),
        format!("{placed}:{deleted}"),
        format!("{puzzle}:{deleted} {deleted}"),
    ] {
        assert_eq!(records(&line), [as_marks(&lists)], "{line}");
        assert_eq!(crate::input::parse_if_puzzle(&line).unwrap().unwrap().to_string(), as_marks(&lists));
    }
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

    assert_eq!(kept(format!("<p by='&#233;&#x2019;–€'>{puzzle}</p>").as_bytes()), expected);
    assert_eq!(
        kept(format!("<p><by>&#233;<![CDATA[’–]]><!-- > -->€</by><q>{puzzle}</q></p>").as_bytes()),
        expected
    );
}

#[test]
fn bytes_that_are_not_utf_8_matter_only_in_a_kept_value() {
    let puzzle = sample(1).0;
    let options = ReadOptions { encoding: "windows-1251".parse().ok(), ..keeping(&["by"]) };
    for form in ["by,puzzle\n~,@\n", "{\"by\":\"~\",\"puzzle\":\"@\"}\n", "<l><p by='~'>@</p></l>"] {
        let bytes =
            Vec::from_iter(form.replace('@', &puzzle).bytes().map(|it| if it == b'~' { 0xff } else { it }));
        assert_eq!(read(&bytes, &[], 5), Ok((vec![puzzle.clone()], 0)), "{form}");
        assert!(
            read(&bytes, &["by"], 5).unwrap_err().contains("\"by\" is not UTF-8; name the file's encoding")
        );
        assert_eq!(read_with(&bytes, &options, 5), Ok((vec![format!("{puzzle} я")], 0)), "{form}");
    }
}

#[test]
fn numbers_with_an_offset_are_read_with_it_and_refused_without() {
    let puzzle = sample(1).0;
    let numbers = Vec::from_iter(puzzle.chars().map(|cell| (cell.to_digit(10).unwrap_or(0) + 1).to_string()));
    let names = Vec::from_iter((0..81).map(|cell| format!("c{cell}"))).join(",");
    let list = numbers.join(",");
    for text in [
        format!("{list}\n"),
        format!("id,{names}\n1,{list}\n"),
        format!("id,puzzle\n1,\"[{list}]\"\n"),
        format!("{{\"inputs\":[{list}]}}\n"),
        format!("[{{\"inputs\":[{list}]}}]"),
        numbers.chunks(9).map(|row| row.join(" ") + "\n").collect(),
    ] {
        let options = ReadOptions { offset: 1, ..keeping(&[]) };
        assert_eq!(read_with(text.as_bytes(), &options, 5), Ok((vec![puzzle.clone()], 0)), "{text}");
        assert!(read(text.as_bytes(), &[], 5).unwrap_err().contains("offset"), "{text}");
    }
}

#[test]
fn a_document_that_is_not_valid_is_refused_with_its_line() {
    let puzzle = sample(1).0;
    for text in [format!("[\n\"{puzzle}\",\n{{oops}}]"), format!("<l>\n<p>{puzzle}</p>\n<p id='>")] {
        assert!(read(text.as_bytes(), &[], 5).unwrap_err().contains("line 3: it is not valid"), "{text}");
        let options = ReadOptions { format: "text".parse().ok(), ..keeping(&[]) };
        assert_eq!(read_with(text.as_bytes(), &options, 5).unwrap().0, [&*puzzle]);
    }
}
