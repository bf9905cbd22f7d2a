//! What the runs from all assumptions show together: contradictions, and nodes that every branch reaches.

use super::Forcing;
use super::found::{Removal, fingerprint, victims_of};
use super::graph::{Graph, Node, Number, Unit};
use super::run::{ABSENT, AssumptionRun, End, Use};
use super::set::Units;
use super::tree::Boards;
use crate::solver::explainer::hint::{Hint, Method};
use crate::solver::explainer::rating::for_length;
use crate::solver::grid::{Cells, Digits};
use crate::solver::simd::native::natively;

/// The cases that a chain branches into. Of two chains of equal complexity, the one that comes first here is taken.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Branching {
    /// A candidate, on and off.
    Double(Number),
    Cell(Unit),
    /// A digit's places in a house: the first of those candidates, and the index of the house among its units.
    Region(Number, u8),
    /// One assumption, which leads to a contradiction.
    Contradiction(Node),
}

#[derive(Clone, Copy)]
pub(super) struct Conclusion {
    complexity: u16,
    branching: Branching,
    node: Node,
}

/// The runs from some assumptions, by node.
pub(super) struct AssumptionRuns<'a> {
    pub graph: &'a Graph,
    pub forcing: Forcing,
    pub runs: &'a [AssumptionRun],
    /// By node: whether its run was made. The others are known to show nothing.
    pub is_made: &'a [bool],
}

