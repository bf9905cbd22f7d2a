//! A fixed piece of work, whose CPU time tells how fast the machine is running.
//!
//! Saved baselines depend on it, so it shares no code with the solver and must not change.

use std::hint::black_box;

use cpu_time::ThreadTime;

pub(super) struct Pacer {
    planes: Vec<u64>,
    seed: u64,
}

impl Pacer {
    pub(super) fn new() -> Self {
        Self { planes: (0..8192).collect(), seed: 1 }
    }

    /// Like a solver, it is partly vector logic on some tens of kilobytes, and partly branches that cannot be predicted.
    pub(super) fn measure(&mut self) -> f64 {
        let start = ThreadTime::now();
        for _ in 0..if cfg!(debug_assertions) { 10 } else { 1000 } {
            let (left, right) = black_box(&mut self.planes).split_at_mut(4096);
            left.iter_mut().zip(&*right).for_each(|(left, right)| *left = (*left ^ right) | right >> 1);
            for _ in 0..400 {
                self.seed = self.seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                if self.seed >> 63 == 0 {
                    black_box(&mut right[(self.seed >> 40) as usize % 4096]);
                }
            }
        }
        start.elapsed().as_secs_f64()
    }
}
