//! A path that a person can follow: one deduction at a time, and no removal that the rest can do without.
//!
//! 1. Run the ordering, and note each sweep as a [`Move`].
//! 2. Leave out each move in turn, from the last to the first. It stays out if the later moves are still found and
//!    fill the same cells.
//! 3. Do the same for each removal of the moves that are left.
//! 4. Look for the patterns behind the removals that remain, one step at a time.
//!
//! For a hint, the run ends at its first placement, and any placement will do.

use std::cell::RefCell;
use std::cmp::Reverse;

use super::{reference, refutation};
use crate::solver::allowance::{Stopped, Timer};
use crate::solver::catalogue::{Shape, Technique};
use crate::solver::grid::{Bands, Cells, Position, SingleKinds};
use crate::solver::simd::native::natively;
use crate::solver::technique::{Deduction, Findings, Pattern, View, candidates_of};

type Boards = [Cells; 9];
const NOTHING: Boards = [Cells::NONE; 9];

/// The changes that the path needs from one sweep. `place` is that of its technique in the ordering.
#[derive(Clone, Copy)]
struct Move {
    place: usize,
    removals: Boards,
    placements: Boards,
}

pub(crate) struct PathStep {
    /// That of its technique in the ordering.
    pub place: usize,
    /// The position that has its pattern.
    pub before: Position,
    pub deduction: Deduction,
}

pub(crate) struct ShortPath<'a> {
    techniques: &'a [Technique],
    /// The start of the puzzle, which must have exactly one solution.
    start: &'a Position,
    /// How many singles the ordering starts with, and of which kinds. They are taken whenever they can be.
    leading: usize,
    kinds: SingleKinds,
    pub position: Position,
    /// The moves still to make, each with the position before it. The next one is at the end. `None` until the
    /// singles have first run out.
    plan: Option<Vec<(Position, Move)>>,
    /// Singles that were found together and are still to be shown. The next one is at the end.
    singles: Vec<(usize, Deduction)>,
    /// The path is one search, however short each of its many trials is.
    timer: RefCell<Timer>,
    solution: &'a Position,
    /// Whether a trial removes one candidate, and not all that it can.
    tries_one: bool,
    ends_at_a_placement: bool,
}

