//! The moves and the cost of each ordering on a scale.

use super::plan::{Compared, Plan};
use crate::pipeline::Records;
use crate::schema::{
    Field, Moments, MovesAblated, MovesCompared, MovesOfOrdering, MovesOfPair, PerPuzzle, Value,
};
use crate::solver::allowance::Stopped;
use crate::solver::engine::moves::{Counted, Moves};
use crate::solver::{Counter, Ordering, Puzzle, Settings, TechniqueSet};

/// A puzzle's canonical form and its only solution, on which moves are the same for all isomorphs.
pub(super) struct SolvedForm(Puzzle, Puzzle);

impl SolvedForm {
    /// One for each puzzle that has exactly one solution.
    pub(super) fn of(counter: &mut Counter, puzzles: &[Puzzle]) -> Result<Vec<Option<Self>>, Stopped> {
        let forms = Vec::from_iter(puzzles.iter().map(Puzzle::canonical));
        let solutions = counter.solve(&forms)?;
        Ok(forms
            .into_iter()
            .zip(solutions)
            .map(|(form, it)| Some(Self(form, it.only().ok()?.clone())))
            .collect())
    }

    pub(super) fn moves(&self, under: &Compared) -> Result<Counted, Stopped> {
        let _selected = under.settings.backend.select();
        Moves::count(&under.settings, &self.0, &self.1)
    }
}

impl Compared {
    /// The techniques at these places, in this order, with their weights.
    pub(super) fn rearranged(&self, places: impl Iterator<Item = usize> + Clone) -> Self {
        let ordering = Ordering::from_techniques(
            places.clone().map(|place| self.settings.ordering.techniques()[place].clone()),
        );
        let weights = places.filter_map(|place| self.weights.get(place).copied()).collect();
        Self { name: self.name.clone(), settings: Settings { ordering, ..self.settings }, weights }
    }

    fn beyond_singles(&self) -> TechniqueSet {
        self.settings.ordering.places(|technique| !technique.is_single())
    }

    /// The moves beyond singles and the cost, if the moves solve the puzzle.
    pub(super) fn totals(&self, counted: &Counted) -> Option<Totals> {
        let moves = || counted.sum(self.beyond_singles()) as i64;
        counted
            .is_solved
            .then(|| Totals { moves: moves(), cost: counted.cost(&self.weights).map(|cost| cost as i64) })
    }
}

/// Of one puzzle.
#[derive(Clone, Copy)]
pub(super) struct Totals {
    moves: i64,
    pub cost: Option<i64>,
}

impl Totals {
    fn less(self, other: Self) -> Self {
        Self {
            moves: self.moves - other.moves,
            cost: self.cost.zip(other.cost).map(|(ours, theirs)| ours - theirs),
        }
    }
}

/// The [`Totals`] of many puzzles.
#[derive(Clone, Copy, Default)]
pub(super) struct Means {
    pub moves: Moments,
    pub cost: Moments,
}

impl Means {
    pub(super) fn add(&mut self, Totals { moves, cost }: Totals) {
        self.moves.add(moves, 1);
        cost.into_iter().for_each(|cost| self.cost.add(cost, 1));
    }

    fn merge(&mut self, other: &Self) {
        *self = Self { moves: self.moves.plus(&other.moves), cost: self.cost.plus(&other.cost) };
    }

    fn report(&self) -> PerPuzzle {
        PerPuzzle { puzzles: self.moves.count, moves: self.moves.estimate(), cost: self.cost.estimate() }
    }
}

/// One batch under a scale. Without one, it is empty.
#[derive(Default)]
pub(super) struct BatchMoves {
    /// By ordering and slot.
    counted: Vec<Vec<Option<Counted>>>,
    /// By omission: the change in each puzzle that is solved with and without it.
    changes: Vec<Vec<Totals>>,
}

impl BatchMoves {
    pub(super) fn find(plan: &Plan, counter: &mut Counter, puzzles: &[Puzzle]) -> Result<Self, Stopped> {
        let mut found = Self::default();
        if plan.scale.is_none() {
            return Ok(found);
        }
        let forms = SolvedForm::of(counter, puzzles)?;
        for one in &plan.compared {
            found.counted.push(
                forms
                    .iter()
                    .map(|form| form.as_ref().map(|it| it.moves(one)).transpose())
                    .collect::<Result<_, _>>()?,
            );
        }
        let whole = &plan.compared[0];
        for &(_, left_out) in plan.omissions() {
            let without = whole.rearranged(
                whole.settings.ordering.places(|_| true).iter().filter(|&it| !left_out.contains(it)),
            );
            let mut changes = Vec::new();
            for (form, counted) in forms.iter().flatten().zip(found.counted[0].iter().flatten()) {
                let Some(before) = whole.totals(counted) else { continue };
                let after = if counted.sum(left_out) == 0 {
                    Some(before)
                } else {
                    without.totals(&form.moves(&without)?)
                };
                changes.extend(after.map(|after| after.less(before)));
            }
            found.changes.push(changes);
        }
        Ok(found)
    }

