//! Nodes, and the strong and weak links between them.

use super::Candidates;
use crate::solver::grid::{Cell, Cells, Digit, HOUSE_CELLS, House};
use crate::solver::technique::View;
use crate::solver::technique::reach::take_first;

/// Values for `KINDS`: whether candidates are weakly linked only within houses, or also within cells.
pub(in crate::solver::technique) const HOUSES: usize = 3;
pub(in crate::solver::technique) const HOUSES_AND_CELLS: usize = 4;

/// By house, by third of that house, and by subset of the three cells in that third: those cells, and the cells
/// that see them all.
static THIRDS: [[[[Cells; 2]; 8]; 3]; 27] = {
    let mut thirds = [[[[Cells::NONE, Cells::ALL]; 8]; 3]; 27];
    let mut index = 0;
    while index < 27 * 3 * 8 {
        let house = index / 24;
        let third = index / 8 % 3;
        let places = index % 8usize;
        if places != 0 {
            let cell = HOUSE_CELLS[house][3 * third + places.trailing_zeros() as usize] as usize;
            let [cells, seeing] = thirds[house][third][places & (places - 1)];
            let peers = Cell::new(cell).peers();
            thirds[house][third][places] = [Cells(cells.0 | 1 << cell), Cells(seeing.0 & peers.0)];
        }
        index += 1;
    }
    thirds
};

/// The cells of a house that the bits of `places` select, and the cells that see them all.
#[inline(always)]
pub(in crate::solver::technique) fn cells_and_sight(house: House, places: u16) -> [Cells; 2] {
    let third = |third: usize| THIRDS[house.index()][third][usize::from(places) >> (3 * third) & 7];
    let a = third(0);
    let b = third(1);
    let c = third(2);
    [a[0] | b[0] | c[0], a[1] & b[1] & c[1]]
}

/// The first nodes are the candidates, by their numbers. The others are *groups*: several spots of a digit in a
/// house, one of which is to hold it. The same group may be added twice, which changes no chain.
///
/// Candidates that share one of their first `KINDS` units are weakly linked without being listed.
pub(in crate::solver::technique) struct Network<const KINDS: usize> {
    pub nodes: u32,
    /// The weak links that have a group at one end or both.
    pub(super) weak: Vec<[u32; 2]>,
    pub strong: Vec<[u32; 2]>,
    /// Sets of nodes of which at most one is false, so that any two are strongly linked. They are kept by their
    /// size, which makes the loops over their nodes predictable.
    sets: [Vec<[u32; 9]>; 10],
    /// For each digit, the cells and the node of each group that several other spots see in full. Only such a group
    /// can be weakly linked to another group.
    contested: [Vec<(Cells, u32)>; 9],
}

impl<const KINDS: usize> Network<KINDS> {
    /// A network of the candidates alone, with memory reserved for about this many groups.
    #[inline(always)]
    pub(in crate::solver::technique) fn new(candidates: &Candidates, groups: usize) -> Self {
        Self {
            nodes: candidates.all.len() as u32,
            weak: Vec::with_capacity(4 * groups),
            strong: Vec::new(),
            sets: Default::default(),
            contested: std::array::from_fn(|_| Vec::with_capacity(groups / 8)),
        }
    }

    /// Adds a group of a digit's spots at these places of a house, and returns its node. It is weakly linked to
    /// each node of that digit whose cells all see all of its cells.
    #[inline(always)]
    pub(in crate::solver::technique) fn add_group(
        &mut self,
        view: &View,
        digit: Digit,
        house: House,
        places: u16,
    ) -> u32 {
        let [cells, sight] = cells_and_sight(house, places);
        let rivals = view.spots(digit) & sight;
        let candidates = view.candidates();
        let node = self.nodes;
        self.nodes += 1;
        for rival in rivals {
            self.weak.push([candidates.number(rival, digit), node]);
        }
        if rivals.has_several() {
            let contested = &mut self.contested[digit.index()];
            for others in contested.chunks(64) {
                // Collect the linked groups in a mask first. A branch for each group could not be predicted.
                let in_sight = |&(cells, _): &(Cells, u32)| u64::from((cells - rivals).is_empty());
                let mut linked = others.iter().rev().fold(0, |linked, other| 2 * linked + in_sight(other));
                while linked != 0 {
                    self.weak.push([others[usize::from(take_first(&mut linked))].1, node]);
                }
            }
            contested.push((cells, node));
        }
        node
    }

    #[inline(always)]
    pub(in crate::solver::technique) fn has_groups(&self, view: &View) -> bool {
        self.nodes as usize > view.candidates().all.len()
    }

    /// Links any two of the first `size` of `nodes` strongly.
    #[inline(always)]
    pub(in crate::solver::technique) fn add_set(&mut self, nodes: [u32; 9], size: usize) {
        let sets = &mut self.sets[size];
        if sets.capacity() == 0 {
            sets.reserve(128);
        }
        sets.push(nodes);
    }

    #[inline(always)]
    pub(in crate::solver::technique) fn each_set<'a>(&'a self, mut visit: impl FnMut(&'a [u32])) {
        for size in 2..=9 {
            for set in &self.sets[size] {
                visit(&set[..size]);
            }
        }
    }
}
