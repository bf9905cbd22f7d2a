use std::collections::VecDeque;
use std::path::Path;
use std::{fs, thread};

use fastrand::Rng;

use crate::input::{Batch, Entry, Fill, List, Shard};
use crate::solver::{Puzzle, Solutions, solve};

/// Everything that a job can learn from a list, apart from where its batches end.
#[derive(Debug, Default, PartialEq)]
struct Seen {
    records: Vec<String>,
    skipped: u64,
    skipped_examples: Vec<(u64, String)>,
    firsts: usize,
    end: String,
    has_failed: bool,
}

impl Seen {
    fn note(&mut self, batch: &Batch) {
        for (place, entry) in batch.entries().enumerate() {
            let record = match entry {
                Entry::Puzzle { line, slot } => {
                    let text = String::from_utf8_lossy(&batch.original(slot)).into_owned();
                    format!("{line}-{} {} {text:?}", batch.last_line(line), batch.puzzles()[slot])
                }
                Entry::Malformed(bad) => format!("{} {}", bad.line, bad.cause),
            };
            let index = batch.first_index + place as u64;
            let kept = Vec::from_iter(batch.kept(place));
            self.records.push(format!("{} {index} {record} {kept:?} {:?}", batch.file, batch.form));
        }
        self.skipped += batch.skipped;
        self.skipped_examples.extend(batch.skipped_examples.iter().cloned());
        self.skipped_examples.truncate(10);
        self.firsts += usize::from(batch.is_first);
    }
}

/// Reads the list as `threads` workers would. Also returns the number of records that came from chunks.
fn read(list: List, limit: usize, threads: usize) -> (Seen, usize) {
    let (seen, from_chunks) = read_to_any_error(list, limit, threads);
    // In text, the batch at which a refusal comes is lost.
    (if seen.has_failed { Seen { end: seen.end, ..Seen::default() } } else { seen }, from_chunks)
}

fn read_to_any_error(list: List, limit: usize, threads: usize) -> (Seen, usize) {
    let mut open_list = list.open(limit, threads).unwrap();
    let identity = open_list.identify();
    let mut seen = Seen::default();
    let mut from_chunks = 0;
    let mut at_work = VecDeque::new();
    let mut batch = Batch::default();
    let mut finish = |worker: thread::JoinHandle<Option<Batch>>, seen: &mut Seen| {
        if let Some(batch) = worker.join().unwrap() {
            assert!(batch.records() <= limit);
            from_chunks += batch.records();
            seen.note(&batch);
        }
    };
    loop {
        if let Some(read_task) = open_list.read_task() {
            at_work.push_back(thread::spawn(|| {
                let mut batch = Batch::default();
                read_task(&mut batch).then_some(batch)
            }));
            if at_work.len() == threads {
                finish(at_work.pop_front().unwrap(), &mut seen);
            }
            continue;
        }
        at_work.drain(..).for_each(|worker| finish(worker, &mut seen));
        match open_list.read(&mut batch) {
            Ok(Fill::Ready) => seen.note(&batch),
            Ok(Fill::NotYet) => {}
            Ok(Fill::End) => {
                let identity = identity.get().unwrap();
                seen.end = format!("{:?}", (identity.fingerprint, identity.seams, &identity.files));
                return (seen, from_chunks);
            }
            Err(error) => return (Seen { end: error.to_string(), has_failed: true, ..seen }, from_chunks),
        }
    }
}

fn samples() -> Vec<(String, String)> {
    let sample = |seed| {
        let puzzle = Puzzle::random_minimal(seed);
        let Solutions::One(solution) = solve(&puzzle) else { panic!("generated puzzles are proper") };
        (puzzle.to_string(), solution.to_string())
    };
    (0..3).map(sample).collect()
}

/// Headers, and rows in which `P` is a puzzle, `S` its solution and `N` a number.
const FORMS: [(&str, &str); 9] = [
    ("", "P"),
    ("A title\n# and a comment\n", "P  ED=N"),
    ("", "N P"),
    ("", "P,S"),
    ("id,puzzle,solution\n", "N,P,S"),
    ("Title\t\npuzzle\tid\n", "P\tN"),
    ("puzzle;id\n", "\"P\";\"N\""),
    ("id,puzzle\n", "N,P"),
    ("id|note|quiz\n", "N|a b|P"),
];

