//! A path that a person can follow: one deduction at a time, and no removal that the rest can do without.
//!
//! The ordering is run, and then each sweep, and each removal of those that stay, is left out in turn from the last to
//! the first. It stays out if the later ones are still found, and fill the same cells. Only then are patterns looked for.

use std::cmp::Reverse;

use super::{reference, refutation};
use crate::solver::catalogue::{Shape, Technique};
use crate::solver::grid::{Bands, Cells, Position, SingleKinds};
use crate::solver::simd::native::natively;
use crate::solver::technique::{Deduction, Findings, View, candidates_of};

type Boards = [Cells; 9];
const NOTHING: Boards = [Cells::NONE; 9];

/// What a sweep of the technique at a place is wanted for.
#[derive(Clone, Copy)]
struct Move {
    place: usize,
    removals: Boards,
    placements: Boards,
}

pub(crate) struct ShortPath<'a> {
    techniques: &'a [Technique],
    /// Of a puzzle with exactly one solution.
    start: &'a Position,
    /// How many singles the ordering starts with, and of which kinds. They are taken whenever they can be.
    leading: usize,
    kinds: SingleKinds,
    pub position: Position,
    /// What is still to do, from the last to the next. `None` until the singles have first run out.
    plan: Option<Vec<(Position, Move)>>,
    /// Singles that were found together, from the last to the next.
    singles: Vec<(usize, Deduction)>,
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
        Self { techniques, start, leading: shapes.len(), kinds, position, plan: None, singles: Vec::new() }
    }

    fn view<'b>(&'b self, position: &'b Position) -> View<'b> {
        View::new(position).with_unique_start(Some(self.start))
    }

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
    fn whole_run(&self) -> (Vec<(Position, Move)>, Cells) {
        let (mut position, mut run) = (self.position, Vec::new());
        while !position.open.is_empty() {
            let view = self.view(&position);
            let Some(next) = (self.leading..self.techniques.len()).find_map(|place| {
                let mut findings = Findings::new();
                reference::sweep(&self.techniques[place], &view, &mut findings);
                (!findings.is_empty()).then_some(Move {
                    place,
                    removals: findings.removals,
                    placements: findings.placements,
                })
            }) else {
                break;
            };
            run.push((position, next));
            position = self.after(&position, &next);
        }
        (run, position.open)
    }

    /// Whether its technique makes the move in a position that has all of it.
    fn holds(&self, position: &Position, wanted: &Move) -> bool {
        let (technique, mut findings) = (&self.techniques[wanted.place], Findings::new());
        if let Shape::Trial(depth) = technique.shape() {
            return candidates_of(wanted.removals).all(|target| refutation::refutes(position, target, depth));
        }
        technique.find(&self.view(position), &mut findings);
        let covers =
            |found: Boards, wanted: Boards| (0..9).all(|digit| (wanted[digit] - found[digit]).is_empty());
        covers(findings.removals, wanted.removals) && covers(findings.placements, wanted.placements)
    }

    /// Makes the move at a place with only these removals, if the later ones then still hold and leave no more open.
    fn try_with(&self, run: &mut [(Position, Move)], place: usize, removals: Boards, open: Cells) {
        let changed = Move { removals, ..run[place].1 };
        let (mut position, mut befores) = (self.after(&run[place].0, &changed), Vec::new());
        for (before, later) in &run[place + 1..] {
            if position == *before {
                break;
            }
            befores.push(position);
            position = self.after(&position, later);
        }
        let has_rejoined = befores.len() < run.len() - place - 1;
        let still_holds = |(position, (_, later)): (&Position, &(Position, Move))| {
            later.left_in(position).is_none_or(|left| self.holds(position, &left))
        };
        if (has_rejoined || position.open == open) && befores.iter().zip(&run[place + 1..]).all(still_holds) {
            run[place].1 = changed;
            run[place + 1..].iter_mut().zip(befores).for_each(|((before, _), position)| *before = position);
        }
    }

    fn plan(&self) -> Vec<(Position, Move)> {
        let (mut run, open) = self.whole_run();
        (0..run.len()).rev().for_each(|place| self.try_with(&mut run, place, NOTHING, open));
        run.retain(|(before, wanted)| wanted.left_in(before).is_some());
        for place in (0..run.len()).rev() {
            for (cell, digit) in candidates_of(run[place].1.removals) {
                let mut fewer = run[place].1.removals;
                fewer[digit.index()] -= cell.alone();
                self.try_with(&mut run, place, fewer, open);
            }
        }
        run.reverse();
        run
    }

    /// The deduction that does most of a move, by the easiest technique that does any of it in a position.
    fn deduce(&self, position: &Position, wanted: &Move) -> Option<(usize, Deduction)> {
        let view = self.view(position);
        (self.leading..=wanted.place).find_map(|place| {
            let technique = &self.techniques[place];
            if let Shape::Trial(depth) = technique.shape() {
                let mut deductions =
                    candidates_of(wanted.removals).filter_map(|it| refutation::of(position, it, depth));
                return Some((place, deductions.next()?));
            }
            let mut findings = Findings::explaining();
            technique.find(&view, &mut findings);
            let parts = findings.deductions().iter().map(|it| {
                (it, common(it.removals, wanted.removals), common(it.placements, wanted.placements))
            });
            let size = |boards: Boards| candidates_of(boards).count();
            let parts = parts.filter(|&(_, removals, placements)| [removals, placements] != [NOTHING; 2]);
            let (found, removals, placements) =
                parts.min_by_key(|&(it, removals, _)| (Reverse(size(removals)), it.pattern.cells.len()))?;
            Some((place, Deduction { pattern: found.pattern.clone(), removals, placements }))
        })
    }

    fn next_deduction(&mut self) -> Option<(usize, Deduction)> {
        for place in 0..self.leading {
            if self.singles.is_empty() {
                let mut findings = Findings::explaining();
                self.techniques[place].find(&View::new(&self.position), &mut findings);
                self.singles.extend(findings.deductions().iter().rev().map(|single| (place, single.clone())));
            }
        }
        if let Some(single) = self.singles.pop() {
            return Some(single);
        }
        let mut plan = self.plan.take().unwrap_or_else(|| self.plan());
        while plan.pop_if(|(_, wanted)| wanted.left_in(&self.position).is_none()).is_some() {}
        let found = plan.last().and_then(|(before, wanted)| {
            let left = wanted.left_in(&self.position)?;
            // One part of a sweep may have spoilt the pattern of another, which is still sound.
            self.deduce(&self.position, &left).or_else(|| self.deduce(before, &left))
        });
        self.plan = Some(plan);
        found
    }
}

impl Iterator for ShortPath<'_> {
    /// The place of a technique, the position before the step, and the step.
    type Item = (usize, Position, Deduction);

    fn next(&mut self) -> Option<Self::Item> {
        let ((place, step), before) = (self.next_deduction()?, self.position);
        self.position.boards.iter_mut().zip(step.removals).for_each(|(board, gone)| *board -= gone);
        self.position.place_all(&step.placements);
        Some((place, before, step))
    }
}

impl Move {
    /// What a position still has of it, if anything.
    fn left_in(&self, position: &Position) -> Option<Self> {
        let spots = position.boards.map(|board| board & position.open);
        let [removals, placements] = [self.removals, self.placements].map(|boards| common(boards, spots));
        ([removals, placements] != [NOTHING; 2]).then_some(Self { removals, placements, ..*self })
    }
}

fn common(one: Boards, other: Boards) -> Boards {
    std::array::from_fn(|digit| one[digit] & other[digit])
}
