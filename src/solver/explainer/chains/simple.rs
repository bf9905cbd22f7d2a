//! Cycles and chains without branches.

use super::found::{Removal, fingerprint, victims_of};
use super::graph::{Graph, Node, Number, Unit};
use super::run::Use;
use super::set::Units;
use crate::solver::explainer::board::Candidate;
use crate::solver::explainer::hint::{Hint, Inference, Method};
use crate::solver::explainer::rating::{Tenths, for_length};
use crate::solver::grid::{Cells, Digit, Digits, Position};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum LinkSet {
    /// Those within one digit.
    X,
    /// Strong links only within cells.
    Y,
    Mixed,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Shape {
    Cycle,
    FromOn,
    FromOff,
}

/// The lowest is taken, and among equals the one found first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// In twentieths, to have room for those that fall just short.
    rating: u8,
    complexity: u16,
    links: LinkSet,
    start: Number,
    shape: Shape,
}

impl Rank {
    const LAST: Self =
        Self { rating: u8::MAX, complexity: 0, links: LinkSet::X, start: 0, shape: Shape::Cycle };

    #[inline]
    fn new(links: LinkSet, start: Number, shape: Shape, complexity: u16) -> Self {
        let is_x_chain = links == LinkSet::X && shape != Shape::Cycle;
        let base = if links == LinkSet::Mixed { 70 } else { 65 + u8::from(is_x_chain) };
        let rating = base + for_length(complexity);
        // The original adds in binary floating point, where these sums fall just short.
        let falls_short = is_x_chain && matches!(rating, 67 | 69 | 72 | 74);
        Self { rating: 2 * rating - u8::from(falls_short), complexity, links, start, shape }
    }

    fn method(self) -> Method {
        Method::Named(match (self.links, self.shape) {
            (LinkSet::X, Shape::Cycle) => "x-cycle",
            (LinkSet::X, _) => "x-chain",
            (LinkSet::Y, _) => "y-cycle",
            (LinkSet::Mixed, Shape::Cycle) => "mixed-cycle",
            (LinkSet::Mixed, _) => "mixed-chain",
        })
    }
}

struct Chain {
    rank: Rank,
    nodes: Vec<Node>,
    victims: Vec<Number>,
}

/// Searches from one start after another, and keeps the best chain of all, or the best for each victim.
pub(super) struct Simple<'a> {
    graph: &'a Graph,
    position: &'a Position,
    /// The rank that a chain has to beat.
    bound: Rank,
    /// The same for each victim, or empty if only the best of all is wanted.
    bounds: Vec<Rank>,
    chains: Vec<Chain>,
    /// By node: that from which the search at hand first reached it.
    parents: Vec<Option<Node>>,
    queue: Vec<Node>,
    path: Vec<Node>,
}

impl<'a> Simple<'a> {
    pub(super) fn for_the_best(graph: &'a Graph, position: &'a Position) -> Self {
        let (bounds, chains, queue, path) = Default::default();
        Self {
            graph,
            position,
            bound: Rank::LAST,
            bounds,
            chains,
            parents: vec![None; 2 * graph.len()],
            queue,
            path,
        }
    }

    pub(super) fn for_each_victim(graph: &'a Graph, position: &'a Position) -> Self {
        Self { bounds: vec![Rank::LAST; graph.len()], ..Self::for_the_best(graph, position) }
    }

    /// Whether a chain with these links could still be the best.
    pub(super) fn has_room_for(&self, links: LinkSet) -> bool {
        Rank::new(links, 0, Shape::Cycle, 4) < self.bound
    }

    /// Looks for the cycles through these candidates, and for their chains from on and from off where `may_fall`.
    pub(super) fn search(&mut self, links: LinkSet, starts: &[Cells; 9], may_fall: impl Fn(Node) -> bool) {
        for start in self.graph.numbers() {
            let Candidate { cell, digit } = self.graph.candidate(start);
            if starts[digit.index()].contains(cell) {
                let is_linked = self.partners(links, start).next().is_some();
                let has_chain = |node| links != LinkSet::Y && may_fall(node);
                if is_linked || has_chain(Node::on(start)) {
                    self.grow(links, Node::on(start));
                }
                if is_linked && has_chain(Node::off(start)) {
                    self.grow(links, Node::off(start));
                }
            }
        }
    }

