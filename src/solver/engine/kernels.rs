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
    /// The sweep of `technique` for puzzles on which none of `earlier` fires. `None` if it has no kernel, or if the
    /// kernel relies on a technique that is not among `earlier`.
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
    pub(super) fn run<V: Vector>(&self, lanes: &mut Lanes<V>, waiting: V, shared: &mut Shared<V>) -> V {
        match self.kernel {
            Kernel::NakedSingle | Kernel::HiddenSingle => {
                let naked = V::all_if(self.kernel == Kernel::NakedSingle);
                lanes.survey();
                lanes.place_singles(waiting & naked, waiting & !naked).placed
            }
            Kernel::Pointing => lanes.sweep_interactions::<true, false>(waiting),
            Kernel::Claiming => lanes.sweep_interactions::<false, true>(waiting),
            Kernel::Sets { matrices, .. } => {
                let by_digit = if matrices == Matrices::Fish {
                    shared.stray_digits(lanes, waiting)
                } else {
                    [waiting; 9]
                };
                lanes.sweep_sets(&self.searches, &by_digit)
            }
            Kernel::SimpleSwordfish => {
                let by_digit = shared.stray_digits(lanes, waiting);
                lanes.sweep_simple_swordfish(&by_digit)
            }
            Kernel::Turbot(kind) => {
                if !std::mem::replace(&mut shared.has_turbots, true) {
                    let by_digit = shared.stray_digits(lanes, waiting);
                    lanes.find_turbots(waiting, by_digit);
                }
                lanes.sweep_turbots(kind, waiting)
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

/// Results that the kernels of a stage share for one load of the lanes. They stay valid, since a lane that a kernel
/// changes is left out of the later kernels.
pub(super) struct Shared<V> {
    stray_digits: Option<[V; 9]>,
    has_turbots: bool,
}

impl<V: Vector> Shared<V> {
    pub(super) const NOTHING: Self = Self { stray_digits: None, has_turbots: false };

    #[inline(always)]
    fn stray_digits(&mut self, lanes: &mut Lanes<V>, waiting: V) -> [V; 9] {
        let mut digits = *self.stray_digits.get_or_insert_with(|| lanes.stray_digits(waiting));
        for digit in &mut digits {
            *digit &= waiting;
        }
        digits
    }
}

/// The search for sets of one size, on puzzles where none of `earlier` fires.
pub(super) fn sets_after(earlier: &[Technique], matrices: Matrices, size: usize) -> SetSearch {
    let has_failed = |matrices: Matrices, size: usize| {
        let mut swept =
            earlier.iter().filter_map(|technique| technique.tactics().kernel()?.sizes_in(matrices));
        swept.any(|sizes| sizes.contains(&size))
    };
    // In a matrix with k open rows, a set of n rows has a complement: a set of k − n columns that removes the same
    // candidates. If sets of that size have just been ruled out, such a matrix needs no search. So each size of
    // complement that has failed, from 1 up, raises the least k by one.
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
