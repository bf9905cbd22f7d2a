//! Fish, turbot fish, empty rectangles and colouring.

use super::chains;
use super::draft::{Draft, exactly, houses_of};
use crate::figure::{Look, Role};
use crate::language::{Lines, Or, say};
use crate::solver::grid::{Cells, Digit, House};
use crate::solver::technique::{Link, Node};

pub(super) fn fish(draft: &mut Draft) -> Option<String> {
    let cells = draft.pattern.cells;
    let digit = draft.pattern.digits.first()?;
    let lines = |kind: usize| {
        Vec::from_iter(House::all().skip(9 * kind).take(9).filter(|it| it.cells().meets(cells)))
    };
    // The base lines are those without another spot.
    let by_rows = lines(0).iter().all(|row| !row.cells().meets(draft.position.spots(digit) - cells));
    let houses = lines(usize::from(!by_rows));
    let covers = lines(usize::from(by_rows));
    draft.figure.mark("legend-pattern", Look::Solid, cells, digit.alone());
    let conclusion = draft.conclusion();
    let sentence = say!(
        draft.language,
        "fish",
        houses = Lines(&houses),
        digit,
        covers = Lines(&covers),
        kind = Lines(&houses).kind(),
        conclusion
    );
    (draft.figure.houses, draft.figure.covers) = (houses, covers);
    Some(sentence)
}

pub(super) fn finned_fish(draft: &mut Draft) -> Option<String> {
    let fins = draft.part("fins")?.cells;
    let digit = draft.pattern.digits.first()?;
    draft.figure.mark("legend-pattern", Look::Solid, draft.part("body")?.cells, digit.alone());
    draft.figure.mark("legend-fin", Look::Outlined, fins, digit.alone());
    let houses = &draft.pattern.houses;
    let covers = &draft.pattern.covers;
    (draft.figure.houses, draft.figure.covers) = (houses.clone(), covers.clone());
    let block = fins.first()?.houses()[2];
    let conclusion = draft.conclusion();
    let [houses, covers] = [Lines(houses), Lines(covers)];
    Some(
        say!(draft.language, "finned-fish", houses, digit, covers, fins = Or(fins), kind = houses.kind(), box = block, conclusion),
    )
}

pub(super) fn simple_swordfish(draft: &mut Draft) -> Option<String> {
    let digit = draft.pattern.digits.first()?;
    let strong = draft.pattern.links.iter().filter(|link| link.strong);
    let mut houses = strong.map(|link| strong_house(draft, link)).collect::<Option<Vec<_>>>()?;
    houses.sort();
    draft.figure.houses = houses.clone();
    let chain = chains::follow_pattern(draft)?;
    Some(say!(draft.language, "simple-swordfish", houses = Lines(&houses), digit, chain))
}

pub(super) fn skyscraper(draft: &mut Draft) -> Option<String> {
    turbot(draft, "skyscraper")
}

pub(super) fn two_string_kite(draft: &mut Draft) -> Option<String> {
    turbot(draft, "two-string-kite")
}

pub(super) fn turbot_fish(draft: &mut Draft) -> Option<String> {
    turbot(draft, "turbot-fish")
}

fn turbot(draft: &mut Draft, id: &str) -> Option<String> {
    let [first, middle, second] = two_strong_links(draft)?;
    let first_house = strong_house(draft, &first)?;
    let second_house = strong_house(draft, &second)?;
    let mut shared = houses_of(middle.from.cells | middle.to.cells);
    let shared = if id == "two-string-kite" { shared.next_back()? } else { shared.next()? };
    draft.figure.houses = vec![first_house, second_house];
    let [a, b, c, d] = [first.from, first.to, second.from, second.to].map(|node| node.cells);
    let digit = first.from.digit;
    Some(say!(
        draft.language,
        id,
        first_house,
        second_house,
        shared,
        digit,
        a,
        b,
        c,
        d,
        conclusion = draft.conclusion()
    ))
}

pub(super) fn empty_rectangle(draft: &mut Draft) -> Option<String> {
    let [link, _, cross] = two_strong_links(draft)?;
    let house = strong_house(draft, &link)?;
    let block = cross.from.cells.first()?.houses()[2];
    draft.figure.houses = vec![house, block];
    Some(say!(
        draft.language,
        "empty-rectangle",
        house,
        digit = link.from.digit,
        far = link.from.cells,
        near = link.to.cells,
        box = block,
        arm = cross.from.cells,
        other_arm = Or(cross.to.cells),
        conclusion = draft.conclusion(),
    ))
}

/// Draws the three links of the pattern, and gives them.
fn two_strong_links(draft: &mut Draft) -> Option<[Link; 3]> {
    let links = exactly(draft.pattern.links.iter().copied())?;
    draft.figure.mark("legend-pattern", Look::Solid, draft.pattern.cells, draft.pattern.digits);
    draft.figure.join(links, false);
    Some(links)
}

fn strong_house(draft: &Draft, link: &Link) -> Option<House> {
    draft.house_with_only(link.from.cells | link.to.cells, link.from.digit)
}

pub(super) fn colours(draft: &mut Draft) -> Option<String> {
    let digit = draft.pattern.digits.first()?;
    let pattern = draft.pattern;
    let mut told = Vec::new();
    for (id, cluster) in ["colours", "more-colours"].into_iter().zip(pattern.parts.as_chunks().0) {
        let [first, second] = cluster.map(|part| part.cells);
        told.push(say!(draft.language, id, digit, first, second));
        draw_cluster(draft, [first, second], digit);
    }
    draft.figure.join(pattern.links.iter().copied(), false);
    let id = match (told.len(), pattern.links.len()) {
        (1, 0) => "colour-trap",
        (1, _) => "colour-wrap",
        (_, 1) => "colour-wing",
        _ => "colour-clash",
    };
    let [a, b] = pattern.links.first().map_or([Cells::NONE; 2], |link| [link.from.cells, link.to.cells]);
    Some(say!(draft.language, id, colours = told.join(" "), digit, a, b, conclusion = draft.conclusion()))
}

/// Two colours, and the strong links between them.
fn draw_cluster(draft: &mut Draft, colours @ [first, second]: [Cells; 2], digit: Digit) {
    for cells in colours {
        let name = (draft.figure.sets.len() + 1).to_string();
        draft.figure.mark(Role("legend-colour", name), Look::Outlined, cells, digit.alone());
    }
    for one in first {
        for other in second & one.peers() {
            if draft.house_with_only(one.alone() | other.alone(), digit).is_some() {
                let link = Link { from: Node::new(one, digit), to: Node::new(other, digit), strong: true };
                draft.figure.join([link], false);
            }
        }
    }
}
