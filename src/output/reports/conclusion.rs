//! What a comparison comes to, in sentences.

use super::estimates::{correlation, mean};
use super::pair::places;
use crate::output::document::{Section, Sentence};
use crate::schema::{Comparison, Pair};
use crate::text::{counted, grouped, percent, rounded};

/// One sentence each on what is solved, on time, on cost, on grades and on a rating. There are none for a single ordering.
pub(super) fn section(comparison: &Comparison, labels: &[String]) -> Section {
    let mut section = Section::new("Conclusion");
    if !comparison.pairs.is_empty() && comparison.orderings[0].report.puzzles() > 0 {
        let words = Words { comparison, labels };
        for text in
            [Some(words.solving()), Some(words.speed()), words.cost(), words.grading(), words.rating()]
                .iter()
                .flatten()
        {
            section.add(Sentence::new(text));
        }
    }
    section
}

struct Words<'a> {
    comparison: &'a Comparison,
    labels: &'a [String],
}

/// The two orderings with the highest scores.
struct TopTwo<'a> {
    places: [usize; 2],
    first: &'a str,
    second: &'a str,
    /// An index into the comparison's pairs.
    pair: usize,
}

impl Words<'_> {
    /// `None` unless every ordering has a score.
    fn top_two(&self, score: &dyn Fn(usize) -> Option<f64>) -> Option<TopTwo<'_>> {
        let scores: Vec<f64> = (0..self.labels.len()).map(score).collect::<Option<_>>()?;
        let mut ranking = Vec::from_iter(0..scores.len());
        ranking.sort_by(|&one, &other| scores[other].total_cmp(&scores[one]));
        let top = [ranking[0], ranking[1]];
        let is_top = |pair: &Pair| places(self.comparison, pair).iter().all(|place| top.contains(place));
        let pair = self.comparison.pairs.iter().position(is_top)?;
        Some(TopTwo { places: top, first: &self.labels[top[0]], second: &self.labels[top[1]], pair })
    }

    /// The wording for two orderings, or that for more.
    fn wording(&self, two: &'static str, more: &'static str) -> &'static str {
        if self.labels.len() == 2 { two } else { more }
    }

    fn solving(&self) -> String {
        let solved = |place: usize| self.comparison.orderings[place].report.solved();
        if self.comparison.pairs.iter().all(|pair| pair.only_a + pair.only_b == 0) {
            return format!(
                "{} solve the same {}.",
                self.wording("Both", "All"),
                counted(solved(0), "puzzle")
            );
        }
        let Some(TopTwo { first, second, pair, .. }) = self.top_two(&|place| Some(solved(place) as f64))
        else {
            return String::new();
        };
        let pair = &self.comparison.pairs[pair];
        let gain = pair.only_a.max(pair.only_b);
        let loss = pair.only_a.min(pair.only_b);
        if gain == loss {
            let which = if gain == 0 { "the same" } else { "as many, but other" };
            let others = self.wording("", ", and no ordering solves more");
            return format!("{first} and {second} solve {which} puzzles{others}.");
        }
        let misses = if loss > 0 {
            format!(", but misses {} that {second} solves", grouped(loss))
        } else {
            String::new()
        };
        let most = self.wording("more", "the most");
        format!("{first} solves {most}: {} more than {second}{misses}.", counted(gain - loss, "puzzle"))
    }

    fn speed(&self) -> String {
        const UNKNOWN: &str = "The list is too short to tell which is faster.";
        let run = &self.comparison.run;
        let top = self.top_two(&|place| Some(-run.orderings[place].microseconds_per_puzzle?.value));
        let Some(TopTwo { first, second, pair, .. }) = top else { return UNKNOWN.into() };
        let Some(ratio) = run.pairs[pair].time_ratio else { return UNKNOWN.into() };
        if ratio.spans(1.0) {
            return format!(
                "{first} and {second} are about equally fast{}.",
                self.wording("", ", and none is faster")
            );
        }
        let factor = rounded(ratio.value.max(ratio.value.recip()));
        format!(
            "{first} is {}: {second} takes {factor} times as long.",
            self.wording("faster", "the fastest")
        )
    }

    fn cost(&self) -> Option<String> {
        let moves = self.comparison.moves.as_ref()?;
        let TopTwo { first, second, pair, .. } =
            self.top_two(&|place| Some(-moves.orderings[place].mean.cost?.value))?;
        let change = moves.pairs[pair].change.cost?;
        Some(if change.spans(0.0) {
            format!("{first} and {second} cost about the same{}.", self.wording("", ", and none costs less"))
        } else {
            let least = self.wording("less", "the least");
            format!("{first} costs {least}: {} a puzzle less than {second}.", mean(change.value.abs()))
        })
    }

    /// About the pair that agrees least.
    fn grading(&self) -> Option<String> {
        let share = |pair: &Pair| pair.same_grade as f64 / pair.both as f64;
        let pairs = self.comparison.pairs.iter().filter(|pair| pair.both > 0);
        let pair = pairs.min_by(|one, other| share(one).total_cmp(&share(other)))?;
        let differing = pair.both - pair.same_grade;
        if differing == 0 {
            return Some("They grade alike: whatever two of them solve gets the same grade.".into());
        }
        Some(format!(
            "{} {}: {} of the {} that both solve ({}%) get another grade.",
            places(self.comparison, pair).map(|place| self.labels[place].as_str()).join(" and "),
            self.wording("do not grade alike", "grade least alike"),
            grouped(differing),
            grouped(pair.both),
            percent(differing, pair.both)
        ))
    }

    fn rating(&self) -> Option<String> {
        let against = self.comparison.against_rating.as_ref()?;
        let field = &against.field;
        let TopTwo { places, first, second, .. } =
            self.top_two(&|place| Some(against.orderings[place].correlation?.value))?;
        let best = against.orderings[places[0]].correlation;
        let next = against.orderings[places[1]].correlation;
        let figures =
            format!("{} against {}", correlation(best).whole_text(), correlation(next).whole_text());
        Some(
            if against.orderings.iter().all(|it| it.correlation.is_some_and(|estimate| estimate.spans(0.0))) {
                format!("No ordering tracks {field} measurably: every interval includes 0.")
            } else if best?.low > next?.high {
                format!("{first} tracks {field} {}: {figures} for {second}.", self.wording("better", "best"))
            } else {
                format!("{first} and {second} track {field} about equally well: {figures}.")
            },
        )
    }
}
