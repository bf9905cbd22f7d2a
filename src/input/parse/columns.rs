//! Recognises the names of puzzle and solution columns, and words the errors for a column that is missing or
//! ambiguous.

use crate::input::error::Refusal;

pub(in crate::input) fn names_solution(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    ["solution", "answer", "solved"].iter().any(|word| name.contains(word)) && !name.contains("unsolved")
}

pub(in crate::input) fn names_puzzle(name: &str) -> bool {
    ["puzzle", "puzzles", "quiz", "quizzes", "question"].iter().any(|word| name.eq_ignore_ascii_case(word))
}

pub(in crate::input) fn ambiguous(first: &str, second: &str) -> Refusal {
    choose_a_column(&format!("the columns {first:?} and {second:?} could both be the puzzle"))
}

pub(in crate::input) fn choose_a_column(fault: &str) -> Refusal {
    Refusal::from(format!("{fault}; choose one with ")).option("column")
}

pub(in crate::input) fn missing(name: &str, names: &[String]) -> Refusal {
    if names.is_empty() {
        return format!("it has no column {name:?}; without a header, columns go by their number from 1")
            .into();
    }
    let more = if names.len() > 30 { " and more" } else { "" };
    format!("it has no column {name:?}, only {:?}{more}", &names[..names.len().min(30)]).into()
}