impl AssumptionRuns<'_> {
    /// For each node that can be proved, the best chain that proves it. The best come first.
    ///
    /// A branching proves a node if all its runs reach it, and the chain's complexity is the sum of the node's
    /// weights in those runs, plus that of any nested chains. The sums are taken for a chunk of nodes at a time,
    /// which compiles to vector code. They saturate, so a node that one run lacks stays [`ABSENT`].
    pub(super) fn conclusions(&self) -> Vec<Conclusion> {
        let width = (2 * self.graph.len()).next_multiple_of(AssumptionRun::CHUNK);
        let mut least = vec![ABSENT; width];
        let mut branchings = vec![Branching::Cell(0); width];
        natively!(|| {
            let mut offer = |branching, node: Node, weight, least: &mut u16| {
                let complexity = self.with_inner_chains(branching, node, weight);
                if complexity < *least {
                    *least = complexity;
                    branchings[node.index()] = branching;
                }
            };
            for branching in self.branchings() {
                let mut rows = [&[][..]; 9];
                let mut count = 0;
                self.for_each_assumption(branching, |node| {
                    rows[count] = self.runs[node.index()].weights.as_chunks::<{ AssumptionRun::CHUNK }>().0;
                    count += 1;
                });
                for (index, least) in
                    least.as_chunks_mut::<{ AssumptionRun::CHUNK }>().0.iter_mut().enumerate()
                {
                    let mut sums = rows[0][index];
                    for row in &rows[1..count] {
                        sums.iter_mut()
                            .zip(row[index])
                            .for_each(|(sum, weight)| *sum = sum.saturating_add(weight));
                    }
                    if sums.iter().zip(&*least).fold(false, |any, (sum, least)| any | (sum < least)) {
                        for lane in 0..AssumptionRun::CHUNK {
                            if sums[lane] < least[lane] {
                                let node = Node((index * AssumptionRun::CHUNK + lane) as u16);
                                offer(branching, node, sums[lane], &mut least[lane]);
                            }
                        }
                    }
                }
            }
            for (assumption, run) in (0..).map(Node).zip(self.runs) {
                let counts = self.is_made[assumption.index()] && self.forcing != Forcing::Multiple;
                if let Some(clash) = run.clash.filter(|_| counts) {
                    let weight = run.weight(clash) + run.weights[clash.node.opposite().index()];
                    let node = assumption.opposite();
                    offer(Branching::Contradiction(assumption), node, weight, &mut least[node.index()]);
                }
            }
        });
        let all = (0..).map(Node).zip(least.into_iter().zip(branchings));
        let found = all.filter(|(_, (complexity, _))| *complexity != ABSENT);
        let mut found = Vec::from_iter(found.map(|(node, (complexity, branching))| Conclusion {
            complexity,
            branching,
            node,
        }));
        found.sort_unstable_by(|one, other| {
            let key = |it: &Conclusion| (it.complexity, it.branching, !it.node.is_on());
            key(one).cmp(&key(other)).then_with(|| self.turn_of(one).cmp(&self.turn_of(other)))
        });
        found
    }

    /// The candidates whose runs the best multiple chain may need. `self` must hold the static runs from all
    /// victims of multiple chains, in a position without simple chains.
    ///
    /// A path from a victim to a candidate that it turns off is, read backwards, a path from that candidate to the
    /// victim. So where a victim's run empties a unit, the weights add up to the complexity of the chain that
    /// branches on that unit. A chain that places a digit is at most one node shorter in each branch than one that
    /// removes a rival of it, so units within that margin of the best are kept too.
    pub(super) fn on_the_best_branches(&self) -> Boards {
        let graph = self.graph;
        let mut emptied = Vec::new();
        for (_, run) in self.is_made.iter().zip(self.runs).filter(|(is_made, _)| **is_made) {
            for &first in run.offs().iter().filter(|&&first| graph.members(graph.units(first)[0]).len() > 2) {
                for members in graph.units(first).map(|unit| graph.members(unit)) {
                    if members[0] == first {
                        let weights = members.iter().map(|&member| run.weights[Node::off(member).index()]);
                        emptied.extend(
                            Some((weights.fold(0, u16::saturating_add), members)).filter(|it| it.0 != ABSENT),
                        );
                    }
                }
            }
        }
        let least = emptied.iter().map(|&(sum, _)| sum).min();
        let mut needed = [Cells::NONE; 9];
        for (_, members) in
            emptied.into_iter().filter(|&(sum, members)| Some(sum - members.len() as u16) <= least)
        {
            for candidate in members.iter().map(|&member| graph.candidate(member)) {
                needed[candidate.digit.index()] |= candidate.cell.alone();
            }
        }
        needed
    }

    /// The branchings into several cases that can prove something, in their order. All their runs have been made.
    #[inline(always)]
    fn branchings(&self) -> Vec<Branching> {
        let graph = self.graph;
        let mut branchings = Vec::new();
        if self.forcing == Forcing::Nishio {
            return branchings;
        }
        let is_static = self.forcing == Forcing::Multiple;
        let in_cell = |number| graph.members(graph.units(number)[0]).len();
        let is_made = |node: Node| self.is_made[node.index()];
        for number in graph.numbers().filter(|&number| !is_static && in_cell(number) > 2) {
            let off = Node::off(number);
            if is_made(off) && is_made(off.opposite()) && self.runs[off.index()].has_spread() {
                branchings.push(Branching::Double(number));
            }
        }
        let starts = |number, unit| {
            let members = graph.members(unit);
            members[0] == number && members.len() > 1 && members.iter().all(|&it| is_made(Node::on(it)))
        };
        let firsts = || graph.numbers().filter(|&number| !is_static || in_cell(number) > 2);
        let cells = firsts().map(|number| (number, graph.units(number)[0]));
        branchings.extend(
            cells.filter(|&(number, cell)| starts(number, cell)).map(|(_, cell)| Branching::Cell(cell)),
        );
        for number in firsts() {
            let kinds = (1..4).filter(|&kind| starts(number, graph.units(number)[usize::from(kind)]));
            branchings.extend(kinds.map(|kind| Branching::Region(number, kind)));
        }
        branchings
    }

    #[inline(always)]
    fn unit_of(&self, branching: Branching) -> Option<Unit> {
        match branching {
            Branching::Cell(unit) => Some(unit),
            Branching::Region(number, kind) => Some(self.graph.units(number)[usize::from(kind)]),
            Branching::Double(_) | Branching::Contradiction(_) => None,
        }
    }

    #[inline(always)]
    fn for_each_assumption(&self, branching: Branching, mut visit: impl FnMut(Node)) {
        match branching {
            Branching::Double(number) => [Node::on(number), Node::off(number)].into_iter().for_each(visit),
            Branching::Contradiction(node) => visit(node),
            Branching::Cell(_) | Branching::Region(..) => {
                let members = self.unit_of(branching).map_or(&[][..], |unit| self.graph.members(unit));
                members.iter().for_each(|&number| visit(Node::on(number)));
            }
        }
    }

    /// Visits where each branch ends, and in which run. A contradiction has two, first the one that is on.
    #[inline(always)]
    fn for_each_branch(&self, branching: Branching, node: Node, mut visit: impl FnMut(&AssumptionRun, End)) {
        self.for_each_assumption(branching, |assumption| {
            let run = &self.runs[assumption.index()];
            match (branching, run.clash) {
                (Branching::Contradiction(_), Some(clash)) => {
                    let other = run.end(clash.node.opposite());
                    let ends = if clash.node.is_on() { [clash, other] } else { [other, clash] };
                    ends.into_iter().for_each(|end| visit(run, end));
                }
                _ => visit(run, run.end(node)),
            }
        });
    }

    /// How early the first branch reached the conclusion. That breaks ties.
    fn turn_of(&self, conclusion: &Conclusion) -> Option<usize> {
        let mut turn = None;
        self.for_each_branch(conclusion.branching, conclusion.node, |run, end| {
            turn.get_or_insert_with(|| run.turn_of(end.node));
        });
        turn
    }

    /// Adds the complexity of each distinct chain that the branches use.
    #[inline(always)]
    fn with_inner_chains(&self, branching: Branching, node: Node, weight: u16) -> u16 {
        if self.forcing.inner_searches().is_empty() {
            return weight;
        }
        let mut chains = Vec::new();
        self.for_each_branch(branching, node, |run, end| {
            run.for_each_behind(end, |end| {
                chains.extend(run.use_of(end).map(|it| (it.identity, it.complexity)))
            });
        });
        chains.sort_unstable();
        chains.dedup();
        chains.into_iter().fold(weight, |sum, (_, complexity)| sum.saturating_add(complexity)).min(ABSENT - 1)
    }

    fn method(&self, branching: Branching) -> Method {
        let kind = match branching {
            _ if self.forcing == Forcing::Nishio => return Method::Named(self.forcing.name()),
            Branching::Double(_) => "double",
            Branching::Cell(_) => "cell",
            Branching::Region(..) => "region",
            Branching::Contradiction(_) => "contradiction",
        };
        Method::Forcing(self.forcing.name(), kind)
    }

    pub(super) fn hint(
        &self,
        Conclusion { complexity, branching, node }: Conclusion,
        is_traced: bool,
    ) -> Hint {
        let mut cells = Cells::NONE;
        let mut digits = Digits::NONE;
        self.for_each_assumption(branching, |assumption| {
            let assumed = self.graph.candidate(assumption.number());
            (cells, digits) = (cells | assumed.cell.alone(), digits | assumed.digit.alone());
        });
        let rating = self.forcing.base_rating() + for_length(complexity);
        let mut hint =
            Hint::new(self.method(branching), rating, cells, digits).concluding(self.graph.claim(node));
        hint.complexity = Some(complexity);
        if is_traced {
            self.for_each_branch(branching, node, |run, end| hint.branches.push(run.trace(self.graph, end)));
        }
        hint
    }

    pub(super) fn removals(&self) -> Vec<Removal> {
        let mut removals = Vec::new();
        let mut is_removed = vec![false; self.graph.len()];
        for Conclusion { complexity, branching, node } in self.conclusions() {
            let mut traced = None;
            for victim in victims_of(self.graph, node) {
                if !std::mem::replace(&mut is_removed[usize::from(victim)], true) {
                    let (grounds, identity) =
                        *traced.get_or_insert_with(|| self.grounds_and_identity(branching, node));
                    let chain = Use { method: self.method(branching), complexity, identity };
                    removals.push(Removal { victim: self.graph.candidate(victim), chain, grounds });
                }
            }
        }
        removals
    }

    fn grounds_and_identity(&self, branching: Branching, node: Node) -> (Units, u64) {
        let mut grounds = Units::NONE;
        let mut identity = 0u64;
        let mut branch = 0;
        if let Some(unit) = self.unit_of(branching) {
            grounds.insert(unit);
        }
        self.for_each_branch(branching, node, |run, end| {
            run.for_each_behind(end, |end| {
                if let Some(unit) = run.unit_of(end) {
                    grounds.insert(unit);
                }
                identity = identity.wrapping_add(fingerprint(branch, self.graph.claim(end.node)));
            });
            branch += 1;
        });
        (grounds, identity)
    }
}
