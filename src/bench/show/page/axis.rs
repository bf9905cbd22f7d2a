//! The axis of a benchmark's chart. Whatever the values, it gives finite places.

use crate::schema::Estimate;

/// Values that differ by more than this factor get a logarithmic axis.
const LINEAR_SPAN: f64 = 8.0;

pub(super) struct Axis {
    low: f64,
    high: f64,
    pub is_logarithmic: bool,
    pixels: [f64; 2],
}

/// Times, speeds and their ratios are positive. Anything else comes from a damaged file.
pub(super) fn is_drawable(value: f64) -> bool {
    (1e-30..1e30).contains(&value)
}

/// The drawable values, in ascending order.
pub(super) fn sorted(values: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<_> = values.into_iter().filter(|&it| is_drawable(it)).collect();
    values.sort_by(f64::total_cmp);
    values
}

/// The sorted values that lie within three interquartile ranges of the quartiles.
pub(super) fn without_outliers(sorted: &[f64]) -> Vec<f64> {
    let Some(last) = sorted.len().checked_sub(1) else { return Vec::new() };
    let (low, high) = (sorted[last.div_ceil(4).min(last / 2)], sorted[last * 3 / 4]);
    let reach = f64::max(3.0 * (high - low), 0.05 * high);
    sorted.iter().copied().filter(|it| last < 2 || (low - reach..=high + reach).contains(it)).collect()
}

/// What an axis should cover of an estimate. One wild interval must not flatten a chart.
pub(super) fn extent(it: Estimate) -> [f64; 3] {
    [it.low.max(it.value / 1.5), it.value, it.high.min(it.value * 1.5)]
}

/// Cut to `most` characters by dropping the middle.
pub(super) fn label(text: &str, most: usize) -> String {
    let characters: Vec<_> = text.chars().collect();
    if characters.len() <= most {
        return text.into();
    }
    let (start, end) = (&characters[..most / 2 - 1], &characters[characters.len() - most / 2..]);
    start.iter().chain(&['…']).chain(end).collect()
}

impl Axis {
    /// With a margin around the values, of which there must be a drawable one.
    pub(super) fn covering(values: impl IntoIterator<Item = f64>, pixels: [f64; 2]) -> Option<Self> {
        let values = sorted(values);
        let (&low, &high) = values.first().zip(values.last())?;
        let margin = (high / low).powf(0.06).max(1.01);
        Some(Self {
            low: low / margin,
            high: high * margin,
            is_logarithmic: high > LINEAR_SPAN * low,
            pixels,
        })
    }

    pub(super) fn holds(&self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// A value beyond the axis goes to its end.
    pub(super) fn place(&self, value: f64) -> f64 {
        let scale = |it: f64| if self.is_logarithmic { it.ln() } else { it };
        let value = if value.is_nan() { self.low } else { value.clamp(self.low, self.high) };
        let share = (scale(value) - scale(self.low)) / (scale(self.high) - scale(self.low));
        self.pixels[0] + share * (self.pixels[1] - self.pixels[0])
    }

    /// A few round values.
    pub(super) fn ticks(&self) -> Vec<f64> {
        let ticks: Vec<f64> = if self.is_logarithmic {
            let (first, last) = (self.low.log10().floor() as i32, self.high.log10().ceil() as i32);
            let factors: &[f64] = if last - first > 3 { &[1.0] } else { &[1.0, 3.0] };
            let powers = (first..=last).step_by(1 + (last - first) as usize / 8);
            powers.flat_map(|power| factors.iter().map(move |it| it * 10f64.powi(power))).collect()
        } else {
            // Labels have three digits, and finer steps would repeat them.
            let least = f64::max((self.high - self.low) / 6.0, 10f64.powf(self.high.log10().floor() - 2.0));
            let unit = 10f64.powf(least.log10().floor());
            let step = [1.0, 2.0, 5.0].into_iter().find(|it| it * unit >= least).unwrap_or(10.0) * unit;
            (0..8).map(|count| ((self.low / step).ceil() + f64::from(count)) * step).collect()
        };
        ticks.into_iter().filter(|&tick| self.holds(tick)).collect()
    }
}
