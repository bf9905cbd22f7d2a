//! The patterns that end within one link of the sets that a victim sees. They share their work.

use super::links;
use crate::solver::grid::Cells;
use crate::solver::simd::native::natively;
use crate::solver::technique::View;
use crate::solver::technique::bits::{Bits, Overlap};
use crate::solver::technique::inference::{Consequences, HOUSES, Network};

pub(in crate::solver::technique) struct Linkage {
    pub(super) network: Network<HOUSES>,
    pub(super) pair_victims: [Cells; 9],
    pub(super) wing_victims: [Cells; 9],
    pub(super) blossom_victims: [Cells; 9],
}

impl Linkage {
    pub(in crate::solver::technique) fn new(view: &View) -> Self {
        let network = links::of_sets(view);
        let [pair_victims, wing_victims, blossom_victims] = natively!(|| Consequences::victims(
            &network,
            view.candidates(),
            #[inline(always)]
            |consequences| refuted(view, &network, consequences)
        ));
        Self { network, pair_victims, wing_victims, blossom_victims }
    }
}

/// By a pair of sets, by a wing and by a blossom. Their lengths are exact, so each step forgets the one before.
#[inline(always)]
fn refuted(view: &View, network: &Network<HOUSES>, consequences: &mut Consequences<HOUSES>) -> [Bits; 3] {
    consequences.cross_weak();
    consequences.true_if.fill(Bits::NONE);
    consequences.cross_strong();
    let rivals = consequences.false_if.to_vec();
    let mut by_pair = consequences.contradicted();
    consequences.false_if.fill(Bits::NONE);
    consequences.cross_weak();
    by_pair |= consequences.contradicted();
    let by_blossom = emptying_a_stem(view, consequences.false_if);

    // The victim of a wing takes two digits from its middle set. So does that of a doubly linked pair from the set
    // that it does not see, through both links: only those sets need a closer look.
    let mut by_wing = Bits::NONE;
    let mut middles = Vec::new();
    network.each_set(
        #[inline(always)]
        |set| {
            let twice = Overlap::of(set, consequences.false_if).twice;
            by_wing |= twice;
            if twice - by_pair != Bits::NONE {
                middles.push(set);
            }
        },
    );
    for partners in middles.chunks(Bits::WIDTH) {
        by_pair |= doubly_linked(network, partners, &rivals, consequences);
    }
    [by_pair, by_wing, by_blossom]
}

#[inline(always)]
fn emptying_a_stem(view: &View, false_if: &[Bits]) -> Bits {
    let mut empty_if = [Bits::ALL; 81];
    let mut any = Bits::NONE;
    for (candidate, &false_if) in view.candidates().all.iter().zip(false_if) {
        empty_if[candidate.cell.index()] = empty_if[candidate.cell.index()] & false_if;
    }
    let [_, stems] = view.cells_with_more_than();
    for stem in stems {
        any |= empty_if[stem.index()];
    }
    any
}

/// Of two restricted commons, each set of a pair lacks one, so it holds all its other digits, whose `rivals` go.
/// This overwrites `linked`, where a bit then stands for one of the partners.
#[inline(always)]
fn doubly_linked(
    network: &Network<HOUSES>,
    partners: &[&[u32]],
    rivals: &[Bits],
    linked: &mut Consequences<HOUSES>,
) -> Bits {
    linked.true_if.fill(Bits::NONE);
    linked.false_if.fill(Bits::NONE);
    for (number, partner) in partners.iter().enumerate() {
        partner.iter().for_each(|&node| linked.true_if[node as usize] |= Bits::only(number));
    }
    linked.cross_weak();
    let mut victims = Bits::NONE;
    network.each_set(
        #[inline(always)]
        |set| {
            if Overlap::of(set, linked.false_if).twice == Bits::NONE {
                return;
            }
            for (at, &node) in set.iter().enumerate() {
                let before = Overlap::of(&set[..at], linked.false_if);
                let after = Overlap::of(&set[at + 1..], linked.false_if);
                if before.twice | after.twice | before.once & after.once != Bits::NONE {
                    victims |= rivals[node as usize];
                }
            }
        },
    );
    victims
}
