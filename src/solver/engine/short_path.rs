//! A path that a person can follow: one deduction at a time, and no removal that the rest can do without.
//!
//! 1. Run the ordering, and note each sweep as a [`Move`].
//! 2. Leave out each move in turn, from the last to the first. It stays out if the later moves are still found and
//!    fill the same cells.
//! 3. Do the same for each removal of the moves that are left.
//! 4. Look for the patterns behind the removals that remain, one step at a time.

use std::cell::RefCell;
use std::cmp::Reverse;

use super::{reference, refutation};
use crate::solver::allowance::{OutOfTime, Timer};
use crate::solver::catalogue::{Shape, Technique};
use crate::solver::grid::{Bands, Cells, Position, SingleKinds};
use crate::solver::simd::native::natively;
use crate::solver::technique::{Deduction, Findings, View, candidates_of};

type Boards = [Cells; 9];
const NOTHING: Boards = [Cells::NONE; 9];

/// The changes that the path needs from one sweep. `place` is that of its technique in the ordering.
#[derive(Clone, Copy)]
struct Move {
    place: usize,
    removals: Boards,
    placements: Boards,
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
}

impl<'a> ShortPath<'a> {
    /// `position` follows from `start`, and has its solution.
    pub(crate) fn new(techniques: &'a [Technique], start: &'a Position, position: Position) -> Self {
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
        }
    }

    fn view<'b>(&'b self, position: &'b Position) -> View<'b> {
        View::new(position).with_unique_start(Some(self.start))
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
    fn whole_run(&self) -> Result<(Vec<(Position, Move)>, Cells), OutOfTime> {
        let mut position = self.position;
        let mut run = Vec::new();
        while !position.open.is_empty()
            && let Some(next) = self.first_sweep(&position)?
        {
            run.push((position, next));
            position = self.after(&position, &next);
        }
        Ok((run, position.open))
    }

    /// The sweep of the first technique that fires, after the leading singles.
    fn first_sweep(&self, position: &Position) -> Result<Option<Move>, OutOfTime> {
        let view = self.view(position);
        for place in self.leading..self.techniques.len() {
            let mut findings = Findings::new();
            reference::sweep(&self.techniques[place], &view, &mut findings)?;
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

    /// Whether the move's technique makes all its changes in this position. None of them may have been made there
    /// yet.
    fn holds(&self, position: &Position, wanted: &Move) -> Result<bool, OutOfTime> {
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
    ) -> Result<(), OutOfTime> {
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
        if !has_rejoined && position.open != open {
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

    fn plan(&self) -> Result<Vec<(Position, Move)>, OutOfTime> {
        let (mut run, open) = self.whole_run()?;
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
    fn deduce(&self, position: &Position, wanted: &Move) -> Result<Option<(usize, Deduction)>, OutOfTime> {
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
            let mut findings = Findings::explaining();
            technique.find(&view, &mut findings)?;
            let parts = findings.deductions().iter().map(|it| {
                (it, common(it.removals, wanted.removals), common(it.placements, wanted.placements))
            });
            let size = |boards: Boards| candidates_of(boards).count();
            let parts = parts.filter(|&(_, removals, placements)| [removals, placements] != [NOTHING; 2]);
            let best =
                parts.min_by_key(|&(it, removals, _)| (Reverse(size(removals)), it.pattern.cells.len()));
            if let Some((found, removals, placements)) = best {
                return Ok(Some((place, Deduction { pattern: found.pattern.clone(), removals, placements })));
            }
        }
        Ok(None)
    }

    fn next_deduction(&mut self) -> Result<Option<(usize, Deduction)>, OutOfTime> {
        for place in 0..self.leading {
            if self.singles.is_empty() {
                let mut findings = Findings::explaining();
                self.techniques[place].find(&View::new(&self.position), &mut findings)?;
                self.singles.extend(findings.deductions().iter().rev().map(|single| (place, single.clone())));
            }
        }
        if let Some(single) = self.singles.pop() {
            return Ok(Some(single));
        }
        if self.plan.is_none() {
            self.plan = Some(self.plan()?);
        }
        let plan = self.plan.get_or_insert_default();
        while plan.pop_if(|(_, wanted)| wanted.left_in(&self.position).is_none()).is_some() {}
        let Some(&(before, wanted)) = plan.last() else { return Ok(None) };
        let Some(left) = wanted.left_in(&self.position) else { return Ok(None) };
        match self.deduce(&self.position, &left)? {
            // An earlier step of the same sweep may have broken this pattern. Its removals are still sound.
            None => self.deduce(&before, &left),
            found => Ok(found),
        }
    }

    /// Takes the next step, if there is one. Returns the place of its technique, the position before it, and the step.
    pub(crate) fn next_step(&mut self) -> Result<Option<(usize, Position, Deduction)>, OutOfTime> {
        let Some((place, step)) = self.next_deduction()? else { return Ok(None) };
        let before = self.position;
        step.apply_to(&mut self.position);
        Ok(Some((place, before, step)))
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
