//! What a user may ask of a puzzle and its record.

use std::ops::RangeInclusive;

use crate::classifier::Classifier;
use crate::error::{Error, ErrorKind, Message};
use crate::schema::fields::{Check, Test};
use crate::schema::{Field, Value};
use crate::solver::{Grade, Ordering, Outcomes, Puzzle, Status, Symmetry, Technique, TechniqueSet};

/// What a puzzle must be like. All must hold, and the default asks for nothing.
///
/// ```
/// use ninefold::Grade;
/// use ninefold::jobs::Conditions;
///
/// let mut conditions = Conditions::default();
/// conditions.grades = vec![Grade::Medium, Grade::Hard];
/// conditions.tests.push("clues<=24".parse()?);
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Conditions {
    /// It is solved, with one of these grades.
    pub grades: Vec<Grade>,
    /// It is solved, with one of these as its hardest technique.
    pub hardest: Vec<Technique>,
    /// Each of these fires.
    pub uses: Vec<Technique>,
    /// It is solved, and stuck without any one of these.
    pub needs: Vec<Technique>,
    /// None of these fires.
    pub without: Vec<Technique>,
    /// It has one of these statuses.
    pub statuses: Vec<Status>,
    /// Its clues have at least this symmetry.
    pub symmetry: Option<Symmetry>,
    /// Its number of clues.
    pub clues: Option<RangeInclusive<u8>>,
    /// Tests on any fields.
    pub tests: Vec<Test>,
}

/// [`Conditions`] under one ordering. An empty list or set asks for nothing.
pub(crate) struct Criteria {
    pub clues: RangeInclusive<u8>,
    pub symmetry: Symmetry,
    pub statuses: Vec<Status>,
    pub grades: Vec<Grade>,
    pub hardest: TechniqueSet,
    pub uses: TechniqueSet,
    pub needs: TechniqueSet,
    pub without: TechniqueSet,
    pub checks: Vec<Check>,
    /// The first test that no puzzle can pass together with the conditions before it.
    pub hopeless: Option<Test>,
}

impl Conditions {
    pub(crate) fn under(&self, classifier: &Classifier) -> Result<Criteria, Error> {
        let ordering = classifier.ordering();
        let places = |techniques: &[Technique]| {
            techniques.iter().try_fold(TechniqueSet::default(), |mut set, technique| {
                set.insert(ordering.techniques().iter().position(|it| it == technique).ok_or_else(|| {
                    let cause = Message::from(format!("{technique} is not in the ordering; add it with "));
                    ErrorKind::Request.because(cause.option("order"))
                })?);
                Ok::<_, Error>(set)
            })
        };
        let mut criteria = Criteria {
            clues: self.clues.clone().unwrap_or(0..=81),
            symmetry: self.symmetry.unwrap_or(Symmetry::None),
            statuses: self.statuses.clone(),
            grades: self.grades.clone(),
            hardest: places(&self.hardest)?,
            uses: places(&self.uses)?,
            needs: places(&self.needs)?,
            without: places(&self.without)?,
            checks: Vec::new(),
            hopeless: None,
        };
        for test in &self.tests {
            let check = test.check(classifier.terms(test.field()))?;
            let mut checks = implied_by(&check, classifier)?;
            checks.push(check);
            for check in checks {
                if !criteria.add(check, ordering) {
                    criteria.hopeless.get_or_insert_with(|| test.clone());
                }
            }
        }
        Ok(criteria)
    }
}

/// If a check passes only one `[[level]]` table: those tests of the table that the criteria can be narrowed by.
fn implied_by(check: &Check, classifier: &Classifier) -> Result<Vec<Check>, Error> {
    let scale =
        classifier.scale.iter().filter(|_| check.field().name() == "level" && check.other().is_none());
    let mut tables =
        scale.flat_map(|scale| scale.tables()).filter(|(name, _)| check.passes(Value::Name(name)));
    let (Some((_, tests)), None) = (tables.next(), tables.next()) else { return Ok(Vec::new()) };
    let narrowing = tests.filter(|test| ["clues", "grade", "hardest", "used"].contains(&test.field().name()));
    narrowing.map(|test| test.check(classifier.terms(test.field()))).collect()
}

impl Criteria {
    /// The techniques that a puzzle is to use.
    pub(crate) fn named(&self) -> TechniqueSet {
        TechniqueSet(self.hardest.0 | self.uses.0 | self.needs.0)
    }

    /// The places that the hardest technique of a solved puzzle may have, as far as is known.
    pub(crate) fn possible_hardest(&self, ordering: &Ordering) -> TechniqueSet {
        let techniques = ordering.techniques();
        let earliest = TechniqueSet(self.uses.0 | self.needs.0).last().unwrap_or(0);
        let mut possible = TechniqueSet::default();
        for place in (earliest..techniques.len()).filter(|&place| !self.without.contains(place)) {
            let has_grade = |grade: &Grade| {
                techniques[place].grade() <= *grade
                    && techniques[..=place].iter().any(|it| it.grade() == *grade)
            };
            if (self.hardest.0 == 0 || self.hardest.contains(place))
                && (self.grades.is_empty() || self.grades.iter().any(has_grade))
                && techniques[place].covered_by(&techniques[..place]).is_none()
            {
                possible.insert(place);
            }
        }
        possible
    }

