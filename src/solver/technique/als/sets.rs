//! The almost locked sets of a position, and the links between them.
//!
//! Many sets share the same spots of a digit, so links join those groups of spots and not the sets themselves.

use crate::solver::grid::{Cell, Cells, Digit, Digits, House};
use crate::solver::technique::bits::Bits;
use crate::solver::technique::{Node, View};

/// The spots of one digit in a set.
pub(super) struct Group {
    pub node: Node,
    /// The other spots of the digit that see all of these. There is at least one.
    pub rivals: Cells,
}

pub(super) struct AlmostLockedSet {
    house: House,
    /// Its cells, as places in the house.
    places: u16,
    groups: [u32; 9],
    group_count: u8,
}

impl AlmostLockedSet {
    pub(super) fn cells(&self) -> Cells {
        (0..9).filter(|place| self.places >> place & 1 == 1).map(|place| self.house.cell(place)).collect()
    }

    #[inline(always)]
    pub(super) fn groups(&self) -> impl Iterator<Item = usize> + Clone {
        self.groups[..usize::from(self.group_count)].iter().map(|&group| group as usize)
    }
}

/// Leaves out what no pattern can use: spots without a rival, and sets with fewer than two groups.
pub(in crate::solver::technique) struct AlmostLockedSets {
    pub(super) all: Vec<AlmostLockedSet>,
    pub(super) groups: Vec<Group>,
    /// The restricted commons: pairs of groups of a digit, all of whose cells see each other.
    pub(super) links: Vec<[u32; 2]>,
}

/// How many bits are set, since the processor may have no instruction for that.
static SIZES: [u8; 512] = {
    let (mut sizes, mut bits) = ([0; 512], 1);
    while bits < 512 {
        sizes[bits] = sizes[bits / 2] + bits as u8 % 2;
        bits += 1;
    }
    sizes
};

/// In place of a group's number.
const UNKNOWN: u32 = u32::MAX;
const UNRIVALLED: u32 = u32::MAX - 1;

impl AlmostLockedSets {
    pub(in crate::solver::technique) fn new(position: &View) -> Self {
        let sets = Self {
            all: Vec::with_capacity(512),
            groups: Vec::with_capacity(512),
            links: Vec::with_capacity(2048),
        };
        let mut builder = Builder {
            position,
            sets,
            latest: [[UNKNOWN; 81]; 9],
            listed: Vec::with_capacity(512),
            of_subset: [[UNKNOWN; 9]; 512],
            subsets: [(Digits::NONE, 0); 512],
            almost_locked: [0; 512],
        };
        let [_, undecided] = position.cells_with_more_than();
        House::all().for_each(|house| builder.add_house(house, undecided & position.open));
        builder.sets
    }

    /// Adds each group's bits to those of the groups that it is linked to.
    pub(super) fn spread(&self, from: &[Bits], to: &mut [Bits]) {
        for link in &self.links {
            let [a, b] = link.map(|group| group as usize);
            to[a] |= from[b];
            to[b] |= from[a];
        }
    }
}

/// A subset has a bit for each undecided cell of the house in hand.
struct Builder<'a> {
    position: &'a View<'a>,
    sets: AlmostLockedSets,
    /// Lists of the groups so far, by digit and first cell: the head of each, and every group's cells and successor.
    latest: [[u32; 81]; 9],
    listed: Vec<(Cells, u32)>,
    /// The groups of the house in hand, by digit.
    of_subset: [[u32; 9]; 512],
    /// The digits and the places of each subset.
    subsets: [(Digits, u16); 512],
    almost_locked: [u16; 512],
}

impl Builder<'_> {
    fn add_house(&mut self, house: House, undecided: Cells) {
        let (mut cells, mut spots, mut count) = ([Cell::default(); 9], [0; 9], 0);
        for place in (0..9).filter(|&place| undecided.contains(house.cell(place))) {
            cells[count] = house.cell(place);
            let marks = self.position.marks()[cells[count]];
            for (digit, spots) in spots.iter_mut().enumerate() {
                *spots |= usize::from(marks.0 >> digit & 1) << count;
            }
            let (without, with) = self.subsets.split_at_mut(1 << count);
            for (with, &mut (digits, places)) in with.iter_mut().zip(without) {
                *with = (digits | marks, places | 1 << place);
            }
            count += 1;
        }
        self.of_subset[..1 << count].fill([UNKNOWN; 9]);
        // Without a branch, which would be a matter of chance.
        let mut found = 0;
        for (subset, &(digits, _)) in self.subsets[..1 << count].iter().enumerate() {
            self.almost_locked[found % 512] = subset as u16;
            found += usize::from(SIZES[usize::from(digits.0) % 512] == SIZES[subset] + 1);
        }
        for at in 0..found {
            let subset = usize::from(self.almost_locked[at]);
            let (digits, places) = self.subsets[subset];
            if is_in_an_earlier_house(house, places) {
                continue;
            }
            let mut set = AlmostLockedSet { house, places, groups: [0; 9], group_count: 0 };
            for digit in digits {
                let spots = subset & spots[digit.index()];
                if self.of_subset[spots][digit.index()] == UNKNOWN {
                    self.of_subset[spots][digit.index()] = self.group(digit, spots, &cells);
                }
                let group = self.of_subset[spots][digit.index()];
                set.groups[usize::from(set.group_count)] = group;
                set.group_count += u8::from(group != UNRIVALLED);
            }
            if set.group_count >= 2 {
                self.sets.all.push(set);
            }
        }
    }

    fn group(&mut self, digit: Digit, mut subset: usize, cells: &[Cell; 9]) -> u32 {
        let (mut spots, mut rivals) = (Cells::NONE, self.position.spots(digit));
        while subset != 0 {
            let cell = cells[subset.trailing_zeros() as usize];
            (spots, rivals, subset) = (spots | cell.alone(), rivals & cell.peers(), subset & (subset - 1));
        }
        if rivals.is_empty() {
            return UNRIVALLED;
        }
        let group = self.sets.groups.len() as u32;
        let (latest, first) = (&mut self.latest[digit.index()], spots.first().unwrap_or_default().index());
        // Houses that meet share some groups.
        let mut other = latest[first];
        while let Some(&(cells, earlier)) = self.listed.get(other as usize) {
            if cells == spots {
                return other;
            }
            other = earlier;
        }
        rivals.for_each(|rival| {
            let mut other = latest[rival.index()];
            while let Some(&(cells, earlier)) = self.listed.get(other as usize) {
                if (cells - rivals).is_empty() {
                    self.sets.links.push([other, group]);
                }
                other = earlier;
            }
        });
        self.listed.push((spots, latest[first]));
        latest[first] = group;
        self.sets.groups.push(Group { node: Node { cells: spots, digit }, rivals });
        group
    }
}

/// Rows come first, then columns, then boxes.
#[inline]
fn is_in_an_earlier_house(house: House, places: u16) -> bool {
    match house.index() / 9 {
        0 => false,
        1 => places.is_power_of_two(),
        _ => [0o007u16, 0o070, 0o700, 0o111, 0o222, 0o444].iter().any(|line| places & !line == 0),
    }
}