    /// What a false candidate turns on, and by which unit.
    #[inline(always)]
    fn partners(&self, links: LinkSet, number: Number) -> impl Iterator<Item = (Number, Unit)> + use<'a> {
        let (graph, units) = (self.graph, self.graph.units(number));
        let kinds = match links {
            LinkSet::X => 1..4,
            LinkSet::Y => 0..1,
            LinkSet::Mixed => 0..4,
        };
        kinds.filter_map(move |kind| Some((graph.partner(number, units[kind])?, units[kind])))
    }

    /// Grows the breadth-first tree of one assumption, layer by layer, while a chain in it could beat the bound.
    fn grow(&mut self, links: LinkSet, root: Node) {
        let (graph, start) = (self.graph, root.number());
        let mut closers = [Number::MAX; 4];
        closers
            .iter_mut()
            .zip(self.partners(links, start))
            .for_each(|(closer, (number, _))| *closer = number);
        let shape = if root.is_on() { Shape::FromOn } else { Shape::FromOff };
        let best_shape = if root.is_on() && closers[0] != Number::MAX { Shape::Cycle } else { shape };
        self.queue.drain(..).for_each(|node| self.parents[node.index()] = None);
        self.reach(root, root);
        let (mut layer, mut length) = (0..1, 1);
        while !layer.is_empty() && Rank::new(links, start, best_shape, length + 1) < self.bound {
            length += 1;
            for index in layer.clone() {
                let node = self.queue[index];
                if !node.is_on() {
                    self.partners(links, node.number())
                        .for_each(|(next, _)| self.reach(Node::on(next), node));
                    continue;
                }
                for &rival in graph.rivals(node.number(), links != LinkSet::X) {
                    if root.is_on() && index > 0 && closers.contains(&rival) {
                        self.offer_cycle(Rank::new(links, start, Shape::Cycle, length), node, rival);
                    }
                    self.reach(Node::off(rival), node);
                }
            }
            layer = layer.end..self.queue.len();
            if links != LinkSet::Y && self.queue[layer.clone()].contains(&root.opposite()) {
                self.walk_to(root.opposite());
                self.offer(
                    Rank::new(links, start, shape, length),
                    victims_of(graph, root.opposite()).collect(),
                );
                if best_shape != Shape::Cycle {
                    return;
                }
            }
        }
    }

    #[inline(always)]
    fn reach(&mut self, node: Node, parent: Node) {
        if self.parents[node.index()].is_none() {
            self.parents[node.index()] = Some(parent);
            self.queue.push(node);
        }
    }

    /// Sets the path to that from the root to a node.
    fn walk_to(&mut self, mut node: Node) {
        self.path.clear();
        self.path.push(node);
        while let Some(parent) = self.parents[node.index()].filter(|&parent| parent != node) {
            self.path.push(parent);
            node = parent;
        }
        self.path.reverse();
    }

    fn offer_cycle(&mut self, rank: Rank, last_on: Node, closer: Number) {
        self.walk_to(last_on);
        if self.path[1] == Node::off(closer) {
            return;
        }
        self.path.push(Node::off(closer));
        let (mut seeing, mut cells, mut digits) = ([[Cells::NONE; 2]; 9], Cells::NONE, Digits::NONE);
        for node in &self.path {
            let Candidate { cell, digit } = self.graph.candidate(node.number());
            seeing[digit.index()][usize::from(node.is_on())] |= cell.peers();
            (cells, digits) = (cells | cell.alone(), digits | digit.alone());
        }
        let mut victims = Vec::new();
        for digit in digits {
            let [one, other] = seeing[digit.index()];
            let spots = (self.position.spots(digit) & one & other) - cells;
            victims.extend(spots.into_iter().filter_map(|cell| self.graph.number(cell, digit)));
        }
        victims.sort_unstable();
        self.offer(rank, victims);
    }

    /// Keeps the path, if it is the best so far.
    fn offer(&mut self, rank: Rank, victims: Vec<Number>) {
        let mut is_best = self.bounds.is_empty() && !victims.is_empty() && rank < self.bound;
        if is_best {
            self.bound = rank;
        }
        for &victim in &victims {
            if let Some(bound) = self.bounds.get_mut(usize::from(victim)).filter(|bound| rank < **bound) {
                (*bound, is_best) = (rank, true);
            }
        }
        if is_best {
            self.chains.push(Chain { rank, nodes: self.path.clone(), victims });
        }
    }

    pub(super) fn hint(mut self, is_traced: bool) -> Option<Hint> {
        let (Chain { rank, nodes, victims }, graph) = (self.chains.pop()?, self.graph);
        let claims = || nodes.iter().map(|&node| graph.claim(node));
        let cells = claims().map(|claim| claim.candidate.cell).collect();
        let digits = claims().map(|claim| claim.candidate.digit).collect();
        let rating: Tenths = rank.rating.div_ceil(2);
        let mut hint =
            Hint { complexity: Some(rank.complexity), ..Hint::new(rank.method(), rating, cells, digits) };
        if is_traced {
            let closing = claims().take(usize::from(rank.shape == Shape::Cycle));
            let parents = [None].into_iter().chain(claims().map(Some));
            let inference = |(claim, parent)| Inference { claim, because: Vec::from_iter(parent), by: None };
            hint.branches.push(claims().chain(closing).zip(parents).map(inference).collect());
        }
        Some(match rank.shape {
            Shape::Cycle => {
                victims.into_iter().fold(hint, |hint, it| hint.concluding(graph.claim(Node::off(it))))
            }
            Shape::FromOn | Shape::FromOff => hint.concluding(graph.claim(nodes[0].opposite())),
        })
    }

    pub(super) fn removals(mut self) -> Vec<Removal> {
        let (graph, mut removals) = (self.graph, Vec::new());
        let mut chains = std::mem::take(&mut self.chains);
        chains.sort_by_key(|chain| chain.rank);
        for Chain { rank, nodes, mut victims } in chains {
            victims.retain(|&victim| self.bounds[usize::from(victim)] == rank);
            if victims.is_empty() {
                continue;
            }
            victims.iter().for_each(|&victim| self.bounds[usize::from(victim)] = Rank::LAST);
            let identity =
                nodes.iter().fold(0u64, |sum, &node| sum.wrapping_add(fingerprint(graph, 0, node)));
            let chain = Use { method: rank.method(), complexity: rank.complexity, identity };
            let grounds = self.grounds(rank, &nodes);
            removals.extend(victims.into_iter().map(|it| Removal {
                victim: graph.candidate(it),
                chain,
                grounds,
            }));
        }
        removals
    }

    /// The units of a chain's strong links, and those of a cycle's weak links too.
    fn grounds(&self, rank: Rank, nodes: &[Node]) -> Units {
        let (is_cycle, mut grounds) = (rank.shape == Shape::Cycle, Units::NONE);
        let targets = nodes[1..].iter().chain(&nodes[..usize::from(is_cycle)]);
        for (from, to) in nodes.iter().map(|node| node.number()).zip(targets) {
            let unit = if to.is_on() {
                self.partners(rank.links, from)
                    .find(|&(number, _)| number == to.number())
                    .map(|(_, unit)| unit)
            } else {
                let shared = self.graph.units(to.number());
                self.graph.units(from).into_iter().find(|unit| is_cycle && shared.contains(unit))
            };
            unit.into_iter().for_each(|unit| grounds.insert(unit));
        }
        grounds
    }
}

/// All spots of these digits.
pub(super) fn spots_of(position: &Position, digits: Digits) -> [Cells; 9] {
    std::array::from_fn(|digit| match digits.contains(Digit::new(digit)) {
        true => position.spots(Digit::new(digit)),
        false => Cells::NONE,
    })
}
