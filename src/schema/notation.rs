//! Deductions in the notation of solvers' forums: `r4c7` for cells, Eureka for chains.

use crate::solver::Technique;
use crate::solver::catalogue::Shape;
use crate::solver::grid::{Cells, Digit, Digits, House, Position};
use crate::solver::technique::{Deduction, Link, Pattern, candidates_of};

/// `r1c2=5 r3c4=6`. A hidden single names a house in which the digit has no other place: `r1c2=5[b1]`.
pub(crate) fn singles(steps: &[Deduction]) -> String {
    let short = |house: &House| format!("[{}{}]", ['r', 'c', 'b'][house.index() / 9], house.index() % 9 + 1);
    let placements = steps.iter().flat_map(|step| {
        // Boxes come last, and are where people look first.
        let house = step.pattern.houses.last().map(short).unwrap_or_default();
        candidates_of(step.placements).map(move |(cell, digit)| format!("{cell}={digit}{house}"))
    });
    joined(placements, " ")
}

/// `pattern => changes`. A rule has no pattern.
pub(crate) fn step(technique: &Technique, before: &Position, step: &Deduction) -> String {
    if matches!(technique.shape(), Shape::NakedSingle | Shape::HiddenSingle) {
        return singles(std::slice::from_ref(step));
    }
    if technique.shape() == Shape::Rule {
        return changes(step);
    }
    format!("{} => {}", reason(technique, before, &step.pattern), changes(step))
}

pub(crate) fn changes(step: &Deduction) -> String {
    let changes = |boards: [Cells; 9], sign| {
        let changed = Digit::all().zip(boards).filter(|(_, board)| !board.is_empty());
        changed.map(move |(digit, board)| format!("{}{sign}{digit}", cells(board)))
    };
    joined(changes(step.placements, "=").chain(changes(step.removals, "<>")), ", ")
}

fn reason(technique: &Technique, before: &Position, pattern: &Pattern) -> String {
    let held = digits(pattern.digits);
    let at = cells(pattern.cells);
    match (technique.shape(), &pattern.links[..]) {
        _ if !pattern.parts.is_empty() => self::pattern(pattern),
        (Shape::Trial(1), _) => format!("{at}={held} leads to a contradiction by singles"),
        (Shape::Trial(_), _) => {
            format!("{at}={held} leads to a contradiction by singles and shallower trials")
        }
        (Shape::XyzWing, [first, second]) => {
            let marks = |at: Cells| {
                format!(
                    "({}){}",
                    digits(at.into_iter().flat_map(|it| before.digits(it)).collect()),
                    cells(at)
                )
            };
            let [pivot, a, b] = [first.from, first.to, second.to].map(|node| marks(node.cells));
            format!("pivot {pivot}, pincers {a} and {b}")
        }
        _ => self::pattern(pattern),
    }
}

/// For any technique.
pub(crate) fn pattern(pattern: &Pattern) -> String {
    let held = digits(pattern.digits);
    let at = cells(pattern.cells);
    let houses = joined(&pattern.houses, ", ");
    let covers = joined(&pattern.covers, ", ");
    match &pattern.links[..] {
        links if !links.is_empty() || !pattern.parts.is_empty() => {
            let mut parts = pattern
                .parts
                .iter()
                .map(|it| format!("{} ({}){}", it.role, digits(it.digits), cells(it.cells)));
            let mut first = parts.next();
            for (text, houses) in [(" in ", houses), (", covering ", covers)] {
                first
                    .iter_mut()
                    .filter(|_| !houses.is_empty())
                    .for_each(|first| *first += &format!("{text}{houses}"));
            }
            let chains = links.chunk_by(|link, next| link.to == next.from && link.strong != next.strong);
            joined(first.into_iter().chain(parts).chain(chains.map(eureka)), "; ")
        }
        _ if houses.is_empty() => format!("({held}){at}"),
        _ if covers.is_empty() => format!("({held}){at} in {houses}"),
        _ => format!("({held}){at} in {houses}, confined to {covers}"),
    }
}

/// `(1=2)r1c1 - (2)r1c5 = (2)r4c5`, where `=` is a strong link and `-` a weak one.
pub(crate) fn eureka(links: &[Link]) -> String {
    let Some(&Link { from: start, .. }) = links.first() else { return String::new() };
    let mut text = format!("({}", start.digit);
    let mut at = start.cells;
    for (link, number) in links.iter().zip(1..) {
        let sign = if link.strong { '=' } else { '-' };
        // An open chain ends on a strong link, even if it comes back to its start.
        if number == links.len() && links[0].strong && !link.strong && link.to == start {
            return format!("{text}){} - loop", cells(at));
        } else if link.to.cells == at {
            text += &format!("{sign}{}", link.to.digit);
        } else {
            text += &format!("){} {sign} ({}", cells(at), link.to.digit);
        }
        at = link.to.cells;
    }
    format!("{text}){}", cells(at))
}

/// `r1c23,r45c6`: rows with the same columns share a term.
fn cells(cells: Cells) -> String {
    let mut terms: Vec<(String, String)> = Vec::new();
    for row in 0..9 {
        let columns = joined((cells & House::row(row).cells()).into_iter().map(|cell| cell.column() + 1), "");
        match terms.iter_mut().find(|(_, same)| *same == columns) {
            Some((rows, _)) => *rows += &(row + 1).to_string(),
            None if columns.is_empty() => {}
            None => terms.push(((row + 1).to_string(), columns)),
        }
    }
    joined(terms.iter().map(|(rows, columns)| format!("r{rows}c{columns}")), ",")
}

pub(crate) fn digits(digits: Digits) -> String {
    joined(digits, "")
}

fn joined(items: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::grid::Cell;
    use crate::solver::technique::Node;

    fn chain(nodes: &[(usize, usize)]) -> Pattern {
        Pattern::chain(nodes.iter().map(|&(cell, digit)| Node::new(Cell::new(cell), Digit::new(digit - 1))))
    }

    #[test]
    fn only_a_ring_is_a_loop() {
        let ring = chain(&[(0, 4), (3, 4), (12, 4), (10, 4)]).closed();
        assert_eq!(eureka(&ring.links), "(4)r1c1 = (4)r1c4 - (4)r2c4 = (4)r2c2 - loop");
        let back = chain(&[(0, 6), (0, 9), (1, 9), (1, 4), (2, 4), (2, 9), (0, 9), (0, 6)]);
        assert_eq!(eureka(&back.links), "(6=9)r1c1 - (9=4)r1c2 - (4=9)r1c3 - (9=6)r1c1");
    }
}
