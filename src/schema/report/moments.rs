//! Means and their intervals, from sums that add up exactly in any order.

use distrs::StudentsT;

use super::figures::Estimate;

/// Of some whole numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Moments {
    pub count: u64,
    sum: i128,
    squares: i128,
}

impl Moments {
    pub(crate) fn add(&mut self, value: i64, times: u64) {
        let sum = i128::from(value) * i128::from(times);
        *self = self.plus(&Self { count: times, sum, squares: sum.saturating_mul(value.into()) });
    }

    pub(crate) fn plus(self, other: &Self) -> Self {
        Self {
            count: self.count.saturating_add(other.count),
            sum: self.sum.saturating_add(other.sum),
            squares: self.squares.saturating_add(other.squares),
        }
    }

    pub(crate) fn mean(&self) -> Option<f64> {
        (self.count > 0).then(|| self.sum as f64 / self.count as f64)
    }

    /// The square of the mean's standard error. It takes two numbers.
    fn variance_of_mean(&self) -> Option<f64> {
        let count = self.count as f64;
        let spread = (self.squares as f64 - self.sum as f64 * self.mean()?).max(0.0);
        (self.count > 1).then(|| spread / (count - 1.0) / count)
    }

    /// The mean, with Student's 95% interval.
    pub(crate) fn estimate(&self) -> Option<Estimate> {
        let error = self.variance_of_mean()?.sqrt();
        Estimate::around(self.mean()?, StudentsT::ppf(0.975, self.count as f64 - 1.0) * error)
    }

    /// This mean less that of an independent sample, with Welch's interval. That misses the truth with the chance `risk`.
    pub(crate) fn less(&self, other: &Self, risk: f64) -> Option<Estimate> {
        let [ours, theirs] = [self.variance_of_mean()?, other.variance_of_mean()?];
        let [our_freedom, their_freedom] = [self, other].map(|it| it.count as f64 - 1.0);
        let freedom = (ours + theirs).powi(2) / (ours * ours / our_freedom + theirs * theirs / their_freedom);
        // Without any spread, there are no degrees of freedom to work out.
        let margin = StudentsT::ppf(1.0 - risk / 2.0, freedom.max(1.0)) * (ours + theirs).sqrt();
        Estimate::around(self.mean()? - other.mean()?, margin)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(values: impl IntoIterator<Item = i64>) -> Moments {
        let mut moments = Moments::default();
        values.into_iter().for_each(|value| moments.add(value, 1));
        moments
    }

    #[test]
    fn nineteen_in_twenty_intervals_hold_the_truth() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut draw = |count, most| of((0..count).map(|_| rng.i64(0..=most)));
        let means = (0..2000).filter(|_| draw(12, 10).estimate().unwrap().spans(5.0)).count();
        let gaps = (0..2000).filter(|_| draw(12, 100).less(&draw(40, 10), 0.05).unwrap().spans(45.0)).count();
        assert!([means, gaps].iter().all(|held| (1860..1940).contains(held)), "{means} {gaps}");
    }

    #[test]
    fn too_little_gives_no_interval() {
        assert_eq!((of([]).mean(), of([3]).mean(), of([3]).estimate()), (None, Some(3.0), None));
        assert_eq!(of([3, 3]).less(&of([1, 1]), 0.05), Estimate::around(2.0, 0.0));
    }
}
