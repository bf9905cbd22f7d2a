//! An explanation as text: the steps, the verdict and the grid.

use super::verdict;
use crate::language::say;
use crate::lesson::Lesson;
use crate::schema::{Explanation, Pace, notation};
use crate::solver::Technique;
use crate::solver::grid::drawing;
use crate::text::hanging;

pub(crate) fn explanation_text(explanation: &Explanation) -> String {
    let Explanation { origin, puzzle, record, sweeps, end, pace, language, .. } = explanation;
    let mut text = verdict::opening(language, origin, puzzle);
    let width = sweeps.iter().map(|sweep| sweep.technique.name().len()).max().unwrap_or(0);
    for sweep in sweeps {
        let mut label = format!("{:>3}  {:width$}  ", sweep.number, sweep.technique.name());
        if *pace == Pace::Sweeps && sweep.is_singles() {
            text += &hanging(&label, &notation::singles(&sweep.steps));
            continue;
        }
        for step in &sweep.steps {
            text += &format!("{label}{}\n", notation::step(&sweep.technique, &sweep.before, step));
            label.replace_range(..3, "   ");
            if *pace != Pace::Sweeps {
                text += &hanging(
                    &" ".repeat(7),
                    &Lesson::new(language, &sweep.technique, &sweep.before, step).sentence,
                );
            }
        }
    }
    if !sweeps.is_empty() {
        text.push('\n');
    }
    text += &hanging("", &verdict::of_explanation(explanation));
    if let Some(used) = record.used().filter(|used| !used.is_empty() && *pace == Pace::Sweeps) {
        let names = Vec::from_iter(used.into_iter().map(Technique::name)).join(", ");
        text += &hanging(&(say!(language, "path-used") + " "), &names);
    }
    text.push('\n');
    text + &drawing::draw(
        |cell| if record.status().has_run() { end.digits(cell) } else { puzzle.named(cell) },
    )
}
