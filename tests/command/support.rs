//! Running the command in a scratch directory, and puzzles to run it on.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::thread;

use ninefold::{Puzzle, Solutions};
use serde_json::Value;
use tempfile::TempDir;

pub struct Scratch(pub TempDir);

pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Scratch {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let directory = TempDir::new().unwrap();
        files.iter().for_each(|(name, text)| fs::write(directory.path().join(name), text).unwrap());
        Self(directory)
    }

    /// The command with all three streams piped. `arguments` are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ninefold"));
        command.args(arguments.split(' ').filter(|word| !word.is_empty())).current_dir(&self.0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.pipe(arguments, b"", 1)
    }

    /// With further arguments that may hold spaces.
    pub fn run_with(&self, arguments: &str, more: &[&str]) -> Ran {
        self.command(arguments).args(more).output().unwrap().into()
    }

    /// Runs with `input` written to standard input in pieces of `piece` bytes.
    pub fn pipe(&self, arguments: &str, input: &[u8], piece: usize) -> Ran {
        let mut child = self.command(arguments).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = thread::scope(|scope| {
            scope.spawn(move || input.chunks(piece).try_for_each(|bytes| stdin.write_all(bytes)));
            child.wait_with_output().unwrap()
        });
        output.into()
    }

    /// Runs the shell commands of a guide, all of which must succeed. Only `bench` may come to any verdict.
    #[cfg(unix)]
    pub fn follow(&self, guide: &str) {
        let commands = String::from_iter(fenced(guide, "sh"));
        let folder = std::path::Path::new(env!("CARGO_BIN_EXE_ninefold")).parent().unwrap().display();
        let lenient = r#"gate() { ninefold bench "$@" || [ $? != 2 ]; }"#;
        let script = format!(
            "set -e\nPATH='{folder}':$PATH\n{lenient}\n{}",
            commands.replace("ninefold bench", "gate")
        );
        let ran = Command::new("sh").args(["-c", &script]).current_dir(&self.0).output().unwrap();
        assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub fn file_names(&self) -> Vec<String> {
        let name = |entry: std::io::Result<fs::DirEntry>| entry.unwrap().file_name().into_string().unwrap();
        let mut names: Vec<_> = fs::read_dir(&self.0).unwrap().map(name).collect();
        names.sort();
        names
    }
}

/// The code blocks of a page in one language.
#[cfg(unix)]
pub fn fenced<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// It is read when it is needed, since the crate's package does not hold it.
#[cfg(unix)]
pub fn example_rule() -> String {
    fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/python/examples/pointing.py")).unwrap()
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Sixty random minimal puzzles.
pub static PUZZLES: LazyLock<Vec<Puzzle>> = LazyLock::new(|| (0..60).map(Puzzle::random_minimal).collect());

pub fn solution(puzzle: &Puzzle) -> String {
    let Solutions::One(solution) = ninefold::solve(puzzle) else { panic!("{puzzle} has not one solution") };
    solution.to_string()
}

/// A line with a puzzle that one naked single solves.
pub fn easy_line() -> String {
    format!(".{}\n", &solution(&PUZZLES[0])[1..])
}

/// A list with every status, a full grid, pencil marks, comments, blank lines, CRLF and no final newline.
pub fn mixed_list() -> String {
    let marks = |cell| "123456789".replace(|digit| cell != '.' && digit != cell, ".");
    let mut lines: Vec<String> = PUZZLES.iter().map(Puzzle::to_string).collect();
    let unusual = [
        "# a comment".into(),
        String::new(),
        "1.3..".into(),
        ".".repeat(81),
        format!("11{}", ".".repeat(79)),
        solution(&PUZZLES[0]),
        lines[1].replace('.', "0") + " rated 2.3\r",
        lines[2].chars().map(marks).collect(),
        ".".repeat(80),
    ];
    unusual.into_iter().enumerate().for_each(|(place, line)| lines.insert(place * 6, line));
    lines.join("\n")
}
