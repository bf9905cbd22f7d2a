//! Reading the pages of a PDF back.

use std::fs;
use std::io::Read;

use flate2::read::ZlibDecoder;
use memchr::memmem;

use crate::support::{PUZZLES, Scratch};

pub fn list(count: usize) -> String {
    PUZZLES[..count].iter().map(|puzzle| format!("{puzzle}\n")).collect()
}

pub fn printed(scratch: &Scratch, arguments: &str) -> Vec<u8> {
    let ran = scratch.run(&format!("print --output out.pdf {arguments}"));
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    fs::read(scratch.0.path().join("out.pdf")).unwrap()
}

/// Each page's drawing operators. Only pages have marked text.
pub fn pages(pdf: &[u8]) -> Vec<String> {
    let inflate = |filter: usize| {
        let (start, mut page) = (memmem::find(&pdf[filter..], b"stream\n").unwrap() + 7, String::new());
        ZlibDecoder::new(&pdf[filter + start..]).read_to_string(&mut page).ok().map(|_| page)
    };
    memmem::find_iter(pdf, b"/FlateDecode").filter_map(inflate).filter(|it| it.contains("/Span")).collect()
}

/// The words that a line of operators says it draws.
pub fn shown(line: &str) -> Option<String> {
    let string = line.split_once("/ActualText ")?.1;
    if let Some(plain) = string.strip_prefix('(') {
        return Some(plain.rsplit_once(')')?.0.into());
    }
    let digits = string[1..].split_once('>')?.0;
    let units = (4..digits.len()).step_by(4).map(|at| u16::from_str_radix(&digits[at..at + 4], 16).unwrap());
    String::from_utf16(&Vec::from_iter(units)).ok()
}

/// A grid's digit is shown as the glyph of that number.
fn digit(string: &str) -> char {
    let number = match string.strip_prefix('<') {
        Some(hex) => u32::from_str_radix(&hex[..4], 16).unwrap(),
        None => match &string[5..string.len() - 1] {
            r"\b" => 8,
            r"\t" => 9,
            octal => u32::from_str_radix(&octal[1..], 8).unwrap(),
        },
    };
    char::from_digit(number, 10).unwrap()
}

pub fn texts(pdf: &[u8], start: &str) -> Vec<String> {
    pages(pdf).join("\n").lines().filter_map(shown).filter(|text| text.starts_with(start)).collect()
}

/// For each grid, the digits of each cell that are set in a font whose name starts with `font`.
pub fn grids(pdf: &[u8], font: &str) -> Vec<Vec<String>> {
    let read = |grid: &str| {
        let (mut cells, mut at, mut counts) = (vec![String::new(); 81], [0.0f32; 2], false);
        for line in grid.lines().take_while(|&line| line != "Q") {
            match line.split(' ').collect::<Vec<_>>()[..] {
                [name, _, "Tf"] => (at, counts) = ([0.0; 2], name[1..].starts_with(font)),
                [x, y, "Td"] => at = [at[0] + x.parse::<f32>().unwrap(), at[1] + y.parse::<f32>().unwrap()],
                [string, "Tj"] if counts => {
                    cells[(8 - at[1] as usize / 30) * 9 + at[0] as usize / 30].push(digit(string));
                }
                _ => {}
            }
        }
        cells
    };
    pages(pdf).join("\n").split("/Grid").skip(1).map(read).collect()
}

pub fn lines(grids: &[Vec<String>]) -> String {
    let cells = |grid: &Vec<String>| grid.iter().map(|cell| format!("{cell:.<1}")).collect::<String>();
    grids.iter().map(|grid| cells(grid) + "\n").collect()
}

/// The lines of text on each page that has any.
pub fn texts_by_page(pdf: &[u8]) -> Vec<Vec<String>> {
    pages(pdf).iter().map(|page| page.lines().filter_map(shown).collect()).collect()
}
