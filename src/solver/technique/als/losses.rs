//! What the sets lose and hold if a candidate is true, for many candidates at once, one in each bit.

use super::sets::AlmostLockedSets;
use crate::solver::grid::{Cells, Digit};
use crate::solver::technique::View;
use crate::solver::technique::bits::{Bits, Overlap};

/// For each group, the supposed candidates that put its digit in it, and those that take the digit from it.
pub(super) struct Losses<'a> {
    sets: &'a AlmostLockedSets,
    held_if: Vec<Bits>,
    lost_if: Vec<Bits>,
}

impl<'a> Losses<'a> {
    /// The candidates that `refuted` picks, once each has taken its digit from the groups in full sight.
    pub(super) fn victims(position: &'a View, refuted: impl Fn(&mut Self) -> Bits) -> [Cells; 9] {
        let (sets, mut victims) = (position.sets(), [Cells::NONE; 9]);
        let (mut candidates, mut numbers) = (Vec::with_capacity(Bits::WIDTH), [[0u16; 81]; 9]);
        for digit in Digit::all() {
            position.spots(digit).for_each(|cell| {
                numbers[digit.index()][cell.index()] = candidates.len() as u16;
                candidates.push((cell, digit));
            });
        }
        for (round, supposed) in candidates.chunks(Bits::WIDTH).enumerate() {
            let none = vec![Bits::NONE; sets.groups.len()];
            let mut losses = Self { sets, held_if: none.clone(), lost_if: none };
            for (group, lost_if) in sets.groups.iter().zip(&mut losses.lost_if) {
                group.rivals.for_each(|cell| {
                    let number = usize::from(numbers[group.node.digit.index()][cell.index()]);
                    if number / Bits::WIDTH == round {
                        lost_if.insert(number);
                    }
                });
            }
            let refuted = refuted(&mut losses);
            if refuted != Bits::NONE {
                for (_, (cell, digit)) in supposed.iter().enumerate().filter(|it| refuted.contains(it.0)) {
                    victims[digit.index()] |= cell.alone();
                }
            }
        }
        victims
    }

    /// A chain's victim makes a group in the middle hold its digit through one half, and lose it through the other.
    pub(super) fn chains(&mut self, most_sets: usize) -> Bits {
        for _ in 0..most_sets / 2 {
            if !self.cross_sets() {
                break;
            }
            self.cross_links();
        }
        if most_sets % 2 == 1 {
            self.cross_sets();
        }
        self.contradicted()
    }

    /// Chains of exactly three sets, so each step forgets the one before.
    pub(super) fn wings(&mut self) -> Bits {
        self.cross_sets();
        self.lost_if.fill(Bits::NONE);
        self.cross_links();
        self.held_if.fill(Bits::NONE);
        self.cross_sets();
        self.contradicted()
    }

    /// The victim of a blossom leaves the stem without a candidate.
    pub(super) fn blossoms(&mut self, position: &View) -> Bits {
        self.cross_sets();
        let mut removed_if = [[Bits::NONE; 9]; 81];
        for (group, &held_if) in self.sets.groups.iter().zip(&self.held_if) {
            group.rivals.for_each(|cell| removed_if[cell.index()][group.node.digit.index()] |= held_if);
        }
        let ([_, stems], mut refuted) = (position.cells_with_more_than(), Bits::NONE);
        (stems & position.open).for_each(|stem| {
            let digits = position.marks()[stem].into_iter();
            refuted |= digits.fold(Bits::ALL, |all, digit| all & removed_if[stem.index()][digit.index()]);
        });
        refuted
    }

    /// A set holds a digit if it has lost another one. Tells whether that brought anything new.
    fn cross_sets(&mut self) -> bool {
        let mut new = Bits::NONE;
        for set in &self.sets.all {
            let Overlap { once, twice } = Overlap::of(set.groups().map(|group| self.lost_if[group]));
            for group in set.groups() {
                let held_if = twice | (once - self.lost_if[group]);
                new |= held_if - self.held_if[group];
                self.held_if[group] |= held_if;
            }
        }
        new != Bits::NONE
    }

    fn cross_links(&mut self) {
        self.sets.spread(&self.held_if, &mut self.lost_if);
    }

    fn contradicted(&self) -> Bits {
        self.held_if.iter().zip(&self.lost_if).fold(Bits::NONE, |all, (&held, &lost)| all | held & lost)
    }
}
