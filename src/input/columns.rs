//! What the names of columns and keys tell, and what to say when they do not tell enough.

use super::Refusal;

pub(super) fn names_solution(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    ["solution", "answer", "solved"].iter().any(|word| name.contains(word)) && !name.contains("unsolved")
}

pub(super) fn names_puzzle(name: &str) -> bool {
    ["puzzle", "puzzles", "quiz", "quizzes", "question"].iter().any(|word| name.eq_ignore_ascii_case(word))
}

pub(super) fn ambiguous(first: &str, second: &str) -> Refusal {
    format!("the columns {first:?} and {second:?} could both be the puzzle; choose one with --column")
}

pub(super) fn missing(name: &str, names: &[String]) -> Refusal {
    if names.is_empty() {
        return format!("it has no column {name:?}; without a header, columns go by their number from 1");
    }
    let more = if names.len() > 30 { " and more" } else { "" };
    format!("it has no column {name:?}, only {:?}{more}", &names[..names.len().min(30)])
}
