//! Alternating chains and rings, told link by link from their start.

use super::draft::Draft;
use crate::figure::Look;
use crate::language::say;
use crate::solver::technique::Link;

pub(super) fn x_chain(draft: &mut Draft) -> Option<String> {
    introduced(draft, "x-chain")
}

pub(super) fn x_cycle(draft: &mut Draft) -> Option<String> {
    introduced(draft, "x-cycle")
}

pub(super) fn xy_chain(draft: &mut Draft) -> Option<String> {
    introduced(draft, "xy-chain")
}

pub(super) fn aic(draft: &mut Draft) -> Option<String> {
    let has_group =
        draft.pattern.links.iter().any(|link| (link.from.cells.has_several()) | link.to.cells.has_several());
    introduced(draft, if has_group { "grouped-aic" } else { "aic" })
}

fn introduced(draft: &mut Draft, id: &str) -> Option<String> {
    let chain = follow_pattern(draft)?;
    Some(say!(draft.language, id, digit = draft.pattern.digits.first()?, chain))
}

/// The pattern's links alternate, and the first is strong. A ring ends with a weak one.
pub(super) fn follow_pattern(draft: &mut Draft) -> Option<String> {
    let links = &draft.pattern.links;
    draw(draft, links);
    let mut sentences = Vec::new();
    for link in links.iter().step_by(2) {
        let digit = link.to.digit;
        let on = match link.from.digit == digit {
            true => draft.house_has(draft.house_with_only(link.from.cells | link.to.cells, digit)?, link.to),
            false => say!(draft.language, "it-is", digit),
        };
        let id = if sentences.is_empty() { "chain-first" } else { "chain-next" };
        sentences.push(say!(draft.language, id, off = draft.is_not(link.from), on));
    }
    let start = links.first()?.from;
    let end = links.last()?;
    let id = match (end.strong, end.to == start) {
        (false, _) => "ring-end",
        (true, false) => "chain-end",
        (true, true) if draft.placement().is_some() => "chain-back",
        (true, true) => "chain-back-removing",
    };
    let conclusion = draft.conclusion();
    sentences.push(say!(draft.language, id, first = draft.is(start), last = draft.is(end.to), conclusion));
    Some(sentences.join(" "))
}

pub(super) fn draw(draft: &mut Draft, links: &[Link]) {
    let strong = || links.iter().filter(|link| link.strong);
    draft.figure.mark_nodes("legend-on", Look::Solid, 0, strong().map(|link| link.to));
    draft.figure.mark_nodes("legend-off", Look::Hollow, 0, strong().map(|link| link.from));
    draft.figure.starts.extend(links.first().map(|link| link.from));
    draft.figure.join(links.iter().copied(), true);
}
