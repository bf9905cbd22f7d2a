//! Makes only the runs that a best multiple or plain dynamic chain can need.
//!
//! A run is breadth-first, so it goes by the same rounds as singles do. What it turns off in round n rests on one node
//! that is on and one that is off for each round, and so weighs 2n or more. [`Depths`] gives those rounds for all
//! assumptions at once, and [`Distances`] does so for static runs. That bounds the chains of each branching from below.
//! The branchings are tried from the lowest bound up, for as long as they could still match the best chain.

use super::Forcing;
use super::branching::Branching;
use super::distances::Distances;
use super::found::victims_of;
use super::graph::{Graph, Node, Number};
use super::run::{ABSENT, AssumptionRun};
use super::tree::{Boards, has};
use crate::solver::simd::native::natively;
use crate::solver::technique::{Depths, Rounds};

/// Which chains are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    BestOfAll,
    BestForEachVictim,
}

#[derive(Default)]
pub(super) struct Bounds {
    rounds: Rounds,
    depths: Depths,
    distances: Distances,
    is_static: bool,
    /// The candidates that may go.
    victims: Vec<Number>,
    /// For each of those, the rounds that it outlasts in all cases of one branching together.
    sums: Vec<u8>,
    weights: Vec<u16>,
    /// By node, the least complexity so far.
    least: Vec<u16>,
}

impl Bounds {
    /// The branchings that may matter, in their order. It makes their runs. Only `victims` can go.
    pub(super) fn shortlist(
        &mut self,
        graph: &Graph,
        (forcing, goal): (Forcing, Goal),
        victims: &Boards,
        runs: &mut [AssumptionRun],
        is_made: &mut [bool],
    ) -> Vec<Branching> {
        self.is_static = forcing == Forcing::Multiple;
        self.victims.clear();
        self.victims.extend(graph.numbers().filter(|&number| has(victims, graph.candidate(number))));
        let mut all = self.bound_all(graph, forcing);
        natively!(|| {
            self.least.clear();
            self.least.resize((2 * graph.len()).next_multiple_of(AssumptionRun::CHUNK), ABSENT);
            let mut best = ABSENT;
            let mut kept = Vec::new();
            all.sort_unstable_by_key(|&(bound, _)| bound);
            for (bound, branching) in all {
                match goal {
                    Goal::BestOfAll if bound > best => break,
                    Goal::BestForEachVictim if !self.may_serve_a_victim(graph, branching, bound) => continue,
                    _ => kept.push(branching),
                }
                let heaviest = if goal == Goal::BestOfAll { best } else { ABSENT };
                branching.for_each_assumption(
                    graph,
                    #[inline(always)]
                    |node| {
                        if !std::mem::replace(&mut is_made[node.index()], true) {
                            runs[node.index()].make(graph, forcing.links(), node, heaviest);
                        }
                    },
                );
                best = best.min(self.note(graph, branching, runs));
            }
            kept.sort_unstable();
            kept
        })
    }

    /// Each branching that may prove anything, with the least complexity that its chains can have.
    fn bound_all(&mut self, graph: &Graph, forcing: Forcing) -> Vec<(u16, Branching)> {
        let Self { rounds, depths, distances, victims, .. } = self;
        let mut all = Vec::new();
        if self.is_static {
            natively!(|| distances.measure(graph, victims));
        } else {
            natively!(|| {
                rounds.load(graph.numbers().map(|it| graph.candidate(it)).map(|it| (it.cell, it.digit)));
                depths.measure(rounds);
            });
            // Both sides of a contradiction come from the last round. A run from off lacks the first node.
            for number in graph.numbers() {
                let on = depths.refuted_in(number.into()).map(|round| (4 * round - 1, Node::on(number)));
                let off = stand_in(graph, number).and_then(|(partner, delay)| {
                    Some((4 * (depths.refuted_in(partner.into())? + u16::from(delay)) - 3, Node::off(number)))
                });
                all.extend(
                    on.into_iter().chain(off).map(|(bound, node)| (bound, Branching::Contradiction(node))),
                );
            }
        }
        natively!(|| {
            for branching in Branching::with_several_cases(graph, forcing) {
                let Some(cases) = self.add_up(graph, branching) else { continue };
                let mut least = [Depths::NEVER; 32];
                for sums in self.sums.as_chunks::<32>().0 {
                    least.iter_mut().zip(sums).for_each(|(least, &sum)| *least = sum.min(*least));
                }
                let rounds = least.into_iter().fold(Depths::NEVER, u8::min);
                if rounds == Depths::NEVER {
                    continue;
                }
                // A chain that only removes has one more node in each case. One that places a digit removes its rivals
                // too, which are three or more.
                let more = if matches!(branching, Branching::Double(_)) { 2 } else { cases };
                let near = rounds.saturating_add((more as u8 - 1) / 2);
                let mut counts = [0; 32];
                for sums in self.sums.as_chunks::<32>().0 {
                    counts.iter_mut().zip(sums).for_each(|(count, &sum)| *count += u8::from(sum <= near));
                }
                let may_place = counts.into_iter().map(u16::from).sum::<u16>() >= 3;
                all.push((2 * u16::from(rounds) + cases + if may_place { 0 } else { more }, branching));
            }
        });
        all
    }

