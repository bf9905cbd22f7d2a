//! Forcing chains, braids and trials: what follows from an assumption.

use super::draft::{Draft, houses_of};
use crate::figure::{Look, Role};
use crate::language::{Or, say};
use crate::solver::grid::{Cells, Position};
use crate::solver::technique::{Link, Node, Part};

/// That a candidate is true or false, and why.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Consequence {
    pub node: Node,
    pub is_true: bool,
    /// The earlier claims that it follows from.
    pub because: Vec<Node>,
    /// The name of the technique that it takes, if it is no plain link.
    pub by: Option<String>,
}

/// An assumption, and what follows from it.
pub(super) type Branch = Vec<Consequence>;

pub(super) fn forcing_chain(draft: &mut Draft) -> Option<String> {
    let chains =
        draft.pattern.links.chunk_by(|link, next| link.to == next.from && link.strong != next.strong);
    let branch = |links: &[Link]| {
        let start = Consequence { node: links[0].from, is_true: true, because: Vec::new(), by: None };
        let next =
            |it: &Link| Consequence { node: it.to, is_true: it.strong, because: vec![it.from], by: None };
        Branch::from_iter([start].into_iter().chain(links.iter().map(next)))
    };
    in_every_case(draft, &Vec::from_iter(chains.map(branch)))
}

/// The branches start from all candidates of a cell, from all spots of a digit in a house, or from one candidate as true
/// and as false.
pub(super) fn in_every_case(draft: &mut Draft, branches: &[Branch]) -> Option<String> {
    let roles = (1..).map(|number: usize| Role("legend-case", number.to_string()));
    draw(draft, branches.iter().zip(roles));
    let cases = Vec::from_iter(branches.iter().map(|branch| case(draft, branch))).join(" ");
    let conclusion = draft.conclusion();
    let cells = branches.iter().fold(Cells::NONE, |cells, branch| cells | branch[0].node.cells);
    let digit = branches.first()?[0].node.digit;
    if branches.iter().any(|branch| !branch[0].is_true) {
        Some(say!(draft.language, "both-cases", cases, conclusion))
    } else if !cells.has_several() && draft.marks(cells).len() == branches.len() {
        Some(say!(
            draft.language,
            "cell-cases",
            cell = cells,
            digits = Or(draft.marks(cells)),
            cases,
            conclusion
        ))
    } else {
        let house = draft.house_with_only(cells, digit)?;
        draft.figure.houses.push(house);
        Some(say!(draft.language, "house-cases", house, digit, cells = Or(cells), cases, conclusion))
    }
}

/// Both branches start from one assumption. The first makes a candidate true, and the second makes it false.
pub(super) fn contradiction(draft: &mut Draft, [one, other]: [&Branch; 2]) -> Option<String> {
    let rest = Branch::from_iter(other.iter().filter(|it| !one.contains(it)).cloned());
    let all = [&one[..], &rest].concat();
    draw(draft, [(&all, "legend-true".into())].into_iter());
    draft.figure.dead_end = one.last()?.node.cells;
    let conclusion = draft.conclusion();
    Some(if one.len() == 1 || rest.is_empty() {
        say!(draft.language, "self-contradiction", case = case(draft, &all), conclusion)
    } else {
        say!(
            draft.language,
            "contradiction",
            case = case(draft, one),
            consequences = consequences(draft, &rest),
            conclusion
        )
    })
}

fn case(draft: &Draft, branch: &Branch) -> String {
    let assumption = claim(draft, &branch[0]);
    match &branch[1..] {
        [] => say!(draft.language, "case-alone", assumption),
        rest => say!(draft.language, "case", assumption, consequences = consequences(draft, rest)),
    }
}

fn claim(draft: &Draft, it: &Consequence) -> String {
    if it.is_true { draft.is(it.node) } else { draft.is_not(it.node) }
}

/// What a true candidate plainly rules out goes without saying, unless it is the end.
fn consequences(draft: &Draft, all: &[Consequence]) -> Vec<String> {
    let is_told =
        |&(place, it): &(usize, &Consequence)| it.is_true || it.by.is_some() || place + 1 == all.len();
    let worded = |(_, it): (usize, &Consequence)| {
        let cells = it.because.iter().fold(it.node.cells, |cells, reason| cells | reason.cells);
        match (&it.by, draft.house_with_only(cells, it.node.digit)) {
            (Some(technique), _) => say!(draft.language, "by-technique", claim = claim(draft, it), technique),
            _ if !it.is_true => draft.is_not(it.node),
            (None, Some(house)) if cells.has_several() => draft.house_has(house, it.node),
            _ => say!(draft.language, "left-with", cells = it.node.cells, digit = it.node.digit),
        }
    };
    all.iter().enumerate().filter(is_told).map(worded).collect()
}