impl<'a> ShortPath<'a> {
    /// `position` follows from `start`, and has its `solution`.
    pub(crate) fn new(
        techniques: &'a [Technique],
        [start, solution]: [&'a Position; 2],
        position: Position,
    ) -> Self {
        let shapes = techniques.iter().map(Technique::shape);
        let shapes =
            Vec::from_iter(shapes.take_while(|it| matches!(it, Shape::NakedSingle | Shape::HiddenSingle)));
        let kinds = SingleKinds {
            naked: shapes.contains(&Shape::NakedSingle),
            hidden: shapes.contains(&Shape::HiddenSingle),
        };
        Self {
            techniques,
            start,
            leading: shapes.len(),
            kinds,
            position,
            plan: None,
            singles: Vec::new(),
            timer: RefCell::default(),
            solution,
            tries_one: false,
            ends_at_a_placement: false,
        }
    }

    /// The steps up to and including the next placement, or none if there is no such. Of several singles of one kind
    /// it takes the one that `preference` ranks highest.
    pub(crate) fn next_placement<K: Ord>(
        mut self,
        preference: impl Fn(&Deduction) -> K,
    ) -> Result<Vec<PathStep>, Stopped> {
        self.tries_one = true;
        self.ends_at_a_placement = true;
        let mut steps = Vec::new();
        loop {
            self.find_singles()?;
            self.singles.sort_by_key(|(_, single)| preference(single));
            let Some(step) = self.next_step()? else { return Ok(Vec::new()) };
            let is_last = step.deduction.placements != NOTHING;
            steps.push(step);
            if is_last {
                return Ok(steps);
            }
        }
    }

    /// Each sweep of the whole run, singles too: the place of its technique, and the position before it.
    pub(crate) fn sweeps(self) -> Result<Vec<(usize, Position)>, Stopped> {
        let plain = Self { tries_one: true, leading: 0, kinds: SingleKinds::NONE, ..self };
        Ok(plain.whole_run()?.0.into_iter().map(|(before, it)| (it.place, before)).collect())
    }

    fn view<'b>(&'b self, position: &'b Position) -> View<'b> {
        View::knowing(position, Some(self.start), Some(self.solution))
    }

    /// The position after a move, and after the leading singles that follow from it.
    fn after(&self, position: &Position, Move { removals, placements, .. }: &Move) -> Position {
        natively!(|| {
            let mut position = *position;
            position.boards.iter_mut().zip(removals).for_each(|(board, &gone)| *board -= gone);
            if *placements != NOTHING {
                position.place_all(placements);
            }
            let mut bands = Bands::unswept(&position);
            bands.place(SingleKinds::NONE);
            while self.kinds.naked && bands.singles().naked || self.kinds.hidden && bands.singles().hidden {
                bands.place(self.kinds);
            }
            bands.position()
        })
    }

    /// The run of the ordering, with the position before each sweep, and the cells that it leaves open.
    fn whole_run(&self) -> Result<(Vec<(Position, Move)>, Cells), Stopped> {
        let mut position = self.position;
        let mut run = Vec::new();
        while !position.open.is_empty()
            && (!self.ends_at_a_placement || position.open == self.position.open)
            && let Some(next) = self.first_sweep(&position)?
        {
            run.push((position, next));
            position = self.after(&position, &next);
        }
        Ok((run, position.open))
    }

    /// The sweep of the first technique that fires, after the leading singles.
    fn first_sweep(&self, position: &Position) -> Result<Option<Move>, Stopped> {
        let view = self.view(position);
        for place in self.leading..self.techniques.len() {
            let mut findings = Findings::new();
            match self.techniques[place].shape() {
                Shape::Trial(depth) if self.tries_one => self.try_one(position, depth, &mut findings)?,
                _ => reference::sweep(&self.techniques[place], &view, &mut findings)?,
            }
            if !findings.is_empty() {
                return Ok(Some(Move {
                    place,
                    removals: findings.removals,
                    placements: findings.placements,
                }));
            }
        }
        Ok(None)
    }

    /// Removes the first candidate that a trial refutes. Those whose removal leaves a single are tried first.
    fn try_one(&self, position: &Position, depth: usize, findings: &mut Findings) -> Result<(), Stopped> {
        let mut targets = Vec::from_iter(candidates_of(position.false_candidates(self.solution)));
        targets.sort_by_cached_key(|&(cell, digit)| {
            let spots = cell.houses().map(|house| (position.spots(digit) & house.cells()).len());
            spots.into_iter().fold(position.digits(cell).len(), usize::min)
        });
        for target @ (cell, digit) in targets {
            if refutation::refutes(position, target, depth, &mut self.timer.borrow_mut())? {
                findings.remove(digit, cell.alone(), Pattern::default);
                break;
            }
        }
        Ok(())
    }

    /// Whether the move's technique makes all its changes in this position. None of them may have been made there
    /// yet.
    fn holds(&self, position: &Position, wanted: &Move) -> Result<bool, Stopped> {
        let technique = &self.techniques[wanted.place];
        if let Shape::Trial(depth) = technique.shape() {
            for target in candidates_of(wanted.removals) {
                if !refutation::refutes(position, target, depth, &mut self.timer.borrow_mut())? {
                    return Ok(false);
                }
            }
            return Ok(true);
        }
        self.timer.borrow_mut().step()?;
        let mut findings = Findings::new();
        technique.find(&self.view(position), &mut findings)?;
        let covers =
            |found: Boards, wanted: Boards| (0..9).all(|digit| (wanted[digit] - found[digit]).is_empty());
        Ok(covers(findings.removals, wanted.removals) && covers(findings.placements, wanted.placements))
    }

    /// Cuts the move `run[place]` down to these removals, unless a later move would then no longer be found, or the
    /// cells left at the end would differ from `open`.
    fn try_with(
        &self,
        run: &mut [(Position, Move)],
        place: usize,
        removals: Boards,
        open: Cells,
    ) -> Result<(), Stopped> {
        let changed = Move { removals, ..run[place].1 };
        let mut position = self.after(&run[place].0, &changed);
        let mut befores = Vec::new();
        for (before, later) in &run[place + 1..] {
            if position == *before {
                break;
            }
            befores.push(position);
            position = self.after(&position, later);
        }
        let has_rejoined = befores.len() < run.len() - place - 1;
        let falls_short = if self.ends_at_a_placement {
            position.open == self.position.open
        } else {
            position.open != open
        };
        if !has_rejoined && falls_short {
            return Ok(());
        }
        for (position, (_, later)) in befores.iter().zip(&run[place + 1..]) {
            if let Some(left) = later.left_in(position)
                && !self.holds(position, &left)?
            {
                return Ok(());
            }
        }
        run[place].1 = changed;
        run[place + 1..].iter_mut().zip(befores).for_each(|((before, _), position)| *before = position);
        Ok(())
    }

    fn plan(&self) -> Result<Vec<(Position, Move)>, Stopped> {
        let (mut run, open) = self.whole_run()?;
        if open == self.position.open {
            return Ok(Vec::new());
        }
        for place in (0..run.len()).rev() {
            self.try_with(&mut run, place, NOTHING, open)?;
        }
        run.retain(|(before, wanted)| wanted.left_in(before).is_some());
        for place in (0..run.len()).rev() {
            for (cell, digit) in candidates_of(run[place].1.removals) {
                let mut fewer = run[place].1.removals;
                fewer[digit.index()] -= cell.alone();
                self.try_with(&mut run, place, fewer, open)?;
            }
        }
        run.reverse();
        Ok(run)
    }

    /// Finds the easiest technique that makes any of the changes of a move, and returns its deduction that makes
    /// most of them.
    fn deduce(&self, position: &Position, wanted: &Move) -> Result<Option<(usize, Deduction)>, Stopped> {
        let view = self.view(position);
        for place in self.leading..=wanted.place {
            let technique = &self.techniques[place];
            if let Shape::Trial(depth) = technique.shape() {
                let mut deductions = candidates_of(wanted.removals).filter_map(|it| {
                    refutation::of(position, it, depth, &mut self.timer.borrow_mut()).transpose()
                });
                match deductions.next().transpose()? {
                    Some(deduction) => return Ok(Some((place, deduction))),
                    None => continue,
                }
            }
            let mut findings = Findings::explaining_only(wanted.removals);
            technique.find(&view, &mut findings)?;
            let parts = findings.deductions().iter().map(|it| {
                (it, common(it.removals, wanted.removals), common(it.placements, wanted.placements))
            });
            let size = |boards: Boards| candidates_of(boards).count();
            let parts = parts.filter(|&(_, removals, placements)| [removals, placements] != [NOTHING; 2]);
            let best =
                parts.min_by_key(|&(it, removals, _)| (Reverse(size(removals)), it.pattern.cells.len()));
            if let Some((found, removals, placements)) = best {
                let mut deduction = Deduction { placements, ..found.clone() };
                deduction.narrow_to(&removals);
                return Ok(Some((place, deduction)));
            }
        }
        Ok(None)
    }

    fn find_singles(&mut self) -> Result<(), Stopped> {
        for place in 0..self.leading {
            if self.singles.is_empty() {
                let mut findings = Findings::explaining();
                self.techniques[place].find(&View::new(&self.position), &mut findings)?;
                self.singles.extend(findings.deductions().iter().rev().map(|single| (place, single.clone())));
            }
        }
        Ok(())
    }

    fn find_step(&mut self) -> Result<Option<PathStep>, Stopped> {
        let step_in = |before| move |(place, deduction)| PathStep { place, before, deduction };
        self.find_singles()?;
        if let Some(single) = self.singles.pop() {
            return Ok(Some(single).map(step_in(self.position)));
        }
        if self.plan.is_none() {
            self.plan = Some(self.plan()?);
        }
        let plan = self.plan.get_or_insert_default();
        while plan.pop_if(|(_, wanted)| wanted.left_in(&self.position).is_none()).is_some() {}
        let Some(&(before, wanted)) = plan.last() else { return Ok(None) };
        let Some(left) = wanted.left_in(&self.position) else { return Ok(None) };
        Ok(match self.deduce(&self.position, &left)? {
            // An earlier step of the same sweep may have broken this pattern. Its removals are still sound.
            None => self.deduce(&before, &left)?.map(step_in(before)),
            found => found.map(step_in(self.position)),
        })
    }

    /// Takes the next step, if there is one.
    pub(crate) fn next_step(&mut self) -> Result<Option<PathStep>, Stopped> {
        let step = self.find_step()?;
        step.iter().for_each(|it| it.deduction.apply_to(&mut self.position));
        Ok(step)
    }
}

impl Move {
    /// The part of the move that is still to be made in a position, if any.
    fn left_in(&self, position: &Position) -> Option<Self> {
        let spots = position.boards.map(|board| board & position.open);
        let [removals, placements] = [self.removals, self.placements].map(|boards| common(boards, spots));
        ([removals, placements] != [NOTHING; 2]).then_some(Self { removals, placements, ..*self })
    }
}

fn common(one: Boards, other: Boards) -> Boards {
    std::array::from_fn(|digit| one[digit] & other[digit])
}
