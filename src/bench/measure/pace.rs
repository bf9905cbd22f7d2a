//! A fixed piece of work, whose CPU time tells how fast the machine is running.
//!
//! Saved baselines depend on it, so it shares no code with the solver and must not change.

use std::hint::black_box;

use cpu_time::ThreadTime;

/// Like a solver, it keeps a core's units busy, and so feels the core's other thread. It is one long block on
/// registers: with branches or a short loop, its time would change by a fifth with its place in the executable.
#[inline(never)]
pub(super) fn measure() -> f64 {
    let (start, mut words) = (ThreadTime::now(), black_box([1_u64, 2, 3, 4, 5, 6, 7, 8]));
    for _ in 0..if cfg!(debug_assertions) { 2000 } else { 150_000 } {
        for _ in 0..8 {
            for place in 0..8 {
                words[place] =
                    words[place].rotate_left(place as u32 + 3).wrapping_add(words[(place + 4) % 8]);
            }
        }
    }
    black_box(words);
    start.elapsed().as_secs_f64()
}