/// Chains of plain links get arrows. Where a claim has several reasons, no link joins them, so the placements are numbered.
fn draw<'a>(draft: &mut Draft, branches: impl Iterator<Item = (&'a Branch, Role)> + Clone) {
    let all = || branches.clone().flat_map(|(branch, _)| branch);
    let is_plain = all().all(|it| it.because.len() <= 1 && it.by.is_none());
    for (tint, (branch, role)) in branches.clone().enumerate() {
        let true_ones = || branch.iter().filter(|it| it.is_true).map(|it| it.node);
        draft.figure.mark_nodes(role, Look::Solid, tint, true_ones());
        draft.figure.starts.push(branch[0].node);
        if !is_plain {
            let cells = true_ones().filter_map(|node| node.cells.first());
            draft.figure.turns.extend((1..).zip(cells).map(|(number, cell)| (cell, number, tint)));
        }
    }
    let is_shown = |it: &&Consequence| !it.is_true && (is_plain || it.by.is_some() || it.because.is_empty());
    draft.figure.mark_nodes("legend-false", Look::Hollow, 0, all().filter(is_shown).map(|it| it.node));
    if is_plain {
        let link =
            |it: &Consequence| Some(Link { from: *it.because.first()?, to: it.node, strong: it.is_true });
        draft.figure.join(all().filter_map(link), true);
    }
}

/// A braid or a trial. Its parts are the assumption, what follows in order, and the candidates that are all gone then.
pub(super) fn trial(draft: &mut Draft) -> Option<String> {
    let node = |part: &Part| Some(Node { cells: part.cells, digit: part.digits.first()? });
    let conclusion = draft.conclusion();
    let [first, between @ .., end] = &draft.pattern.parts[..] else {
        let assumed = Node { cells: draft.pattern.cells, digit: draft.pattern.digits.first()? };
        draft.figure.starts.push(assumed);
        return Some(say!(draft.language, "untraced-trial", assumption = draft.is(assumed), conclusion));
    };
    let assumed = node(first)?;
    let mut position = *draft.position;
    position.place(assumed.cells.first()?, assumed.digit);
    let mut placed = vec![assumed];
    let mut refuted = Vec::new();
    let mut consequences = Vec::new();
    for part in between {
        let next @ Node { cells, digit } = node(part)?;
        if part.role == "not" {
            consequences.push(say!(draft.language, "by-trial", claim = draft.is_not(next)));
            position.remove(digit, cells);
            refuted.push(next);
        } else {
            consequences.push(single(draft, &position, next)?);
            position.place(cells.first()?, digit);
            placed.push(next);
        }
    }
    let digit = end.digits.first()?;
    let dead_end =
        match houses_of(end.cells).find(|house| !house.cells().meets(position.boards[digit.index()])) {
            Some(house) if end.digits.len() == 1 => say!(draft.language, "no-place", house, digit),
            _ => say!(draft.language, "no-candidate", cell = end.cells),
        };
    let figure = &mut draft.figure;
    figure.starts.push(assumed);
    figure.turns.extend((1..).zip(&placed).filter_map(|(number, it)| Some((it.cells.first()?, number, 0))));
    figure.dead_end = end.cells;
    figure.mark_nodes("legend-true", Look::Solid, 0, placed.into_iter().skip(1));
    let gone = end.digits.into_iter().map(|digit| Node { cells: end.cells, digit });
    figure.mark_nodes("legend-false", Look::Hollow, 0, refuted.into_iter().chain(gone));
    let assumption = draft.is(assumed);
    Some(if consequences.is_empty() {
        say!(draft.language, "short-trial", assumption, dead_end, conclusion)
    } else {
        let case = say!(draft.language, "case", assumption, consequences);
        say!(draft.language, "trial", case, dead_end, conclusion)
    })
}

/// Why a candidate is a single in the trial's copy of the grid.
fn single(draft: &Draft, copy: &Position, node @ Node { cells, digit }: Node) -> Option<String> {
    if copy.digits(cells.first()?) == digit.alone() {
        return Some(say!(draft.language, "left-with", cells, digit));
    }
    let house = houses_of(cells).rev().find(|house| house.cells() & copy.spots(digit) == cells)?;
    Some(draft.house_has(house, node))
}
