//! Deductions in plain words.

use std::fmt::Display;

use crate::solver::Technique;
use crate::solver::catalogue::Shape;
use crate::solver::grid::{Cells, Digit, Digits};
use crate::solver::technique::{Deduction, Node, Part, Pattern};

pub(crate) fn sentence(technique: &Technique, step: &Deduction) -> String {
    let Pattern { cells, digits, houses, .. } = &step.pattern;
    let at = listed(*cells, "and");
    let held = listed(*digits, "and");
    match (technique.shape(), houses.last()) {
        (Shape::HiddenSingle, Some(house)) => format!("In {house}, only {at} can hold {held}."),
        (Shape::NakedSingle | Shape::HiddenSingle, _) => format!("{at} can only be {held}."),
        _ => format!("{}, so {}.", reason(technique, &step.pattern), consequence(step)),
    }
}

/// `a, b and c`
pub(crate) fn listed(items: impl IntoIterator<Item = impl Display>, last: &str) -> String {
    match &Vec::from_iter(items.into_iter().map(|item| item.to_string()))[..] {
        [most @ .., end] if !most.is_empty() => format!("{} {last} {end}", most.join(", ")),
        few => few.concat(),
    }
}

/// Cells that lose the same digits are named together.
fn consequence(step: &Deduction) -> String {
    let lost =
        |cell| Digits::from_iter(Digit::all().filter(|digit| step.removals[digit.index()].contains(cell)));
    let mut left = step.removals.into_iter().fold(Cells::NONE, |all, cells| all | cells);
    let mut clauses = Vec::new();
    while let Some(first) = left.first() {
        let alike = Cells::from_iter(left.into_iter().filter(|&cell| lost(cell) == lost(first)));
        clauses.push(format!("{} cannot be {}", listed(alike, "and"), listed(lost(first), "or")));
        left -= alike;
    }
    clauses.join(", and ")
}

fn claim(Node { cells, digit }: Node) -> String {
    format!("{} is {digit}", listed(cells, "or"))
}

fn reason(technique: &Technique, pattern: &Pattern) -> String {
    let Pattern { cells, digits, houses, covers, links, parts } = pattern;
    let at = listed(*cells, "and");
    let held = listed(*digits, "and");
    let within = listed(houses, "and");
    let across = listed(covers, "and");
    let role = |name: &str| {
        Cells::from_iter(parts.iter().filter(|it| it.role.contains(name)).flat_map(|it| it.cells))
    };
    let first = parts.first().copied().unwrap_or(Part { role: "", cells: *cells, digits: *digits });
    let first_at = listed(first.cells, "and");
    let first_held = listed(first.digits, "and");
    match (technique.family(), first.role, &links[..]) {
        (_, "if", _) => way_to_a_contradiction(parts),
        ("trials", ..) => format!("Putting {held} in {at} leads to a contradiction"),
        ("subsets", ..) if technique.name().starts_with("naked") => {
            format!("In {within}, {at} can hold only {held}")
        }
        ("subsets", ..) => format!("In {within}, {held} can only be in {at}"),
        ("uniqueness", "rectangle", _) => {
            format!(
                "The puzzle has one solution, and would have two if {first_at} held only {first_held}{}",
                aids(&parts[1..])
            )
        }
        ("uniqueness", ..) => {
            format!(
                "Unless {first_at} is {first_held}, every cell has two candidates and the puzzle cannot have just one solution"
            )
        }
        ("fish", "body", _) => {
            format!("In {within}, {held} is in {across} or else in {}", listed(role("fin"), "or"))
        }
        ("colors", ..) => {
            format!("In each pair of these colours, one holds {held} throughout: {}", described(parts))
        }
        ("almost-locked-sets", "core", _) => {
            format!("These cells need all their digits: {}", described(parts))
        }
        ("almost-locked-sets", "stem", _) => format!(
            "Whatever {first_at} is, one of these must hold all its other digits: {}",
            described(&parts[1..])
        ),
        ("almost-locked-sets", ..) => {
            format!(
                "Each of these can spare only one digit, and neighbours cannot both hold the one that links them: {}",
                described(parts)
            )
        }
        (_, "each of", _) if first.cells.has_several() => {
            format!("Whichever of {first_at} is {first_held}, a chain leads to the same")
        }
        (_, "each of", _) => format!("Whatever {first_at} is, a chain leads to the same"),
        (.., [one, other]) if technique.shape() == Shape::XyzWing => {
            let shared = digits.into_iter().filter(|&it| it != one.to.digit && it != other.to.digit);
            format!(
                "Whatever {} is, one of {at} must be {}",
                listed(one.from.cells, "and"),
                listed(shared, "or")
            )
        }
        (.., [_, .., end]) if !end.strong => {
            format!("The chain through {at} closes into a ring, in which each link has exactly one true end")
        }
        (.., [_, ..]) if technique.name() == "remote-pair" => {
            format!(
                "Along the chain through {at}, {held} alternate, and cells an odd number of links apart hold one each"
            )
        }
        (.., [start, ..]) => {
            format!("By a chain through {at}, {} or {}", claim(start.from), claim(links[links.len() - 1].to))
        }
        _ => format!("In {within}, {held} can only be in {across}"),
    }
}

fn described(parts: &[Part]) -> String {
    let one =
        |it: &Part| format!("{} ({} in {})", it.role, listed(it.digits, "and"), listed(it.cells, "and"));
    listed(parts.iter().map(one), "and")
}

fn aids(parts: &[Part]) -> String {
    if parts.is_empty() { String::new() } else { format!("; note the {}", described(parts)) }
}

fn way_to_a_contradiction(parts: &[Part]) -> String {
    let clause = |&Part { role, cells, digits }: &Part| {
        let at = listed(cells, "or");
        let digit = listed(digits, "or");
        match role {
            "if" => format!("If {at} were {digit}"),
            "then" => format!("{at} would be {digit}"),
            "not" => format!("a trial would rule out {digit} in {at}"),
            _ if cells.has_several() => format!("{digit} would fit none of {at}"),
            _ => format!("{at} could not be {digit}, which is all that it has"),
        }
    };
    format!("{}, {}", clause(&parts[0]), listed(parts[1..].iter().map(clause), "and"))
}