    /// Adds a check, and also narrows the matching criterion to the values that pass it: `clues<=24` narrows `clues`.
    /// Generators steer by the criteria, and the sieve has short cuts for them. Returns false if no value is left.
    fn add(&mut self, check: Check, ordering: &Ordering) -> bool {
        let techniques = ordering.techniques();
        let is_possible = match (check.field().name(), check.technique(), check.is_negated) {
            _ if check.other().is_some() => true,
            ("essential", Some(place), false) => {
                self.needs.insert(place);
                return true;
            }
            ("used", Some(place), is_negated) => {
                if is_negated { &mut self.without } else { &mut self.uses }.insert(place);
                return true;
            }
            ("clues", ..) => {
                let left =
                    Vec::from_iter(self.clues.clone().filter(|&it| check.passes(Value::Integer(it.into()))));
                left.first().zip(left.last()).map(|(&least, &most)| self.clues = least..=most).is_some()
            }
            ("grade", ..) => narrow(&mut self.grades, &Grade::ALL, |it| check.passes(Value::Name(it.name()))),
            ("status", ..) => {
                narrow(&mut self.statuses, &Status::ALL, |it| check.passes(Value::Name(it.name())))
            }
            ("hardest", ..) => {
                let mut places = Vec::from_iter(self.hardest.iter());
                let all = Vec::from_iter(0..techniques.len());
                let is_possible =
                    narrow(&mut places, &all, |it| check.passes(Value::Name(techniques[it].name())));
                self.hardest = TechniqueSet(places.into_iter().fold(0, |set, place| set | 1 << place));
                is_possible
            }
            _ => check.agrees_with(&self.checks),
        };
        self.checks.push(check);
        is_possible
    }

    /// Tests what can be told without running the ordering.
    pub(crate) fn allow_clues(&self, puzzle: &Puzzle) -> bool {
        self.clues.contains(&puzzle.clues()) && self.symmetry.holds_for(puzzle)
    }

    /// Refuses a test on a field that only the puzzles of a list have.
    pub(crate) fn suit_new_puzzles(&self) -> Result<(), Error> {
        let suits = |field: &Field| field.is_comparable() && !field.comes_from_list();
        self.checks
            .iter()
            .flat_map(Check::fields)
            .try_for_each(|field| field.require("test new puzzles on", suits))
    }

    /// How many techniques are wanted and not `used`, or used and not wanted.
    pub(crate) fn techniques_missed(&self, TechniqueSet(used): TechniqueSet) -> usize {
        ((self.uses.0 | self.needs.0) & !used | self.without.0 & used).count_ones() as usize
    }

    /// Whether a test tells if puzzles are to be minimal.
    pub(crate) fn test_redundancy(&self) -> bool {
        self.checks
            .iter()
            .flat_map(Check::fields)
            .any(|field| matches!(field.name(), "minimal" | "redundant"))
    }

    pub(crate) fn need_a_run(&self) -> bool {
        !self.statuses.is_empty() || self.need_solved() || self.uses.0 | self.without.0 != 0
    }

    /// Whether only solved puzzles can pass.
    pub(crate) fn need_solved(&self) -> bool {
        !self.grades.is_empty() || self.hardest.0 | self.needs.0 != 0
    }

    /// Tests the outcome of the ordering's run. The sieve tests the rest: the checks, and whether the puzzle gets
    /// stuck without each of `needs`, which takes further runs.
    pub(crate) fn allow_run(&self, ordering: &Ordering, outcomes: &Outcomes, slot: usize) -> bool {
        let outcome = outcomes.get(slot);
        let wanted = self.uses.0 | self.needs.0;
        (self.statuses.is_empty() || self.statuses.contains(&outcome.status))
            && (outcome.status == Status::Solved || !self.need_solved())
            && (outcome.status.has_run() || wanted | self.without.0 == 0)
            && (self.grades.is_empty() || self.grades.contains(&ordering.grade(outcome.used)))
            && (self.hardest.0 == 0 || outcome.used.last().is_some_and(|place| self.hardest.contains(place)))
            && outcome.used.0 & (wanted | self.without.0) == wanted
            && wanted & self.without.0 == 0
    }
}

/// Keeps the values of `allowed` that pass. An empty `allowed` stands for `all`. If no value passes, it changes
/// nothing and returns false.
fn narrow<T: Copy>(allowed: &mut Vec<T>, all: &[T], passes: impl Fn(T) -> bool) -> bool {
    let left = Vec::from_iter(
        if allowed.is_empty() { all } else { &allowed[..] }.iter().copied().filter(|&it| passes(it)),
    );
    let is_possible = !left.is_empty();
    if is_possible {
        *allowed = left;
    }
    is_possible
}
