//! Any bytes as a list, through every reader: lines, grids, tables, JSON and XML.

#![no_main]

use std::sync::LazyLock;

use ninefold::input::List;
use tempfile::NamedTempFile;

static FILE: LazyLock<NamedTempFile> = LazyLock::new(|| NamedTempFile::new().unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    std::fs::write(FILE.path(), bytes).unwrap();
    let list = match (List::from_files([FILE.path()]), bytes.len() % 4) {
        (list, 0) => list.keep("id"),
        (list, 1) => list.column("puzzle"),
        (list, _) => list,
    };
    let lines = 1 + bytes.iter().filter(|byte| b"\n\r".contains(byte)).count() as u64;
    // A refusal is an answer too. A panic or a hang is not.
    for entry in list.entries().into_iter().flatten().map_while(Result::ok) {
        assert!(entry.line >= 1 && (entry.line <= lines || bytes.starts_with(b"\x1f\x8b")));
        if let Ok(puzzle) = entry.puzzle {
            assert_eq!(puzzle.to_string().parse().ok(), Some(puzzle));
        }
    }
});