fn messy(rng: &mut Rng, (header, row): (&str, &str), samples: &[(String, String)], mess: f64) -> String {
    let grid = |cells: &str| Vec::from_iter((0..9).map(|row| &cells[9 * row..][..9])).join("\n");
    let mut text = header.to_owned();
    let ending = ["\n", "\r\n"][rng.usize(..2)];
    for number in 0..rng.usize(150..400) {
        let (puzzle, solution) = &samples[rng.usize(..samples.len())];
        let usual = row.replace('N', &number.to_string()).replace('S', solution).replace('P', puzzle);
        let line = match if rng.f64() < mess { rng.usize(..26) } else { usize::MAX } {
            0 => String::new(),
            1 => format!("# {usual}"),
            2 => "some words".into(),
            3 => usual[..rng.usize(..usual.len())].into(),
            4 => grid(puzzle),
            5 => grid(solution),
            6 => format!("Grid {number}\n{usual}\n{}\n", grid(puzzle)),
            7 => format!(
                "{}\n{}",
                grid(puzzle),
                format!("{usual}\n").repeat(rng.usize(..30)) + &grid(solution)
            ),
            8 => format!("{usual}\n{solution}"),
            9 => format!("{usual},\"two\n{}lines\"", "long\n".repeat(rng.usize(..40))),
            10 => format!("\"{usual}"),
            11 => format!("{usual}\r{usual}"),
            12 => format!("\u{feff}{usual}"),
            13 => format!("  {usual}"),
            14 => format!("{header}{puzzle}"),
            15 => "1234.\n".repeat(rng.usize(..60)),
            16 => format!("{usual} {}", "long ".repeat(rng.usize(..1500))),
            17 => usual.replace('.', "x"),
            18 => puzzle[..9].into(),
            19 => "------+------".into(),
            20 => format!("{puzzle} {}", samples[0].0),
            21 => "\r".into(),
            22 => format!("{usual}\n\nsome words\n{}", row.replace(['S', 'P'], solution)),
            23 => format!("{}\n{solution}", &usual[1..]),
            24 => format!("{}\n{usual}", ["[State]", "# Answers"][number % 2]),
            25 => format!("{}\n{solution}\n{solution}", "a 1 ".repeat(20)),
            _ => usual,
        };
        text += &(line + ending);
    }
    text.truncate(text.len() - rng.usize(..3));
    text
}

#[test]
fn chunks_give_what_reading_in_turn_gives() {
    let folder = tempfile::tempdir().unwrap();
    let samples = samples();
    let paths = ["a", "b"].map(|name| folder.path().join(name));
    let mut all = 0;
    let mut from_chunks = 0;
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let form = FORMS[rng.usize(..FORMS.len())];
        let mess = [0.0, 0.005, 0.03, 0.2][rng.usize(..4)];
        let paths = &paths[..rng.usize(1..=2)];
        paths.iter().for_each(|path| fs::write(path, messy(&mut rng, form, &samples, mess)).unwrap());
        let originals = rng.bool();
        let keeps = rng.usize(..3) == 0;
        let count = rng.u64(2..5);
        let mut records = Vec::new();
        for index in 0..=count {
            let list = || {
                let mut list = List::from_files(paths);
                list.options.originals = originals;
                list.options.shard = Shard::new(index, count).ok();
                if keeps { list.keep("1") } else { list }
            };
            let (expected, _) = read(list().mmap(false), 1000, 1);
            let (seen, cut) = read(list(), [1, 5, 17, 40][rng.usize(..4)], [2, 3, 8][rng.usize(..3)]);
            assert_eq!(seen, expected, "seed {seed}, shard {index} of {count}");
            all += seen.records.len();
            from_chunks += cut;
            records.push(seen.records);
        }
        assert!(records[0].is_empty() || records[0] == records[1..].concat(), "seed {seed}");
    }
    assert!(3 * from_chunks > all, "{from_chunks} of {all}");
}

