//! What a comparison comes to, in sentences.

use super::comparison::rounded;
use crate::schema::{Comparison, Estimate, Pair};
use crate::text::{counted, grouped, percent};

/// One sentence each on what is solved, on time, on grades and on a rating. There are none for a single ordering.
pub(crate) fn conclusion(comparison: &Comparison, labels: &[String]) -> Vec<String> {
    if comparison.pairs.is_empty() || comparison.orderings[0].report.puzzles() == 0 {
        return Vec::new();
    }
    let words = Words { comparison, labels };
    [Some(words.solving()), Some(words.speed()), words.grading(), words.rating()]
        .into_iter()
        .flatten()
        .collect()
}

pub(crate) fn correlation(estimate: Option<Estimate>) -> String {
    estimate.map_or("unknown".into(), |it| format!("{:.3} ({:.3} to {:.3})", it.value, it.low, it.high))
}

struct Words<'a> {
    comparison: &'a Comparison,
    labels: &'a [String],
}

impl Words<'_> {
    /// The places of the two orderings with the highest scores, if each has one.
    fn top_two(&self, score: impl Fn(usize) -> Option<f64>) -> Option<[usize; 2]> {
        let mut scores: Vec<_> =
            (0..self.labels.len()).map(|place| Some((score(place)?, place))).collect::<Option<_>>()?;
        scores.sort_by(|one, other| other.0.total_cmp(&one.0));
        Some([scores[0].1, scores[1].1])
    }

    fn pair_of(&self, places: [usize; 2]) -> usize {
        let names = places.map(|place| &self.comparison.orderings[place].name);
        self.comparison
            .pairs
            .iter()
            .position(|it| names.contains(&&it.a) && names.contains(&&it.b))
            .unwrap_or(0)
    }

    fn most(&self, two: &'static str, more: &'static str) -> &'static str {
        if self.labels.len() == 2 { two } else { more }
    }

    fn solving(&self) -> String {
        let solved = |place: usize| self.comparison.orderings[place].report.solved();
        let [best, next] = self.top_two(|place| Some(solved(place) as f64)).unwrap_or([0, 1]);
        let (Pair { only_a, only_b, .. }, [first, second]) =
            (&self.comparison.pairs[self.pair_of([best, next])], [best, next].map(|it| &self.labels[it]));
        let (gain, loss) = (*only_a.max(only_b), *only_a.min(only_b));
        if self.comparison.pairs.iter().all(|pair| pair.only_a + pair.only_b == 0) {
            format!("{} solve the same {}.", self.most("Both", "All"), counted(solved(best), "puzzle"))
        } else if gain == loss {
            let which = if gain == 0 { "the same" } else { "as many, but other" };
            format!(
                "{first} and {second} solve {which} puzzles{}.",
                self.most("", ", and no ordering solves more")
            )
        } else {
            let misses = if loss > 0 {
                format!(", but misses {} that {second} solves", grouped(loss))
            } else {
                String::new()
            };
            format!(
                "{first} solves {}: {} more than {second}{misses}.",
                self.most("more", "the most"),
                counted(gain - loss, "puzzle")
            )
        }
    }

    fn speed(&self) -> String {
        let run = &self.comparison.run;
        let top = self.top_two(|place| Some(-run.orderings[place].microseconds_per_puzzle?.value));
        let Some((top, ratio)) = top.and_then(|top| Some((top, run.pairs[self.pair_of(top)].time_ratio?)))
        else {
            return "The list is too short to tell which is faster.".into();
        };
        let [first, second] = top.map(|it| &self.labels[it]);
        if ratio.spans(1.0) {
            return format!(
                "{first} and {second} are about equally fast{}.",
                self.most("", ", and none is faster")
            );
        }
        let factor = rounded(ratio.value.max(ratio.value.recip()));
        format!("{first} is {}: {second} takes {factor} times as long.", self.most("faster", "the fastest"))
    }

    fn grading(&self) -> Option<String> {
        let share = |pair: &Pair| pair.same_grade as f64 / pair.both as f64;
        let pairs = self.comparison.pairs.iter().filter(|pair| pair.both > 0);
        let pair = pairs.min_by(|one, other| share(one).total_cmp(&share(other)))?;
        if pair.same_grade == pair.both {
            return Some("They grade alike: whatever two of them solve gets the same grade.".into());
        }
        let label = |name| {
            self.comparison.orderings.iter().position(|it| it.name == name).map_or("", |it| &self.labels[it])
        };
        let (differing, [a, b]) = (pair.both - pair.same_grade, [pair.a.as_str(), &pair.b].map(label));
        Some(format!(
            "{a} and {b} {}: {} of the {} that both solve ({}%) get another grade.",
            self.most("do not grade alike", "grade least alike"),
            grouped(differing),
            grouped(pair.both),
            percent(differing, pair.both)
        ))
    }

    fn rating(&self) -> Option<String> {
        let against = self.comparison.against_rating.as_ref()?;
        let top = self.top_two(|place| Some(against.orderings[place].correlation?.value))?;
        let ([best, next], [first, second]) =
            (top.map(|it| against.orderings[it].correlation), top.map(|it| &self.labels[it]));
        let figures = format!("{} against {}", correlation(best), correlation(next));
        Some(match best?.low > next?.high {
            true => format!(
                "{first} tracks {} {}: {figures} for {second}.",
                against.field,
                self.most("better", "best")
            ),
            false => format!("{first} and {second} track {} about equally well: {figures}.", against.field),
        })
    }
}
