//! Tells which puzzles meet some conditions.

use std::any::TypeId;

use indexmap::IndexMap;

use super::conditions::Criteria;
use crate::classifier::Classifier;
use crate::pipeline::Records;
use crate::schema::fields::{Check, Facts, Key, Keys, Terms};
use crate::schema::{Field, Value};
use crate::solver::allowance::Stopped;
use crate::solver::analysis::techniques::Techniques;
use crate::solver::analysis::{Analyses, Analysis, Cost, Setup};
use crate::solver::{Puzzle, Settings, Status};

/// Tests the conditions in stages, from the cheapest to the costliest. Each stage sees only the puzzles that passed
/// the earlier ones. Tests on fields of the list alone, such as `line`, are left to the caller.
pub(crate) struct Sieve<'a> {
    criteria: &'a Criteria,
    stages: Vec<Stage<'a>>,
    /// By slot: the sort key of each puzzle that has passed.
    pub keys: Vec<Option<Key>>,
    /// By slot, if it `measures_misses`: how far each puzzle that a stage has stopped is from passing.
    pub misses: Vec<Miss>,
    pub measures_misses: bool,
}

/// How far a puzzle is from passing a [`Sieve`]. Less is nearer, and the default has passed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Miss {
    stages_left: usize,
    /// The [distances](Check::distance) of the checks that it fails, in the stage that stopped it.
    distance: u32,
}

/// One or two analyses, with the checks and the sort key that read them. One stage has none, for fields such as `clues`.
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
        let fields = || criteria.checks.iter().flat_map(Check::fields).chain(sort.map(|keys| &keys.field));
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
                .then(|| (vec![TypeId::of::<Techniques>()], run(setup.settings, Demand::Criteria))),
        );
        let checks = criteria.checks.iter().map(|check| (Vec::from_iter(check.fields()), Some(check), None));
        for (fields, check, keys) in checks.chain(sort.map(|keys| (vec![&keys.field], None, Some(keys)))) {
            if fields.iter().all(|field| field.comes_from_list()) {
                continue;
            }
            let readings = fields.into_iter().filter_map(|field| {
                let terms = classifier.terms(field);
                // Sorting needs every value, but a test only enough to decide it.
                let is_sorted = sort.is_some_and(|keys| keys.field == *field);
                let limit = if is_sorted {
                    terms.limit
                } else {
                    Check::enough(criteria.checks.iter(), field, terms.limit)
                };
                Some((field.origin().analysis()?, Terms { limit, ..terms }))
            });
            let mut ids = Vec::from_iter(readings.clone().map(|(reading, _)| reading.analysis_id()));
            ids.dedup();
            let (cost, stage) =
                by_analysis.entry(ids).or_insert_with(|| (Cost(0), Stage::new(Demand::Nothing)));
            for (reading, terms) in readings {
                reading.add_to(&mut stage.analyses, terms);
                *cost = reading.cost(terms).max(*cost);
            }
            stage.checks.extend(check);
            stage.sort = keys.or(stage.sort);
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
        Self {
            criteria,
            stages: stages.into_iter().map(|(_, stage)| stage).collect(),
            keys: Vec::new(),
            misses: Vec::new(),
            measures_misses: false,
        }
    }

    /// Keeps the slots that pass. `listed` has the fields that come from a list, if the puzzles do. It is also out of
    /// time if it `is_late` before a stage.
    pub(crate) fn retain(
        &mut self,
        (puzzles, listed): (&[Puzzle], Option<&Records>),
        slots: &mut Vec<usize>,
        is_late: impl Fn() -> bool,
    ) -> Result<(), Stopped> {
        self.misses.resize(if self.measures_misses { puzzles.len() } else { 0 }, Miss::default());
        slots.retain(|&slot| self.criteria.allow_clues(&puzzles[slot]));
        for (stages_left, stage) in (1..=self.stages.len()).rev().zip(&mut self.stages) {
            if is_late() {
                return Err(Stopped::OutOfTime);
            }
            let chosen: Vec<_> = slots.iter().map(|&slot| puzzles[slot].clone()).collect();
            stage.analyses.run(&chosen)?;
            let facts = Facts::new(&chosen, &stage.analyses);
            let values =
                |field: &Field| field.values(facts).or_else(|| Some(listed?.column(field).of_slots(slots)));
            let checks = stage.checks.iter().map(|check| check.on(values)).collect::<Option<Vec<_>>>();
            let checks = checks.expect("the stage has the analyses of its checks");
            let sort = stage.sort.and_then(|keys| Some((keys, keys.field.values(facts)?)));
            self.keys.resize(if sort.is_some() { puzzles.len() } else { self.keys.len() }, None);
            if self.measures_misses {
                for (place, &slot) in slots.iter().enumerate() {
                    let value =
                        |field: Option<&Field>| field.and_then(values).map_or(Value::Null, |it| it(place));
                    let failed = stage.checks.iter().zip(&checks).filter(|(_, passes)| !passes(place));
                    let distances = failed
                        .map(|(check, _)| check.distance(value(Some(check.field())), value(check.other())));
                    self.misses[slot] =
                        Miss { stages_left, distance: distances.fold(0, u32::saturating_add) };
                }
            }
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
                let passes = meets_demand && checks.iter().all(|passes| passes(place));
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
