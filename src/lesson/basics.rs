//! Singles, pointing, claiming and subsets.

use super::draft::{Draft, houses_of};
use crate::figure::Look;
use crate::language::{Or, say};
use crate::solver::grid::{Cells, House};

pub(super) fn naked_single(draft: &mut Draft) -> Option<String> {
    let (cell, digit) = draft.placement()?;
    Some(say!(draft.language, "naked-single", cell, digit))
}

pub(super) fn last_cell(draft: &mut Draft) -> Option<String> {
    let (cell, digit) = draft.placement()?;
    let house = shade(draft)?;
    Some(say!(draft.language, "last-cell", house, cell, digit))
}

pub(super) fn hidden_single(draft: &mut Draft) -> Option<String> {
    let (cell, digit) = draft.placement()?;
    let house = shade(draft)?;
    // A few placed digits that rule out the other empty cells: each time the one that sees most.
    let placed = draft.position.boards[digit.index()] - draft.position.open;
    let mut others = (house.cells() & draft.position.open) - cell.alone();
    let mut blockers = Cells::NONE;
    while let Some(best) = placed.into_iter().max_by_key(|it| (it.peers() & others).len())
        && best.peers().meets(others)
    {
        blockers |= best.alone();
        others -= best.peers();
    }
    draft.figure.mark("legend-blocker", Look::Outlined, blockers, digit.alone());
    Some(say!(draft.language, "hidden-single", house, cell, digit))
}

pub(super) fn pointing(draft: &mut Draft) -> Option<String> {
    let line = houses_of(draft.pattern.cells | draft.victims()).next()?;
    interaction(draft, "pointing", line)
}

pub(super) fn claiming(draft: &mut Draft) -> Option<String> {
    let block = draft.pattern.cells.first()?.houses()[2];
    interaction(draft, "claiming", block)
}

fn interaction(draft: &mut Draft, id: &str, cover: House) -> Option<String> {
    let house = mark_pattern(draft)?;
    let cells = draft.pattern.cells;
    let digit = draft.pattern.digits.first()?;
    draft.figure.covers.push(cover);
    Some(say!(draft.language, id, house, digit, cells = Or(cells), cover, conclusion = draft.conclusion()))
}

pub(super) fn direct_pointing(draft: &mut Draft) -> Option<String> {
    let house = mark_pattern(draft)?;
    let cells = draft.pattern.cells;
    let (cell, digit) = draft.placement()?;
    let cover = houses_of(cells).next()?;
    let other = cell.houses()[2];
    draft.figure.covers.push(cover);
    draft.figure.spared[digit.index()] = draft.position.spots(digit) & cover.cells() & other.cells();
    let conclusion = draft.conclusion();
    Some(say!(draft.language, "direct-pointing", house, digit, cells = Or(cells), cover, other, conclusion))
}

pub(super) fn naked_subset(draft: &mut Draft) -> Option<String> {
    subset(draft, "naked-subset")
}

pub(super) fn hidden_subset(draft: &mut Draft) -> Option<String> {
    subset(draft, "hidden-subset")
}

fn subset(draft: &mut Draft, id: &str) -> Option<String> {
    let house = mark_pattern(draft)?;
    let cells = draft.pattern.cells;
    let digits = draft.pattern.digits;
    Some(say!(draft.language, id, house, count = cells.len(), cells, digits, conclusion = draft.conclusion()))
}

pub(super) fn direct_hidden_subset(draft: &mut Draft) -> Option<String> {
    let house = mark_pattern(draft)?;
    let cells = draft.pattern.cells;
    let digits = draft.pattern.digits;
    let (_, digit) = draft.placement()?;
    draft.figure.spared[digit.index()] = draft.position.spots(digit) & cells;
    let conclusion = draft.conclusion();
    Some(say!(
        draft.language,
        "direct-hidden-subset",
        house,
        count = cells.len(),
        cells,
        digits,
        digit,
        conclusion
    ))
}

/// Shades the pattern's house. Of several it takes the box, where people look first.
fn shade(draft: &mut Draft) -> Option<House> {
    let house = *draft.pattern.houses.last()?;
    draft.figure.houses.push(house);
    Some(house)
}

fn mark_pattern(draft: &mut Draft) -> Option<House> {
    draft.figure.mark("legend-pattern", Look::Solid, draft.pattern.cells, draft.pattern.digits);
    shade(draft)
}
