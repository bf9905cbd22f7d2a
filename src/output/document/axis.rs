//! The scale of a chart. Whatever the values, it gives finite places.

#[derive(Clone, Debug)]
pub(crate) struct Axis {
    pub low: f64,
    pub high: f64,
    pub is_logarithmic: bool,
    /// Writes a value. An axis without it has no ticks.
    pub show: Option<fn(f64) -> String>,
    /// A range to shade.
    pub band: Option<[f64; 2]>,
}

impl Axis {
    /// From zero and without ticks, for bars that have their figures beside them.
    pub(crate) fn up_to(high: f64) -> Self {
        Self { low: 0.0, high, is_logarithmic: false, show: None, band: None }
    }

    pub(crate) fn between(low: f64, high: f64, show: fn(f64) -> String) -> Self {
        Self { low, show: Some(show), ..Self::up_to(high) }
    }

    /// From 0 to 100%.
    pub(crate) fn of_shares() -> Self {
        Self::between(0.0, 1.0, |share| format!("{:.0}%", 100.0 * share))
    }

    /// Writes a tick as it is.
    pub(crate) fn plainly(tick: f64) -> String {
        // As an `f64`, a tick at 3 × 0.1 would be written 0.30000000000000004.
        (tick as f32).to_string()
    }

    pub(super) fn holds(&self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// Where a value lies, from 0 to 1. A value beyond the axis goes to its end.
    pub(super) fn place(&self, value: f64) -> f64 {
        let scale = |it: f64| if self.is_logarithmic { it.ln() } else { it };
        let place = (scale(value) - scale(self.low)) / (scale(self.high) - scale(self.low));
        if place.is_nan() { 0.0 } else { place.clamp(0.0, 1.0) }
    }

    pub(super) fn label(&self, value: f64) -> String {
        self.show.map(|show| show(value)).unwrap_or_default()
    }

    /// Round values, few enough for their labels to fit a phone.
    pub(super) fn ticks(&self) -> Vec<f64> {
        const MOST_STEPS: i32 = 5;
        if self.show.is_none() || self.low >= self.high {
            return Vec::new();
        }
        let mut ticks = Vec::new();
        if self.is_logarithmic {
            let first = self.low.log10().floor() as i32;
            let last = self.high.log10().ceil() as i32;
            for power in (first..=last).step_by(1 + ((last - first) / MOST_STEPS) as usize) {
                ticks.push(10f64.powi(power));
                if last - first <= 3 {
                    ticks.push(3.0 * 10f64.powi(power));
                }
            }
        } else {
            // Labels have three digits, and finer steps would repeat them.
            let finest = 10f64.powf(self.high.abs().max(self.low.abs()).log10().floor() - 2.0);
            let least = finest.max((self.high - self.low) / f64::from(MOST_STEPS));
            let unit = 10f64.powf(least.log10().floor());
            let step = unit * [1.0, 2.0, 5.0].into_iter().find(|it| it * unit >= least).unwrap_or(10.0);
            let first = (self.low / step).ceil();
            ticks.extend((0..=MOST_STEPS).map(|count| (first + f64::from(count)) * step));
        }
        ticks.retain(|&tick| self.holds(tick));
        ticks
    }
}
