//! A technique's sweep in lanes, narrowed by the techniques that have just failed to fire.

use crate::solver::catalogue::{Kernel, Matrices, Method, Technique};
use crate::solver::lanes::{Lanes, SetSearch};
use crate::solver::simd::Vector;

pub(super) struct LaneSweep {
    kernel: Kernel,
    /// One for each size, if the kernel seeks sets.
    searches: Vec<SetSearch>,
}

impl LaneSweep {
    /// The sweep of `technique` where none of `earlier` fires, if it has a kernel that is right there.
    pub(super) fn new(technique: &Technique, earlier: &[Technique]) -> Option<Self> {
        let Method::Kernel { kernel, after } = technique.tactics().method else { return None };
        let mut searches = Vec::new();
        if let Kernel::Sets { matrices, smallest, largest } = kernel {
            searches.extend((smallest..=largest).map(|size| sets_after(earlier, matrices, size)));
        }
        let is_earlier = |&name: &&str| earlier.iter().any(|technique| technique.name() == name);
        after.iter().all(is_earlier).then_some(Self { kernel, searches })
    }

    /// Returns those of `waiting` on which the technique fired.
    #[inline(always)]
    pub(super) fn run<V: Vector>(&self, lanes: &mut Lanes<V>, waiting: V) -> V {
        match self.kernel {
            Kernel::NakedSingle | Kernel::HiddenSingle => {
                let naked = V::all_if(self.kernel == Kernel::NakedSingle);
                lanes.survey();
                lanes.place_singles(waiting & naked, waiting & !naked).placed
            }
            Kernel::Pointing => lanes.sweep_interactions(waiting, V::NONE),
            Kernel::Claiming => lanes.sweep_interactions(V::NONE, waiting),
            Kernel::Sets { .. } => {
                for &search in &self.searches {
                    lanes.find_sets(search, 9, waiting);
                }
                lanes.apply()
            }
            Kernel::XyWing => {
                lanes.find_xy_wings(waiting);
                lanes.apply()
            }
            Kernel::XyzWing => {
                lanes.find_xyz_wings(waiting);
                lanes.apply()
            }
        }
    }
}

/// The search for one size, where none of `earlier` fires.
pub(super) fn sets_after(earlier: &[Technique], matrices: Matrices, size: usize) -> SetSearch {
    let has_failed = |matrices: Matrices, size: usize| {
        let mut swept =
            earlier.iter().filter_map(|technique| technique.tactics().kernel()?.sizes_in(matrices));
        swept.any(|sizes| sizes.contains(&size))
    };
    // Where n rows of k confine n columns, the other k − n columns confine the other rows, and remove the same.
    // So each size of that complement which has failed rules out one more k.
    let transposed = match matrices {
        Matrices::Naked => Matrices::Hidden,
        Matrices::Hidden => Matrices::Naked,
        Matrices::Fish => Matrices::Fish,
    };
    let least_rows =
        size + 1 + (1..=9 - size).take_while(|&complement| has_failed(transposed, complement)).count();
    SetSearch {
        matrices,
        size,
        least_rows,
        is_smallest: (1..size).all(|smaller| has_failed(matrices, smaller)),
    }
}
