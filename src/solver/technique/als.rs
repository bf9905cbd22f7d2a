//! Almost locked sets: n cells of a house with n + 1 digits. A set that loses one digit holds all the others.
//!
//! [`Losses`] follows that rule from all candidates at once. When a sweep is explained, [`instances`] looks for the
//! sets behind each removal.

mod instances;
mod losses;
mod sets;

use super::bits::{Bits, Overlap};
use super::{Deduction, Findings, Scope, View, candidates_of};
use crate::solver::grid::{Cells, Digit};
use instances::InstanceSearch;
use losses::Losses;
pub(super) use sets::AlmostLockedSets;

pub(crate) fn xz(position: &View, _: Scope, findings: &mut Findings) {
    let mut victims = Losses::victims(position, |losses| losses.chains(2));
    add_doubly_linked(position.sets(), &mut victims);
    report(position, victims, findings, |search| search.doubly_linked().or_else(|| search.chain(2..=2)));
}

pub(crate) fn xy_wing(position: &View, _: Scope, findings: &mut Findings) {
    let victims = Losses::victims(position, |losses| losses.wings());
    report(position, victims, findings, |search| search.chain(3..=3));
}

pub(crate) fn chain(position: &View, scope: Scope, findings: &mut Findings) {
    let victims = Losses::victims(position, |losses| losses.chains(scope.limit));
    report(position, victims, findings, |search| search.chain(2..=scope.limit));
}

pub(crate) fn death_blossom(position: &View, _: Scope, findings: &mut Findings) {
    let victims = Losses::victims(position, |losses| losses.blossoms(position));
    report(position, victims, findings, |search| search.blossom());
}

/// Of two restricted commons, each set of a pair lacks one, so it holds all its other digits.
fn add_doubly_linked(sets: &AlmostLockedSets, victims: &mut [Cells; 9]) {
    for partners in sets.all.chunks(Bits::WIDTH) {
        let [mut owners, mut linked] = [(); 2].map(|()| vec![Bits::NONE; sets.groups.len()]);
        for (number, partner) in partners.iter().enumerate() {
            partner.groups().for_each(|group| owners[group].insert(number));
        }
        sets.spread(&owners, &mut linked);
        for set in &sets.all {
            let links = Overlap::of(set.groups().map(|group| linked[group]));
            if links.twice == Bits::NONE {
                continue;
            }
            for group in set.groups() {
                let others = set.groups().filter(|&other| other != group).map(|other| linked[other]);
                if Overlap::of(others).twice != Bits::NONE {
                    victims[sets.groups[group].node.digit.index()] |= sets.groups[group].rivals;
                }
            }
        }
    }
}

fn report(
    position: &View,
    victims: [Cells; 9],
    findings: &mut Findings,
    instance: impl Fn(&InstanceSearch) -> Option<Deduction>,
) {
    Digit::all().zip(victims).for_each(|(digit, cells)| findings.remove_unexplained(digit, cells));
    if findings.is_explaining() {
        let searches = candidates_of(victims).map(|(cell, digit)| InstanceSearch { position, cell, digit });
        explain_smallest(searches.filter_map(|search| instance(&search)).collect(), findings);
    }
}

/// The smallest instances first, and only those that remove something new.
pub(super) fn explain_smallest(mut instances: Vec<Deduction>, findings: &mut Findings) {
    instances.sort_by_key(|it| (it.pattern.parts.len(), it.pattern.cells.len()));
    let mut shown = [Cells::NONE; 9];
    for Deduction { pattern, removals, .. } in instances {
        if removals.iter().zip(shown).any(|(&removed, shown)| !(removed - shown).is_empty()) {
            shown.iter_mut().zip(removals).for_each(|(shown, removed)| *shown |= removed);
            findings.remove_boards(removals, || pattern);
        }
    }
}
