//! Ratios of sums over batches, such as time per puzzle, with confidence intervals.

#[cfg(not(target_family = "wasm"))]
pub(super) use cpu_time::ThreadTime;
#[cfg(target_family = "wasm")]
pub(super) use web_time::Instant as ThreadTime;

use distrs::StudentsT;

use crate::schema::Estimate;

/// With fewer batches than this, the spread between them says too little.
const MIN_BATCHES: f64 = 3.0;

/// Running sums for estimating `Σy / Σx` from one `(x, y)` for each batch.
#[derive(Clone, Copy, Default)]
pub(super) struct Ratio {
    x: f64,
    y: f64,
    xx: f64,
    xy: f64,
    yy: f64,
}

impl Ratio {
    pub(super) fn add(&mut self, x: f64, y: f64) {
        self.x += x;
        self.y += y;
        self.xx += x * x;
        self.xy += x * y;
        self.yy += y * y;
    }

    pub(super) fn estimate(&self) -> Option<Estimate> {
        // Batches of unequal size tell less than as many equal ones, so count them by Kish's effective sample size.
        let batches = self.x * self.x / self.xx;
        if batches.is_nan() || batches < MIN_BATCHES {
            return None;
        }
        let value = self.y / self.x;
        let residuals = (self.yy - 2.0 * value * self.xy + value * value * self.xx).max(0.0);
        let margin =
            StudentsT::ppf(0.975, batches - 1.0) * (residuals * batches / (batches - 1.0)).sqrt() / self.x;
        Some(Estimate { value, low: (value - margin).max(0.0), high: value + margin })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn too_few_batches_give_no_estimate() {
        let mut ratio = Ratio::default();
        for x in [100.0, 100.0, 1.0, 1.0, 1.0] {
            assert_eq!(ratio.estimate(), None);
            ratio.add(x, x);
        }
    }

    #[test]
    fn nineteen_in_twenty_intervals_hold_the_truth() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut holds = || {
            let mut ratio = Ratio::default();
            for batch in 0..12 {
                let size = 1.125_f64.powi(batch);
                ratio.add(size * (0.9 + 0.2 * random.f64()), 2.0 * size * (0.9 + 0.2 * random.f64()));
            }
            ratio.estimate().unwrap().spans(2.0)
        };
        let held = (0..2000).filter(|_| holds()).count();
        assert!((1850..1950).contains(&held), "{held}");
    }
}