fn records_read_in_turn(path: &Path, text: &str) -> usize {
    fs::write(path, text).unwrap();
    let (seen, from_chunks) = read(List::from_files([path]), 100, 4);
    seen.records.len() - from_chunks
}

#[test]
fn the_reader_takes_only_the_first_records_and_those_around_a_grid() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (puzzle, solution) = samples().remove(0);
    for (header, row) in FORMS {
        for ending in ["\n", "\r\n"] {
            let row = row.replace('N', "7").replace('S', &solution).replace('P', &puzzle) + ending;
            let cut_short = row[..60].replace('"', "");
            let rows = (row.repeat(500) + "# a comment\n\nsome words\n" + &cut_short + "\n").repeat(4);
            assert!(records_read_in_turn(file.path(), &format!("{header}{rows}")) <= 64, "{row}");
        }
    }
    let lines = format!("{puzzle}\n").repeat(1000);
    let grid = "123456789\n".repeat(9);
    assert!(records_read_in_turn(file.path(), &format!("{lines}{grid}{lines}")) < 300);
}

#[cfg(feature = "arrow")]
#[test]
fn workers_and_shards_read_parquet_as_one_thread_does() {
    use std::sync::Arc;

    use arrow_array::{ArrayRef, RecordBatch, StringArray};
    use parquet::arrow::ArrowWriter;
    use parquet::file::metadata::ParquetMetaDataReader;
    use parquet::file::properties::WriterProperties;

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.parquet");
    let puzzle = |row: u64| match row % 97 {
        13 => None,
        14 => Some("no puzzle".into()),
        _ => Some(Puzzle::random_minimal(row % 7).random_isomorph(row).to_string()),
    };
    for (group_rows, has_heavy_rows) in [(1000, false), (330, false), (7, false), (1000, true)] {
        // Heavy rows overflow a task's batch, so that it fails.
        let note = |row: usize| {
            Some("x".repeat(if has_heavy_rows && (600..640).contains(&row) { 900_000 } else { row % 5 }))
        };
        let columns: [(_, ArrayRef); 2] = [
            ("puzzle", Arc::new(StringArray::from_iter((0..1000).map(puzzle)))),
            ("note", Arc::new(StringArray::from_iter((0..1000).map(note)))),
        ];
        let table = RecordBatch::try_from_iter(columns).unwrap();
        let properties = WriterProperties::builder().set_max_row_group_row_count(Some(group_rows));
        let properties = properties.set_write_batch_size(30).set_data_page_row_count_limit(60).build();
        let mut writer =
            ArrowWriter::try_new(fs::File::create(&path).unwrap(), table.schema(), Some(properties)).unwrap();
        writer.write(&table).unwrap();
        writer.close().unwrap();

        let list = || List::from_files([&path]).keep("note");
        let (whole, _) = read(list(), 40, 1);
        let (shared, from_tasks) = read(list(), 40, 3);
        assert!(whole.records.len() == 1000 && shared == whole);
        let expected = if has_heavy_rows { 400..640 } else { 900..1000 };
        assert!(expected.contains(&from_tasks), "{from_tasks}");
        let shards = (1..=4).map(|index| read(list().shard(Shard::new(index, 4).unwrap()), 40, 3).0.records);
        let shards = Vec::from_iter(shards);
        assert!(shards.concat() == whole.records);
        assert!(group_rows < 1000 || shards.iter().all(|records| records.len() == 250));

        if group_rows == 330 {
            let footer =
                ParquetMetaDataReader::new().parse_and_finish(&fs::File::open(&path).unwrap()).unwrap();
            let mut bytes = fs::read(&path).unwrap();
            bytes[footer.row_group(2).column(0).data_page_offset() as usize..][..20].fill(0xff);
            fs::write(&path, bytes).unwrap();
            let (damaged, _) = read_to_any_error(list(), 40, 1);
            assert!(damaged.records.len() == 660 && damaged.end.contains("damaged"), "{}", damaged.end);
            assert!(read_to_any_error(list(), 40, 3).0 == damaged);
        }
    }
}
