//! Tells which puzzles meet some conditions.

use std::any::TypeId;

use indexmap::IndexMap;

use super::conditions::Criteria;
use crate::classifier::Classifier;
use crate::schema::Field;
use crate::schema::fields::{Check, Facts, Key, Keys};
use crate::solver::allowance::OutOfTime;
use crate::solver::analysis::techniques::Techniques;
use crate::solver::analysis::{Analyses, Analysis, Cost, Setup};
use crate::solver::{Puzzle, Settings, Status};

/// Tests the conditions in stages, from the cheapest to the costliest. Each stage sees only the puzzles that passed
/// the earlier ones. Tests on fields of the list, such as `line`, are left to the caller.
pub(crate) struct Sieve<'a> {
    criteria: &'a Criteria,
    stages: Vec<Stage<'a>>,
    /// By slot: the sort key of each puzzle that has passed.
    pub keys: Vec<Option<Key>>,
}

/// An analysis, with the checks and the sort key that read it. One stage has no analysis, for fields such as `clues`.
struct Stage<'a> {
    analyses: Analyses,
    demand: Demand,
    checks: Vec<&'a Check>,
    sort: Option<&'a Keys>,
}

/// What a stage asks of the ordering's run, besides its checks.
#[derive(Clone, Copy)]
enum Demand {
    Nothing,
    Criteria,
    /// The stage runs the ordering without a technique that the puzzle must need, so the puzzle must stay unsolved.
    Unsolved,
}

impl<'a> Sieve<'a> {
    pub(crate) fn new(classifier: &Classifier, criteria: &'a Criteria, sort: Option<&'a Keys>) -> Self {
        let fields = || criteria.checks.iter().map(Check::field).chain(sort.map(|keys| &keys.field));
        // If only solved puzzles can pass, counting solutions is wasted: a solved puzzle has exactly one.
        let assume_unique = classifier.settings.assume_unique || criteria.need_solved();
        let plain = classifier.clone().counts(false).essential(false).assume_unique(assume_unique);
        let classifier = fields().cloned().fold(plain, Classifier::with);
        let setup = Setup { settings: &classifier.settings, limit: 0 };
        let run = |settings, demand| {
            let mut stage = Stage::new(demand);
            stage.analyses.add::<Techniques>(Setup { settings, ..setup });
            (Techniques::cost(setup), stage)
        };

        let mut by_analysis = IndexMap::new();
        by_analysis.extend(
            criteria
                .need_a_run()
                .then(|| (Some(TypeId::of::<Techniques>()), run(setup.settings, Demand::Criteria))),
        );
        for field in fields().filter(|field| !field.comes_from_list()) {
            let setup = Setup { limit: enough(&classifier, field, criteria, sort), ..setup };
            let analysis = field.origin().analysis();
            let cost = analysis.map_or(Cost(0), |it| it.cost(setup));
            let new_stage = || (cost, Stage::new(Demand::Nothing));
            let (_, stage) = by_analysis.entry(analysis.map(|it| it.analysis_id())).or_insert_with(new_stage);
            if let Some(analysis) = analysis {
                analysis.add_to(&mut stage.analyses, setup);
            }
            stage.checks.retain(|check| check.field() != field);
            stage.checks.extend(criteria.checks.iter().filter(|check| check.field() == field));
            stage.sort = sort.filter(|keys| keys.field == *field).or(stage.sort);
        }
        let lacking = criteria.needs.iter().map(|place| Settings {
            ordering: classifier.ordering().without(place),
            essential: false,
            ..classifier.settings.clone()
        });
        let lacking = Vec::from_iter(lacking);
        let mut stages = Vec::from_iter(by_analysis.into_values());
        stages.extend(lacking.iter().map(|settings| run(settings, Demand::Unsolved)));
        // A stage that only finds the sort key goes last, where the fewest puzzles are left.
        stages.sort_by_key(|(cost, stage)| {
            (stage.checks.is_empty() && matches!(stage.demand, Demand::Nothing), *cost)
        });
        Self { criteria, stages: stages.into_iter().map(|(_, stage)| stage).collect(), keys: Vec::new() }
    }

    pub(crate) fn retain(&mut self, puzzles: &[Puzzle], slots: &mut Vec<usize>) -> Result<(), OutOfTime> {
        self.retain_until(puzzles, slots, || false)
    }

    /// Like `retain`, but is also out of time if it `is_late` before a stage.
    pub(crate) fn retain_until(
        &mut self,
        puzzles: &[Puzzle],
        slots: &mut Vec<usize>,
        is_late: impl Fn() -> bool,
    ) -> Result<(), OutOfTime> {
        slots.retain(|&slot| self.criteria.allow_clues(&puzzles[slot]));
        for stage in &mut self.stages {
            if is_late() {
                return Err(OutOfTime);
            }
            let chosen: Vec<_> = slots.iter().map(|&slot| puzzles[slot].clone()).collect();
            stage.analyses.run(&chosen)?;
            let facts = Facts::new(&chosen, &stage.analyses);
            let values =
                |field: &Field| field.origin().values(facts).expect("the stage has the field's analysis");
            let checks = Vec::from_iter(stage.checks.iter().map(|check| (check, values(check.field()))));
            let sort = stage.sort.map(|keys| (keys, values(&keys.field)));
            self.keys.resize(if sort.is_some() { puzzles.len() } else { self.keys.len() }, None);
            let mut places = 0..;
            slots.retain(|&slot| {
                let place = places.next().unwrap_or_default();
                let meets_demand = match (stage.demand, facts.runs) {
                    (Demand::Criteria, Some(runs)) => {
                        self.criteria.allow_run(runs.ordering, runs.outcomes, place)
                    }
                    (Demand::Unsolved, Some(runs)) => runs.outcomes.get(place).status != Status::Solved,
                    (Demand::Nothing, _) | (_, None) => true,
                };
                let passes = meets_demand && checks.iter().all(|(check, values)| check.passes(values(place)));
                if let Some((keys, values)) = sort.as_ref().filter(|_| passes) {
                    self.keys[slot] = keys.of(values(place));
                }
                passes
            });
        }
        Ok(())
    }
}

impl Stage<'_> {
    fn new(demand: Demand) -> Self {
        Self { analyses: Analyses::default(), demand, checks: Vec::new(), sort: None }
    }
}

/// The limit up to which a field must be counted. A test such as `b<=3` needs no exact value above 3, but sorting
/// does.
fn enough(classifier: &Classifier, field: &Field, criteria: &Criteria, sort: Option<&Keys>) -> u32 {
    let limit = classifier.setup(field).limit;
    if !field.definition().stops_early || sort.is_some_and(|keys| keys.field == *field) {
        return limit;
    }
    let checks = criteria.checks.iter().filter(|check| check.field() == field);
    checks.map(|check| check.enough(limit)).max().unwrap_or(limit)
}
