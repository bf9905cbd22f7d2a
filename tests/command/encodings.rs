//! Compressed, UTF-16 and binary input, from files and pipes.

use std::fs;
use std::io::Write;

use flate2::{Compression, write::GzEncoder};

use crate::support::{PUZZLES, Ran, Scratch, solution};

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zstd(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.include_checksum(true).unwrap();
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

fn list() -> String {
    PUZZLES.iter().fold("# 数独 Судоку 🙂\r\n".into(), |text, puzzle| format!("{text}{puzzle}\r\n"))
}

/// Runs on the bytes as a file and through a pipe.
fn both_ways(scratch: &Scratch, command: &str, bytes: &[u8]) -> [Ran; 2] {
    fs::write(scratch.0.path().join("list"), bytes).unwrap();
    [scratch.run(&format!("{command} list")), scratch.pipe(command, bytes, 1 + bytes.len() / 1000)]
}

fn assert_refused(bytes: &[u8], cause: &str) {
    let scratch = Scratch::with(&[]);
    for ran in both_ways(&scratch, "classify --report r.json --records r.csv", bytes) {
        assert!(ran.status == 2 && ran.stderr.contains(cause), "{cause}: {} {}", ran.status, ran.stderr);
    }
    assert_eq!(scratch.file_names(), ["list"]);
}

#[test]
fn every_packing_gives_the_same_puzzles() {
    let (text, marked) = (list(), format!("\u{feff}{}", list()));
    let (start, end) = text.as_bytes().split_at(1000);
    let skippable = b"\x5a\x2a\x4d\x18\x03\0\0\0abc".to_vec();
    let packings = [
        [gzip(start), vec![0; 700], gzip(end), vec![0; 5000]].concat(),
        [gzip(start), gzip(b""), gzip(end)].concat(),
        [skippable.clone(), zstd(start), skippable.clone(), zstd(end), skippable].concat(),
        gzip(&zstd(text.as_bytes())),
        utf16(&marked, u16::to_le_bytes),
        gzip(&utf16(&marked, u16::to_be_bytes)),
        zstd(&utf16(&marked, u16::to_le_bytes)),
    ];
    let expected: String = PUZZLES.iter().map(|puzzle| solution(puzzle) + "\n").collect();
    for (place, bytes) in packings.iter().enumerate() {
        for ran in both_ways(&Scratch::with(&[]), "solve", bytes) {
            assert_eq!((ran.status, &*ran.stderr, &ran.stdout), (0, "", &expected), "packing {place}");
        }
    }
}

#[test]
fn an_encoding_without_a_mark_is_never_guessed() {
    let bytes = utf16(&list(), u16::to_be_bytes);
    assert_refused(&bytes, "--encoding");
    let expected: String = PUZZLES.iter().map(|puzzle| solution(puzzle) + "\n").collect();
    for ran in both_ways(&Scratch::with(&[]), "solve --encoding utf-16be", &bytes) {
        assert_eq!((ran.status, &ran.stdout), (0, &expected));
    }
}

#[test]
fn bytes_that_are_not_needed_pass_through_as_they_came() {
    let scratch = Scratch::with(&[]);
    let table = [b"note,puzzle\n\xe7\xe0\xff,", PUZZLES[0].to_string().as_bytes(), b"\n"].concat();
    fs::write(scratch.0.path().join("in.csv"), &table).unwrap();
    assert_eq!(scratch.command("filter in.csv").output().unwrap().stdout, table);
    let ran = scratch.run("classify in.csv --keep note --records -");
    assert!(
        ran.status == 2 && ran.stderr.contains("line 2") && ran.stderr.contains("--encoding"),
        "{}",
        ran.stderr
    );
    assert!(scratch.run("classify in.csv --keep note --encoding cp1251 --records -").stdout.contains("зая"));
}

#[test]
fn a_damaged_archive_gives_no_report() {
    for mut archive in [gzip(list().as_bytes()), zstd(list().as_bytes())] {
        for length in [5, archive.len() / 2, archive.len() - 1] {
            assert_refused(&archive[..length], "is truncated");
        }
        *archive.last_mut().unwrap() ^= 1;
        assert_refused(&archive, "is corrupt");
    }
    assert_refused(b"\x28\xb5\x2f\xfd\x00\xa0\x09\0\0x", "--long");
    assert_refused(&(0..5).fold(list().into_bytes(), |bytes, _| gzip(&bytes)), "times over");
}

#[test]
fn binary_files_are_named() {
    let tar = [&b"list.txt"[..], &[0; 249], b"ustar", &[0; 250], list().as_bytes()].concat();
    assert_refused(&tar, "tar archive");
    assert_refused(&gzip(&tar), "tar archive");
    assert_refused(b"PK\x03\x04\x14\0[Content_Types].xml", "workbook or zip archive is damaged");
    assert_refused(&[&b"PK\x05\x06"[..], &[0; 18]].concat(), "unzip");
    assert_refused(b"%PDF-1.7\n", "PDF");
    assert_refused(b"BZh91AY&SY", "bzip2");
    let marked = format!("\u{feff}{}", list());
    assert_refused(&Vec::from_iter(marked.chars().flat_map(|it| u32::from(it).to_le_bytes())), "UTF-32");
    let mut rng = fastrand::Rng::with_seed(1);
    assert_refused(&Vec::from_iter((0..5000).map(|_| rng.u8(..))), "binary");
}

#[test]
fn an_endless_line_is_given_up() {
    assert_refused(
        &zstd(&vec![b'1'; 1 << 20]).repeat(10_000),
        "line 1: the line is longer than the limit of 16 MiB",
    );
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn a_limit_on_addresses_is_not_spent_on_idle_heaps() {
    let scratch = Scratch::with(&[]);
    fs::write(scratch.0.path().join("a.zst"), zstd(crate::support::easy_line().repeat(300_000).as_bytes()))
        .unwrap();
    let script = "ulimit -v 250000; exec \"$0\" classify a.zst --threads 2 --records /dev/null";
    let mut shell = std::process::Command::new("sh");
    let ran =
        shell.args(["-c", script, env!("CARGO_BIN_EXE_ninefold")]).current_dir(&scratch.0).output().unwrap();
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
}