    /// For each ordering, the cost of each puzzle that has one solution. A stuck one has the highest.
    pub(super) fn costs(&self, plan: &Plan) -> Vec<Vec<Option<u64>>> {
        let of = |(one, all): (&Compared, &Vec<Option<Counted>>)| {
            all.iter().map(|it| Some(it.as_ref()?.cost(&one.weights).unwrap_or(u32::MAX.into()))).collect()
        };
        plan.compared.iter().zip(&self.counted).filter(|(one, _)| !one.weights.is_empty()).map(of).collect()
    }

    /// Gives the records of the ordering at `place` their `moves` and `cost`.
    pub(super) fn supply(&self, plan: &Plan, place: usize, records: &mut Records) {
        let Some(all) = self.counted.get(place) else { return };
        let one = &plan.compared[place];
        let places = one.beyond_singles();
        records.supply(
            Field::named("moves"),
            all.iter().map(|it| Value::integer(it.as_ref().map(|it| it.sum(places)))),
        );
        records.supply(
            Field::named("cost"),
            all.iter().map(|it| Value::integer(it.as_ref().and_then(|it| it.cost(&one.weights)))),
        );
    }
}

pub(super) struct MoveSums {
    /// For each ordering, over the puzzles that all solve: the means, and the moves by place.
    orderings: Vec<(Means, Vec<u64>)>,
    /// For each pair, over the puzzles that both solve: the change, and how many cost less under each.
    pairs: Vec<(Means, [u64; 2])>,
    omissions: Vec<Means>,
}

impl MoveSums {
    pub(super) fn new(plan: &Plan) -> Self {
        let nothing = |one: &Compared| (Means::default(), vec![0; one.settings.ordering.techniques().len()]);
        Self {
            orderings: plan.compared.iter().map(nothing).collect(),
            pairs: plan.pairs().map(|_| Default::default()).collect(),
            omissions: vec![Means::default(); plan.omissions().len()],
        }
    }

    pub(super) fn add(&mut self, plan: &Plan, BatchMoves { counted, changes }: &BatchMoves) {
        for slot in 0..counted.first().map_or(0, Vec::len) {
            let all = Vec::from_iter(counted.iter().filter_map(|it| it[slot].as_ref()));
            let totals = Vec::from_iter(plan.compared.iter().zip(&all).map(|(one, it)| one.totals(it)));
            if totals.iter().all(Option::is_some) {
                for (((means, by_place), &totals), counted) in
                    self.orderings.iter_mut().zip(totals.iter().flatten()).zip(&all)
                {
                    means.add(totals);
                    by_place
                        .iter_mut()
                        .zip(&counted.by_place)
                        .for_each(|(sum, &count)| *sum += u64::from(count));
                }
            }
            for ((a, b), (means, cheaper)) in plan.pairs().zip(&mut self.pairs) {
                let (Some(&Some(a)), Some(&Some(b))) = (totals.get(a), totals.get(b)) else { continue };
                means.add(b.less(a));
                cheaper[0] += u64::from(a.cost < b.cost);
                cheaper[1] += u64::from(b.cost < a.cost);
            }
        }
        for (means, changes) in self.omissions.iter_mut().zip(changes) {
            changes.iter().for_each(|&change| means.add(change));
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        let add = |ours: &mut [u64], theirs: &[u64]| {
            ours.iter_mut().zip(theirs).for_each(|(sum, more)| *sum += more)
        };
        for (ours, theirs) in self.orderings.iter_mut().zip(&other.orderings) {
            ours.0.merge(&theirs.0);
            add(&mut ours.1, &theirs.1);
        }
        for (ours, theirs) in self.pairs.iter_mut().zip(&other.pairs) {
            ours.0.merge(&theirs.0);
            add(&mut ours.1, &theirs.1);
        }
        self.omissions.iter_mut().zip(&other.omissions).for_each(|(ours, theirs)| ours.merge(theirs));
    }

    pub(super) fn report(&self, plan: &Plan) -> Option<MovesCompared> {
        let name = |place: usize| plan.compared[place].name.clone();
        let orderings =
            plan.compared.iter().zip(&self.orderings).map(|(one, (means, by_place))| MovesOfOrdering {
                name: one.name.clone(),
                mean: means.report(),
                taken: one
                    .settings
                    .ordering
                    .techniques()
                    .iter()
                    .map(ToString::to_string)
                    .zip(by_place.iter().copied())
                    .collect(),
            });
        let pairs =
            plan.pairs().zip(&self.pairs).map(|((a, b), &(means, [cheaper_under_a, cheaper_under_b]))| {
                MovesOfPair {
                    a: name(a),
                    b: name(b),
                    change: means.report(),
                    cheaper_under_a,
                    cheaper_under_b,
                }
            });
        let ablation = plan
            .omissions()
            .iter()
            .zip(&self.omissions)
            .map(|((name, _), means)| MovesAblated { technique: name.clone(), change: means.report() });
        Some(MovesCompared {
            scale: plan.scale.clone()?,
            orderings: orderings.collect(),
            pairs: pairs.collect(),
            ablation: ablation.collect(),
        })
    }
}
