//! What the runs from all assumptions show together: contradictions, and nodes that every branch reaches.

use super::Forcing;
use super::branching::Branching;
use super::found::{Removal, fingerprint, victims_of};
use super::graph::{Graph, Node};
use super::run::{ABSENT, AssumptionRun, End, Use};
use super::set::Units;
use crate::solver::explainer::hint::{Hint, Method};
use crate::solver::explainer::rating::for_length;
use crate::solver::grid::{Cells, Digits};
use crate::solver::simd::native::natively;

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
    /// The branchings that may matter, in their order. All their runs have been made.
    pub branchings: Vec<Branching>,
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
            for &branching in &self.branchings {
                if let Branching::Contradiction(assumption) = branching {
                    let node = assumption.opposite();
                    let weight = self.runs[assumption.index()].weight_of_clash();
                    if weight < least[node.index()] {
                        offer(branching, node, weight, &mut least[node.index()]);
                    }
                    continue;
                }
                let mut rows = [&[][..]; 9];
                let mut count = 0;
                branching.for_each_assumption(self.graph, |node| {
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

    /// Visits where each branch ends, and in which run. A contradiction has two, first the one that is on.
    #[inline(always)]
    fn for_each_branch(&self, branching: Branching, node: Node, mut visit: impl FnMut(&AssumptionRun, End)) {
        branching.for_each_assumption(self.graph, |assumption| {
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
        branching.for_each_assumption(self.graph, |assumption| {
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
        if let Some(unit) = branching.unit(self.graph) {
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
