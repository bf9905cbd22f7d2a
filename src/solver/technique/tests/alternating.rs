//! Alternating and forcing chains against their definitions, read literally.

use std::collections::BTreeSet;

use super::positions::STALLED;
use super::*;
use crate::solver::grid::Digit;

/// Every node, and for each the places of those that it is strongly and weakly linked to.
struct Links {
    nodes: Vec<Node>,
    strong: Vec<Vec<usize>>,
    weak: Vec<Vec<usize>>,
}

impl Links {
    fn new(position: &Position, grouped: bool) -> Self {
        let triads =
            lines().into_iter().flat_map(|line| houses(House::block).into_iter().map(move |it| it & line));
        let places: Vec<_> =
            Cells::ALL.into_iter().map(|cell| cell.alone()).chain(triads.filter(|_| grouped)).collect();
        let of_digit =
            |digit| places.iter().map(move |&it| Node { cells: position.spots(digit) & it, digit });
        let nodes: BTreeSet<_> =
            Digit::all().flat_map(of_digit).filter(|node| !node.cells.is_empty()).collect();
        let nodes = Vec::from_iter(nodes);
        let linked = |strong| {
            let is_link = |from: Node, to: Node| {
                let is_within = from.digit == to.digit
                    && ((from.cells - to.cells).is_empty() || (to.cells - from.cells).is_empty());
                !is_within && holds(&Link { from, to, strong }, position)
            };
            nodes
                .iter()
                .map(|&from| (0..nodes.len()).filter(|&to| is_link(from, nodes[to])).collect())
                .collect()
        };
        Self { strong: linked(true), weak: linked(false), nodes }
    }

    /// The nodes that are true and those that are false if `start` is true, through up to so many strong links.
    fn follow(&self, start: usize, strong_links: usize) -> [BTreeSet<usize>; 2] {
        let step = |from: &BTreeSet<usize>, links: &[Vec<usize>]| {
            from.iter().flat_map(|&it| links[it].clone()).collect()
        };
        let mut on = BTreeSet::from([start]);
        for _ in 0..strong_links {
            let more = &on | &step(&step(&on, &self.weak), &self.strong);
            if std::mem::replace(&mut on, more) == on {
                break;
            }
        }
        let off = step(&on, &self.weak);
        [on, off]
    }

    fn boards(&self, is_victim: impl Fn(usize) -> bool) -> Boards {
        let mut boards = Boards::default();
        for (place, node) in self.nodes.iter().enumerate() {
            if node.cells.len() == 1 && is_victim(place) {
                boards[node.digit.index()] |= node.cells;
            }
        }
        boards
    }
}

fn forcing_chains(position: &Position) -> Boards {
    let links = Links::new(position, false);
    let follows: Vec<_> = (0..links.nodes.len()).map(|node| links.follow(node, usize::MAX)).collect();
    let members = |is_member: &dyn Fn(Node) -> bool| {
        Vec::from_iter((0..links.nodes.len()).filter(|&it| is_member(links.nodes[it])))
    };
    let mut choices: Vec<_> =
        position.open.into_iter().map(|cell| members(&|node| node.cells.contains(cell))).collect();
    for (digit, house) in Digit::all().flat_map(|digit| House::all().map(move |house| (digit, house))) {
        choices.push(members(&|node| node.digit == digit && node.cells.meets(house.cells())));
    }
    choices.retain(|choice| !choice.is_empty());
    links.boards(|victim| {
        let [on, off] = &follows[victim];
        let empties = |choice: &Vec<usize>| choice.iter().all(|member| off.contains(member));
        let all_remove =
            |choice: &Vec<usize>| choice.iter().all(|&member| follows[member][1].contains(&victim));
        let all_place =
            |choice: &Vec<usize>, rival| choice.iter().all(|&member| follows[member][0].contains(rival));
        off.contains(&victim)
            || !on.is_disjoint(off)
            || choices.iter().any(|it| {
                empties(it) || all_remove(it) || links.weak[victim].iter().any(|rival| all_place(it, rival))
            })
    })
}

/// Real positions, and made-up ones with singles left standing or with more candidates than one pass takes.
fn samples() -> impl Iterator<Item = Position> {
    STALLED.iter().map(|stalled| stalled.position).take(25).chain(positions::solvable().take(12))
}

#[test]
fn alternating_chains_match_their_definition() {
    let mut found = HashSet::new();
    for position in samples() {
        for (finder, grouped) in [(aic::plain as Finder, false), (aic::grouped, true)] {
            let links = Links::new(&position, grouped);
            for limit in [2, 3, 6, 99] {
                let expected = links.boards(|victim| links.follow(victim, limit)[1].contains(&victim));
                let findings = sweep(finder, &position, limit, Findings::new());
                assert_eq!(findings.removals, expected, "{limit}, grouped {grouped}: {position:?}");
                check_explanation(
                    &sweep(finder, &position, limit, Findings::explaining()),
                    &findings,
                    &position,
                    limit,
                );
                found.insert(expected);
            }
        }
    }
    assert!(found.len() > 4 * samples().count(), "limits and groups hardly matter here: {}", found.len());
}

#[test]
fn forcing_chains_match_their_definition() {
    let mut beyond_chains = 0;
    for position in samples() {
        let removals = sweep(aic::forcing, &position, 0, Findings::new()).removals;
        assert_eq!(removals, forcing_chains(&position), "{position:?}");
        beyond_chains += usize::from(removals != sweep(aic::plain, &position, 999, Findings::new()).removals);
    }
    assert!(beyond_chains >= 10, "{beyond_chains}");
}
