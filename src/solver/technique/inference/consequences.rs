//! Follows the links from 256 supposed candidates at once, one in each bit.

use super::candidates::Candidate;
use super::{Candidates, Network, UNITS};
use crate::solver::grid::Cells;
use crate::solver::technique::bits::{Bits, Overlap};

/// For each node, the suppositions that make it true and those that make it false.
pub(in crate::solver::technique) struct Consequences<'a, const KINDS: usize> {
    network: &'a Network<KINDS>,
    candidates: &'a [Candidate],
    pub true_if: &'a mut [Bits],
    pub false_if: &'a mut [Bits],
    /// For each unit, the suppositions that make one of its candidates true.
    taken_if: &'a mut [Bits; UNITS],
}

impl<const KINDS: usize> Consequences<'_, KINDS> {
    /// The victims of each of `N` techniques. `refuted` is called for each 256 candidates, with only those supposed
    /// true, and returns the suppositions that each technique refutes.
    #[inline(always)]
    pub(in crate::solver::technique) fn victims<const N: usize>(
        network: &Network<KINDS>,
        candidates: &Candidates,
        refuted: impl Fn(&mut Consequences<KINDS>) -> [Bits; N],
    ) -> [[Cells; 9]; N] {
        let candidates = &candidates.all[..];
        let nodes = network.nodes as usize;
        let mut victims = [[Cells::NONE; 9]; N];
        for first in (0..candidates.len()).step_by(Bits::WIDTH) {
            let mut rows = vec![Bits::NONE; 2 * nodes];
            let taken_if = &mut [Bits::NONE; UNITS];
            let (true_if, false_if) = rows.split_at_mut(nodes);
            for (number, true_if) in true_if[first..candidates.len()].iter_mut().take(Bits::WIDTH).enumerate()
            {
                *true_if = Bits::only(number);
            }
            let refuted = refuted(&mut Consequences { network, candidates, true_if, false_if, taken_if });
            for (victims, refuted) in victims.iter_mut().zip(refuted) {
                refuted.for_each(|number| {
                    let Candidate { cell, digit, .. } = candidates[first + number];
                    victims[digit.index()] |= cell.alone();
                });
            }
        }
        victims
    }

    /// The suppositions that are refuted by a chain with up to this many strong links.
    ///
    /// A victim rules out both ends of its chain. So it makes a node in the middle true from one end and false from
    /// the other, and only half the length has to be followed.
    ///
    /// To be quick, the steps overlook two true candidates in one unit. Both stay true, and their supposition is
    /// refuted whatever else follows, so one test for that at the end is enough.
    #[inline(always)]
    pub(in crate::solver::technique) fn chains(&mut self, strong_links: usize) -> Bits {
        let mut settled = Vec::new();
        for step in 0..strong_links / 2 {
            self.rule_out_untrue();
            spread(&self.network.weak, self.true_if, self.false_if);
            self.cross_strong();
            // Stop once a step adds nothing. The first steps nearly always add something, so they skip the test.
            if step >= 3 {
                let grown = self
                    .true_if
                    .iter()
                    .zip(&settled)
                    .fold(Bits::NONE, |grown, (&now, &was)| grown | (now ^ was));
                if step > 3 && grown == Bits::NONE {
                    break;
                }
                self.true_if.clone_into(&mut settled);
            }
        }
        self.rule_out_later::<false>();
        spread(&self.network.weak, self.true_if, self.false_if);
        if strong_links % 2 == 1 {
            self.rule_out_untrue();
            self.cross_strong();
        }
        self.contradicted()
    }

    /// The same for chains of any length, in a network without groups.
    ///
    /// Lengths need not be told apart, so each link at once uses what the links before it have found. That takes far
    /// fewer passes, and they leave out the candidates that end no strong link. A node becomes true only while it is not
    /// false, unless both ends of its link are false, so that is the only contradiction to look for.
    #[inline(always)]
    pub(in crate::solver::technique) fn all_chains(&mut self) -> Bits {
        for (candidate, &true_if) in self.candidates.iter().zip(&*self.true_if) {
            Self::take_units(candidate, true_if, self.taken_if);
        }
        let links = &self.network.strong;
        let mut refuted = Bits::NONE;
        for pass in 0.. {
            let mut fresh = Bits::NONE;
            for step in 0..links.len() {
                let [a, b] =
                    links[if pass % 2 == 0 { step } else { links.len() - 1 - step }].map(|end| end as usize);
                let [one, other] = [&self.candidates[a], &self.candidates[b]];
                let settled = self.true_if[a] | self.true_if[b] | refuted;
                let to_b = Self::in_units(one, self.taken_if) - settled;
                let to_a = Self::in_units(other, self.taken_if) - settled;
                refuted |= to_a & to_b;
                self.true_if[a] |= to_a;
                self.true_if[b] |= to_b;
                Self::take_units(one, to_a, self.taken_if);
                Self::take_units(other, to_b, self.taken_if);
                fresh |= to_a | to_b;
            }
            if fresh - refuted == Bits::NONE {
                break;
            }
        }
        refuted
    }

    /// Finds the shortest chains that have a victim, in a network without groups. Returns their number of strong
    /// links, or `u16::MAX` if there is none, and three sets of suppositions:
    ///
    /// - the victims of those chains;
    /// - those that may lie on a ring with as many strong links;
    /// - those that may lie on a ring with one more.
    #[inline(always)]
    pub(in crate::solver::technique) fn shortest(&mut self) -> (u16, [Bits; 3]) {
        // Both are by candidate. `supposed` has its own bit, and `fresh` the suppositions that made it true in the
        // last step. Only fresh ones are followed further, as in a breadth-first search.
        let supposed = self.true_if.to_vec();
        let mut rings = Bits::NONE;
        let mut fresh = supposed.clone();
        for strong_links in 0.. {
            // Each candidate is made false by the earlier ones of its units, and then by the later ones.
            self.taken_if.fill(Bits::NONE);
            for ((candidate, &fresh), false_if) in self.candidates.iter().zip(&fresh).zip(&mut *self.false_if)
            {
                *false_if = Self::exchange(candidate, fresh, self.taken_if);
            }
            self.taken_if.fill(Bits::NONE);
            let mut victims = Bits::NONE;
            let rows = self.candidates.iter().zip(&mut fresh).zip(&mut *self.false_if).zip(&supposed);
            for (((candidate, fresh), false_if), &supposed) in rows.rev() {
                *false_if |= Self::exchange(candidate, std::mem::replace(fresh, Bits::NONE), self.taken_if);
                victims |= supposed & *false_if;
            }
            spread(&self.network.strong, self.false_if, &mut fresh);
            let mut longer_rings = Bits::NONE;
            let mut any = Bits::NONE;
            for ((fresh, true_if), &supposed) in fresh.iter_mut().zip(&mut *self.true_if).zip(&supposed) {
                longer_rings |= *fresh & supposed;
                *fresh = *fresh - *true_if;
                *true_if |= *fresh;
                any |= *fresh;
            }
            if victims != Bits::NONE {
                return (strong_links, [victims, rings, longer_rings]);
            } else if any == Bits::NONE {
                break;
            }
            rings = longer_rings;
        }
        (u16::MAX, [Bits::NONE; 3])
    }

    /// Makes false all that is weakly linked to a true node.
    #[inline(always)]
    pub(in crate::solver::technique) fn cross_weak(&mut self) {
        self.rule_out_later::<false>();
        self.rule_out_later::<true>();
        spread(&self.network.weak, self.true_if, self.false_if);
    }

    /// Makes true all that is strongly linked to a false node.
    #[inline(always)]
    pub(in crate::solver::technique) fn cross_strong(&mut self) {
        let true_if = &mut *self.true_if;
        let false_if = &*self.false_if;
        spread(&self.network.strong, false_if, true_if);
        self.network.each_set(
            #[inline(always)]
            |set| {
                let Overlap { once, twice } = Overlap::of(set, false_if);
                for &node in set {
                    true_if[node as usize] |= twice | (once - false_if[node as usize]);
                }
            },
        );
    }

    /// The suppositions that make some node both true and false.
    #[inline(always)]
    pub(in crate::solver::technique) fn contradicted(&self) -> Bits {
        let mut both = Bits::NONE;
        for (&true_if, &false_if) in self.true_if.iter().zip(&*self.false_if) {
            both |= true_if & false_if;
        }
        both
    }

    /// The suppositions that make every candidate of some unit false. Units without candidates do not count.
    /// It follows [`Self::all_chains`].
    #[inline(always)]
    pub(in crate::solver::technique) fn emptying_a_unit(&self) -> Bits {
        let mut empty_if = [Bits::ALL; UNITS];
        let mut any = Bits::NONE;
        for (candidate, &true_if) in self.candidates.iter().zip(&*self.true_if) {
            let false_if = Self::in_units(candidate, self.taken_if) - true_if;
            for unit in candidate.units() {
                empty_if[unit] = empty_if[unit] & false_if;
            }
        }
        for candidate in self.candidates {
            any |= Self::in_units(candidate, &empty_if);
        }
        any
    }

    /// Makes false each candidate that shares a unit with a true one, unless it is true itself.
    #[inline(always)]
    fn rule_out_untrue(&mut self) {
        for (candidate, &true_if) in self.candidates.iter().zip(&*self.true_if) {
            Self::take_units(candidate, true_if, self.taken_if);
        }
        for ((candidate, &true_if), false_if) in
            self.candidates.iter().zip(&*self.true_if).zip(&mut *self.false_if)
        {
            *false_if |= Self::in_units(candidate, self.taken_if) - true_if;
        }
    }

    /// Makes false each candidate that shares a unit with an earlier true one, or with a later one if `BACKWARDS`.
    #[inline(always)]
    fn rule_out_later<const BACKWARDS: bool>(&mut self) {
        self.taken_if.fill(Bits::NONE);
        for step in 0..self.candidates.len() {
            let number = if BACKWARDS { self.candidates.len() - 1 - step } else { step };
            self.false_if[number] |=
                Self::exchange(&self.candidates[number], self.true_if[number], self.taken_if);
        }
    }

    #[inline(always)]
    fn in_units(candidate: &Candidate, units: &[Bits; UNITS]) -> Bits {
        let mut any = Bits::NONE;
        for &unit in &candidate.units()[..KINDS] {
            any |= units[unit];
        }
        any
    }

    /// [Takes](Self::take_units) a candidate's units, and returns the suppositions under which one was taken before.
    #[inline(always)]
    fn exchange(candidate: &Candidate, true_if: Bits, taken_if: &mut [Bits; UNITS]) -> Bits {
        let mut any = Bits::NONE;
        for &unit in &candidate.units()[..KINDS] {
            let taken = taken_if[unit];
            taken_if[unit] = taken | true_if;
            any |= taken;
        }
        any
    }

    #[inline(always)]
    fn take_units(candidate: &Candidate, true_if: Bits, taken_if: &mut [Bits; UNITS]) {
        for &unit in &candidate.units()[..KINDS] {
            taken_if[unit] |= true_if;
        }
    }
}

/// Carries the bits of each end of a link to its other end.
#[inline(always)]
fn spread(links: &[[u32; 2]], from: &[Bits], to: &mut [Bits]) {
    let to = &mut to[..from.len()];
    for &[a, b] in links {
        to[a as usize] |= from[b as usize];
        to[b as usize] |= from[a as usize];
    }
}
