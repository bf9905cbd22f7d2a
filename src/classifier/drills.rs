//! The positions in which a technique is the next step.

use super::Classifier;
use super::hint::{HINTS, ease, with_givens_placed};
use crate::error::{Error, ErrorKind, Message};
use crate::language::Language;
use crate::lesson::whole;
use crate::schema::{Drill, Step};
use crate::solver::allowance::{Stopped, try_without_limit};
use crate::solver::catalogue::Shape;
use crate::solver::engine::short_path::{PathStep, ShortPath};
use crate::solver::grid::Bands;
use crate::solver::{Ordering, Puzzle, Solutions, Technique};

impl Classifier {
    /// For each of `techniques`, the first position on the way through a puzzle in which no earlier technique of the
    /// ordering applies, and a [hint](Self::hint_in) starts with this one. A puzzle without exactly one solution has none.
    ///
    /// The default classifier goes by `graded`. A technique that this lacks comes first among those of its grade.
    ///
    /// ```
    /// use ninefold::{Classifier, Puzzle, Technique};
    ///
    /// let single: Technique = "hidden-single".parse()?;
    /// let drills = Classifier::default().drills(&Puzzle::random_minimal(1), &[single])?;
    /// assert_eq!(drills[0].step.name, "Hidden Single");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The classifier has an ordering of its own, which lacks one of the techniques, or a [rule](crate::rules) fails.
    pub fn drills(&self, puzzle: &Puzzle, techniques: &[Technique]) -> Result<Vec<Drill>, Error> {
        let ordering = self.ordering_for_drills(techniques)?;
        try_without_limit(|| self.try_drills(puzzle, &ordering, techniques))
    }

    pub(crate) fn ordering_for_drills(&self, wanted: &[Technique]) -> Result<Ordering, Error> {
        let lacks = |all: &[Technique], technique: &Technique| !all.iter().any(|it| technique.stands_for(it));
        if self.has_own_ordering {
            return match wanted.iter().find(|it| lacks(self.ordering().techniques(), it)) {
                Some(lacking) => {
                    let fault =
                        Message::from(format!("the ordering has no {lacking}: add it to ")).option("order");
                    Err(ErrorKind::Request.because(fault))
                }
                None => Ok(self.ordering().clone()),
            };
        }
        let depth =
            |technique: &Technique| if let Shape::Trial(depth) = technique.shape() { depth } else { 0 };
        let deepest = wanted.iter().map(depth).max().unwrap_or(0);
        let mut all = Vec::from_iter(HINTS.techniques().iter().filter(|it| depth(it) <= deepest).cloned());
        for technique in wanted {
            if lacks(&all, technique) {
                all.insert(all.partition_point(|it| it.grade() < technique.grade()), technique.clone());
            }
        }
        if all.len() > Ordering::MAX_LEN {
            return Err(ErrorKind::Request.because("there are too many techniques"));
        }
        Ok(Ordering::from_techniques(all))
    }

    pub(crate) fn try_drills(
        &self,
        puzzle: &Puzzle,
        ordering: &Ordering,
        wanted: &[Technique],
    ) -> Result<Vec<Drill>, Stopped> {
        let Solutions::One(solution) = self.try_solve(puzzle)? else { return Ok(Vec::new()) };
        let _selected = self.settings.backend.select();
        let solution = Bands::start(&solution);
        let start = with_givens_placed(puzzle);
        let techniques = ordering.techniques();
        let mut drills: Vec<Drill> = Vec::new();
        for (place, position) in ShortPath::new(techniques, [&start, &solution], start).sweeps()? {
            let technique = &techniques[place];
            if !wanted.iter().any(|it| it.stands_for(technique))
                || drills.iter().any(|it| it.step.technique == *technique)
            {
                continue;
            }
            let hint = ShortPath::new(techniques, [&start, &solution], position).next_placement(ease)?;
            let Some(PathStep { deduction, .. }) = hint.first().filter(|first| first.place == place) else {
                continue;
            };
            let deduction = whole(technique, &position, deduction);
            drills.push(Drill {
                puzzle: puzzle.clone(),
                entries: position.to_puzzle(),
                marks: position.to_pencil_marks(),
                step: Step::new(&Language::default(), puzzle, (1, technique, &position), &deduction),
            });
        }
        Ok(drills)
    }
}
