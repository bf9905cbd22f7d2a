//! Chooses what the axis of a benchmark's chart covers.

use crate::output::document::Axis;
use crate::schema::Estimate;

/// Values that differ by more than this factor get a logarithmic axis.
const WIDEST_LINEAR_SPAN: f64 = 8.0;
/// The quartiles of fewer values say too little to call any of them an outlier.
const FEWEST_FOR_OUTLIERS: usize = 12;

/// Times, speeds and their ratios are positive. Anything else comes from a damaged file.
pub(super) fn is_drawable(value: f64) -> bool {
    (1e-30..1e30).contains(&value)
}

/// The drawable values, in ascending order.
pub(super) fn sorted(mut values: Vec<f64>) -> Vec<f64> {
    values.retain(|&it| is_drawable(it));
    values.sort_by(f64::total_cmp);
    values
}

/// The sorted values that lie within three interquartile ranges of the quartiles, so that a stall does not flatten a chart.
pub(super) fn without_outliers(sorted: &[f64]) -> Vec<f64> {
    if sorted.len() < FEWEST_FOR_OUTLIERS {
        return sorted.to_vec();
    }
    let low = sorted[sorted.len() / 4];
    let high = sorted[sorted.len() - 1 - sorted.len() / 4];
    let reach = f64::max(3.0 * (high - low), 0.05 * high);
    sorted.iter().copied().filter(|it| (low - reach..=high + reach).contains(it)).collect()
}

/// What an axis should cover of an estimate. One wild interval must not flatten a chart.
pub(super) fn extent(it: Estimate) -> [f64; 3] {
    [it.low.max(it.value / 1.5), it.value, it.high.min(it.value * 1.5)]
}

/// With a margin around the values. `None` if none of them is drawable.
pub(super) fn axis_covering(values: Vec<f64>, show: fn(f64) -> String) -> Option<Axis> {
    let values = sorted(values);
    let low = *values.first()?;
    let high = *values.last()?;
    let margin = (high / low).powf(0.06).max(1.01);
    Some(Axis {
        is_logarithmic: high > WIDEST_LINEAR_SPAN * low,
        ..Axis::between(low / margin, high * margin, show)
    })
}