    /// Fills in `sums`, and returns the number of cases that are on. That plus twice a victim's sum bounds the chains that
    /// remove it, and also those that place a rival of it, which are one node shorter in each case. `None` if a case
    /// leads nowhere.
    #[inline(always)]
    fn add_up(&mut self, graph: &Graph, branching: Branching) -> Option<u16> {
        let Self { depths, distances, is_static, sums, .. } = self;
        sums.resize(self.victims.len().next_multiple_of(32), 0);
        if let Branching::Double(number) = branching {
            let (partner, delay) = stand_in(graph, number)?;
            // A stand-in that is early also stops early, and so does not see the last round.
            let refuted = depths.refuted_in(partner.into()).filter(|_| delay == 0);
            let latest = refuted.map_or(Depths::NEVER, |round| round as u8 + 1);
            let rows = depths.under(number.into()).iter().zip(depths.under(partner.into()));
            for (sum, (on, off)) in sums.iter_mut().zip(rows) {
                *sum = on.saturating_add(latest.min(off.saturating_add(delay)));
            }
            return Some(1);
        }
        let members = graph.members(branching.unit(graph)?);
        let mut rows = [&[][..]; 9];
        for (row, &member) in rows.iter_mut().zip(members) {
            let rounds = if *is_static { distances.from(member) } else { depths.under(member.into()) };
            *row = rounds.as_chunks::<32>().0;
        }
        for (index, sums) in sums.as_chunks_mut::<32>().0.iter_mut().enumerate() {
            let mut added = rows[0][index];
            for row in &rows[1..members.len()] {
                added.iter_mut().zip(row[index]).for_each(|(sum, rounds)| *sum = sum.saturating_add(rounds));
            }
            *sums = added;
        }
        Some(members.len() as u16)
    }

    /// Whether a chain of this branching could be the best for one of its victims.
    #[inline(always)]
    fn may_serve_a_victim(&mut self, graph: &Graph, branching: Branching, bound: u16) -> bool {
        if let Branching::Contradiction(node) = branching {
            return victims_of(graph, node.opposite())
                .any(|victim| bound <= self.least[Node::off(victim).index()]);
        }
        let Some(cases) = self.add_up(graph, branching) else { return false };
        self.victims.iter().zip(&self.sums).fold(false, |any, (&victim, &sum)| {
            any | (sum != Depths::NEVER)
                & (2 * u16::from(sum) + cases <= self.least[Node::off(victim).index()])
        })
    }

    /// Notes the chains of a branching whose runs have been made, and returns the least complexity among them.
    #[inline(always)]
    fn note(&mut self, graph: &Graph, branching: Branching, runs: &[AssumptionRun]) -> u16 {
        if let Branching::Contradiction(node) = branching {
            let least = &mut self.least[node.opposite().index()];
            *least = runs[node.index()].weight_of_clash().min(*least);
            return *least;
        }
        self.weights.clear();
        self.weights.resize(self.least.len(), 0);
        branching.for_each_assumption(
            graph,
            #[inline(always)]
            |node| {
                let weights = self.weights.iter_mut().zip(&runs[node.index()].weights);
                weights.for_each(|(sum, &weight)| *sum = sum.saturating_add(weight));
            },
        );
        self.least.iter_mut().zip(&self.weights).fold(ABSENT, |best, (least, &sum)| {
            *least = sum.min(*least);
            best.min(sum)
        })
    }
}

/// For a candidate that is off: a partner that this turns on, and by how many rounds at least the run from off lags
/// behind the partner's own. With one partner they are the same run, one round apart. With more, the others are on a
/// round sooner. `None` if it has no partner.
#[inline(always)]
fn stand_in(graph: &Graph, number: Number) -> Option<(Number, u8)> {
    let (partners, count) = graph.partners(number);
    let (&first, others) = partners[..count].split_first()?;
    Some((first, u8::from(others.iter().all(|&other| other == first))))
}
