//! All that a pattern removes. A finder may credit some of it to other instances, and a path may not need it.

use crate::solver::Technique;
use crate::solver::grid::{Cells, Digit, Position};
use crate::solver::technique::{Deduction, Link, Node, Part, Pattern};

/// The step, with the rest of its pattern's removals noted as spared.
pub(crate) fn with_spared(technique: &Technique, position: &Position, step: &Deduction) -> Deduction {
    let mut step = step.clone();
    for digit in Digit::all() {
        let all = step.pattern.spared[digit.index()] | further(technique, position, &step.pattern, digit);
        step.pattern.spared[digit.index()] = (all & position.spots(digit)) - step.removals[digit.index()];
    }
    step
}

/// The step, making all of its pattern's removals.
pub(crate) fn whole(technique: &Technique, position: &Position, step: &Deduction) -> Deduction {
    let mut step = with_spared(technique, position, step);
    for (removals, spared) in step.removals.iter_mut().zip(&mut step.pattern.spared) {
        *removals |= std::mem::take(spared);
    }
    step
}

fn further(technique: &Technique, position: &Position, pattern: &Pattern, digit: Digit) -> Cells {
    let Pattern { parts, links, .. } = pattern;
    // The cells that see all of the digit in an almost locked set, unless that is the set's link.
    let rivals = |part: &Part, link: &Link| match part.digits.contains(digit) && link.from.digit != digit {
        true => Node { cells: part.cells & position.spots(digit), digit }.rules_out(digit),
        false => Cells::NONE,
    };
    match (technique.meaning().0, &parts[..], &links[..]) {
        ("x-cycle" | "aic" | "grouped-aic", _, [.., last]) if !last.strong => {
            let weak = links.iter().filter(|link| !link.strong);
            weak.fold(Cells::NONE, |all, link| all | (link.from.rules_out(digit) & link.to.rules_out(digit)))
        }
        ("empty-rectangle", _, [first, .., last]) => first.from.rules_out(digit) & last.to.rules_out(digit),
        ("als-xz" | "als-xy-wing" | "als-chain", [first, .., last], _) if links.len() + 1 == parts.len() => {
            rivals(first, &links[0]) & rivals(last, &links[links.len() - 1])
        }
        ("death-blossom", [_, petals @ ..], _) => {
            petals.iter().zip(links).fold(Cells::ALL, |all, (petal, link)| all & rivals(petal, link))
        }
        _ => Cells::NONE,
    }
}
