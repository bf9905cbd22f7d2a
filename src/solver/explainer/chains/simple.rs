//! Cycles and chains without branches.
//!
//! The plain algorithm grows a breadth-first tree from each candidate, taken as on and as off. A path back to the
//! start is a cycle, and a path to its opposite is a chain. The one with the lowest [`Rank`] is taken.
//!
//! The search for the best chain is made faster in four ways:
//!
//! 1. A tree stops growing once its paths are too long to beat the best chain so far.
//! 2. Only an assumption that the solution contradicts can be refuted, so no other is searched for a chain.
//! 3. Within one digit, only spots that are in no template can go. A digit without a chain is skipped until it
//!    changes.
//! 4. For mixed chains, `aic::shortest` finds the victims of the shortest ones all at once, and trees grow only
//!    from the candidates that it points to.

mod nested;

use super::graph::unit_of;
use super::set::Units;
use super::tree::{Boards, LinkSet, Links, Tree, are_rivals, has, index};
use crate::solver::explainer::board::{Board, Candidate, houses_of};
use crate::solver::explainer::hint::{Claim, Hint, Inference, Method};
use crate::solver::explainer::rating::for_length;
use crate::solver::grid::{Cells, Digit, Digits, Puzzle};
use crate::solver::simd::native::natively;
use crate::solver::technique::{View, aic, templates};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Shape {
    Cycle,
    FromOn,
    FromOff,
}

/// The lowest is taken, and among equals the one found first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// In twentieths, so that a rating just short of a tenth sorts before that tenth.
    rating: u8,
    complexity: u16,
    set: LinkSet,
    start: Candidate,
    shape: Shape,
}

impl Rank {
    #[inline(always)]
    fn new(set: LinkSet, start: Candidate, shape: Shape, complexity: u16) -> Self {
        let is_x_chain = set == LinkSet::X && shape != Shape::Cycle;
        let base = if set == LinkSet::Mixed { 70 } else { 65 + u8::from(is_x_chain) };
        let rating = base + for_length(complexity);
        // The original adds in binary floating point, where these sums fall just short.
        let falls_short = is_x_chain && matches!(rating, 67 | 69 | 72 | 74);
        Self { rating: 2 * rating - u8::from(falls_short), complexity, set, start, shape }
    }

    fn method(self) -> Method {
        Method::Named(match (self.set, self.shape) {
            (LinkSet::X, Shape::Cycle) => "x-cycle",
            (LinkSet::X, _) => "x-chain",
            (LinkSet::Y, _) => "y-cycle",
            (LinkSet::Mixed, Shape::Cycle) => "mixed-cycle",
            (LinkSet::Mixed, _) => "mixed-chain",
        })
    }
}

struct Chain {
    rank: Rank,
    /// A cycle's start is not repeated.
    candidates: Vec<Candidate>,
    victims: Boards,
    /// The units of its strong links, and those of a cycle's weak links too.
    grounds: Units,
}

impl Chain {
    fn claims(&self) -> impl Iterator<Item = Claim> + Clone {
        let signs = [true, false].into_iter().cycle().skip(usize::from(self.rank.shape == Shape::FromOff));
        self.candidates.iter().zip(signs).map(|(&candidate, is_true)| Claim { candidate, is_true })
    }
}

/// Searches from one start after another, and keeps the best chain of all, or the best for each victim.
#[derive(Default)]
pub(super) struct Simple {
    /// The rank that a chain has to beat, if only the best of all is wanted.
    bound: Option<Rank>,
    /// The rank to beat for each victim, by its [`index`]. Empty if only the best of all is wanted.
    bounds: Vec<Option<Rank>>,
    chains: Vec<Chain>,
    tree: Tree,
    path: Vec<Candidate>,
    /// For each digit, the last board on which it had no chain of its own.
    without_chain: Boards,
    had_none: bool,
}

impl Simple {
    pub(super) fn best(&mut self, board: &Board, solution: &Puzzle, is_traced: bool) -> Option<Hint> {
        self.begin(0);
        let may_be_false = |Claim { candidate, is_true }| {
            solution.named(candidate.cell).contains(candidate.digit) != is_true
        };
        let strays = templates::strays(board);
        for (digit, spots) in Digit::all().zip(strays) {
            if !spots.is_empty() && self.without_chain[digit.index()] != board.spots(digit) {
                self.search_digit(board, digit, spots, may_be_false);
            }
        }
        self.search_all(board, LinkSet::Y, Digits::ALL, |_| false);
        if self.admits(Rank::new(LinkSet::Mixed, Candidate::default(), Shape::Cycle, 4))
            && let Some(shortest) = self.shortest(board)
        {
            self.search_near(board, &shortest, may_be_false);
        }
        self.chains.pop().map(|chain| hint(&chain, is_traced))
    }

    /// After a position without chains the next is likely to have none, which is quicker to show without lengths.
    fn shortest(&mut self, board: &Board) -> Option<aic::Shortest> {
        let view = View::new(board);
        let has_none = self.had_none && aic::victims(&view, Some(usize::MAX)) == [Cells::NONE; 9];
        let shortest = if has_none { None } else { aic::shortest(&view) };
        self.had_none = shortest.is_none();
        shortest
    }

    fn begin(&mut self, victims: usize) {
        self.bound = None;
        self.bounds.clear();
        self.bounds.resize(victims, None);
        self.chains.clear();
    }

    #[inline(always)]
    fn admits(&self, rank: Rank) -> bool {
        self.bound.is_none_or(|bound| rank < bound)
    }

    /// Looks for all cycles through these digits, and for chains that refute the claims for which `may_be_false`
    /// holds.
    fn search_all(
        &mut self,
        board: &Board,
        set: LinkSet,
        digits: Digits,
        may_be_false: impl Fn(Claim) -> bool,
    ) {
        let mut links = natively!(|| Links::new(board, set, digits));
        for digit in digits {
            for cell in if set == LinkSet::Y { links.linked[digit.index()] } else { board.spots(digit) } {
                let candidate = Candidate { cell, digit };
                let on = Claim { candidate, is_true: true };
                let off = Claim { candidate, is_true: false };
                let is_linked = has(&links.linked, candidate);
                if is_linked || may_be_false(on) {
                    self.grow(&mut links, on, is_linked, may_be_false(on), u16::MAX);
                }
                if is_linked && may_be_false(off) {
                    self.grow(&mut links, off, false, true, u16::MAX);
                }
            }
        }
    }

    /// Looks for the best chain or cycle of one digit, given its spots that are in no template. Only those can go.
    fn search_digit(
        &mut self,
        board: &Board,
        digit: Digit,
        strays: Cells,
        may_be_false: impl Fn(Claim) -> bool,
    ) {
        let mut links = natively!(|| Links::new(board, LinkSet::X, [digit]));
        let claim = |cell, is_true| Claim { candidate: Candidate { cell, digit }, is_true };
        strays.for_each(|cell| self.grow(&mut links, claim(cell, true), false, true, u16::MAX));
        // Each victim of a cycle or chain in this digit has a chain of its own, so if none was found there is
        // nothing.
        if self.bound.is_none() {
            self.without_chain[digit.index()] = board.spots(digit);
            return;
        }
        for cell in links.linked[digit.index()] {
            self.grow(&mut links, claim(cell, true), true, false, u16::MAX);
            if cell.peers().meets(strays) && may_be_false(claim(cell, false)) {
                self.grow(&mut links, claim(cell, false), false, true, u16::MAX);
            }
        }
    }

    /// Looks for the best mixed chain or cycle, starting only near the victims of the `shortest` chains.
    ///
    /// That misses nothing. A cycle's victim has a chain with at most as many strong links, and so has a strongly
    /// linked partner of a candidate that a chain places. Each start gets the best rank that it could reach, and
    /// they are tried in that order.
    fn search_near(&mut self, board: &Board, shortest: &aic::Shortest, may_be_false: impl Fn(Claim) -> bool) {
        let mut links = natively!(|| Links::new(board, LinkSet::Mixed, Digits::ALL));
        let mut starts = Vec::new();
        let mut note = |start, shape, more: u16| {
            starts.push(Rank::new(LinkSet::Mixed, start, shape, 2 * (shortest.strong_links + more)));
        };
        for_each_candidate(&shortest.victims, |victim| {
            note(victim, Shape::FromOn, 1);
            links.for_each_partner(victim, |candidate, _| {
                if may_be_false(Claim { candidate, is_true: false }) {
                    note(candidate, Shape::FromOff, 1);
                }
            });
        });
        for (more, on_rings) in (0..).zip(&shortest.on_rings) {
            for_each_candidate(on_rings, |start| note(start, Shape::Cycle, more));
        }
        starts.sort_unstable();
        starts.dedup();
        for best_case in starts {
            if self.admits(best_case) {
                let root = Claim { candidate: best_case.start, is_true: best_case.shape != Shape::FromOff };
                let is_cycle = best_case.shape == Shape::Cycle;
                self.grow(
                    &mut links,
                    root,
                    is_cycle,
                    !is_cycle,
                    if is_cycle { best_case.complexity } else { u16::MAX },
                );
            }
        }
    }

    /// Grows the tree of one assumption while a cycle or a chain in it could beat the bound.
    fn grow(&mut self, links: &mut Links, root: Claim, has_cycles: bool, mut has_chain: bool, longest: u16) {
        natively!(|| {
            let start = root.candidate;
            let mut closers = [root.candidate; 4];
            let mut count = 0;
            // A path can end only in the cell of the start, or in a cell that sees the start or one of its
            // partners.
            let mut ends = start.cell.peers() | start.cell.alone();
            if has_cycles {
                links.for_each_partner(start, |closer, _| {
                    closers[count] = closer;
                    count += usize::from(!closers[..count].contains(&closer));
                    ends |= closer.cell.peers();
                });
            }
            let shape = if root.is_true { Shape::FromOn } else { Shape::FromOff };
            let set = links.set;
            self.tree.plant(root);
            for complexity in (2 + 2 * u16::from(root.is_true)..=longest).step_by(2) {
                let rank = |shape| Rank::new(set, start, shape, complexity);
                has_chain = has_chain && self.admits(rank(shape));
                let closers =
                    &closers[..if count > 0 && self.admits(rank(Shape::Cycle)) { count } else { 0 }];
                if !has_chain && closers.is_empty() || !self.tree.grow(links) {
                    return;
                }
                for place in self.tree.layer() {
                    let last = self.tree.candidate(place);
                    if !ends.contains(last.cell) {
                        continue;
                    }
                    let first_off = self.tree.first_step_to(place);
                    if closers.iter().any(|&closer| closer != first_off && are_rivals(last, closer)) {
                        self.tree.path_to(place, &mut self.path);
                        self.offer_cycles(links, rank(Shape::Cycle), closers);
                    }
                    if has_chain && if root.is_true { are_rivals(last, start) } else { last == start } {
                        self.tree.path_to(place, &mut self.path);
                        self.offer_chain(links, rank(shape));
                        has_chain = false;
                    }
                }
            }
        });
    }

    fn offer_chain(&mut self, links: &Links, rank: Rank) {
        let Candidate { cell, digit } = rank.start;
        let mut victims = Digits::ALL - digit.alone();
        if rank.shape == Shape::FromOn {
            self.path.push(rank.start);
            victims = digit.alone();
        }
        self.offer(links, rank, links.board.candidates_in(cell.alone(), victims));
    }

    /// Closes the path into a cycle through each of the start's partners that its last node turns off, in the order
    /// in which it turns them off.
    fn offer_cycles(&mut self, links: &Links, rank: Rank, closers: &[Candidate]) {
        let first_off = self.path[1];
        let last = self.path[self.path.len() - 1];
        let mut rivals = [None; 4];
        for (rival, &closer) in rivals.iter_mut().zip(closers).filter(|(_, it)| **it != first_off) {
            let house = houses_of(last.cell).iter().position(|house| house.cells().contains(closer.cell));
            *rival = are_rivals(last, closer).then_some((closer.cell != last.cell, house, closer));
        }
        rivals.sort_unstable();
        for (_, _, closer) in rivals.into_iter().flatten() {
            self.path.push(closer);
            let mut seeing = [[Cells::NONE; 9]; 2];
            let mut cells = Cells::NONE;
            for (place, Candidate { cell, digit }) in self.path.iter().enumerate() {
                seeing[place % 2][digit.index()] |= cell.peers();
                cells |= cell.alone();
            }
            let [mut victims, others] = seeing;
            for (digit, victims) in Digit::all().zip(&mut victims) {
                *victims &= (others[digit.index()] & links.board.spots(digit)) - cells;
            }
            self.offer(links, rank, victims);
            self.path.pop();
        }
    }

    /// Keeps the path, if it is the best so far.
    fn offer(&mut self, links: &Links, rank: Rank, victims: Boards) {
        let mut is_best = false;
        for_each_candidate(&victims, |victim| {
            let bound = self.bounds.get_mut(index(victim)).unwrap_or(&mut self.bound);
            if bound.is_none_or(|bound| rank < bound) {
                (*bound, is_best) = (Some(rank), true);
            }
        });
        if is_best {
            let mut chain = Chain { rank, candidates: self.path.clone(), victims, grounds: Units::NONE };
            if !self.bounds.is_empty() {
                chain.grounds = grounds(links, &chain);
            }
            self.chains.push(chain);
        }
    }
}

#[inline(always)]
fn for_each_candidate(boards: &Boards, mut visit: impl FnMut(Candidate)) {
    Digit::all()
        .zip(boards)
        .for_each(|(digit, cells)| cells.for_each(|cell| visit(Candidate { cell, digit })));
}

fn grounds(links: &Links, chain: &Chain) -> Units {
    let is_cycle = chain.rank.shape == Shape::Cycle;
    let mut grounds = Units::NONE;
    let targets = chain.claims().skip(1).chain(chain.claims().take(usize::from(is_cycle)));
    for (&from, Claim { candidate: to, is_true }) in chain.candidates.iter().zip(targets) {
        let mut first = None;
        if is_true {
            links.for_each_partner(from, |partner, house| first = first.or((partner == to).then_some(house)));
        } else if is_cycle {
            let shared = houses_of(from.cell).into_iter().find(|house| house.cells().contains(to.cell));
            first = Some(shared.filter(|_| from.cell != to.cell));
        }
        first.into_iter().for_each(|house| grounds.insert(unit_of(from, house)));
    }
    grounds
}

fn hint(chain: &Chain, is_traced: bool) -> Hint {
    let Chain { rank, candidates, victims, .. } = chain;
    let cells = candidates.iter().map(|it| it.cell).collect();
    let digits = candidates.iter().map(|it| it.digit).collect();
    let mut hint = Hint::new(rank.method(), rank.rating.div_ceil(2), cells, digits);
    hint.complexity = Some(rank.complexity);
    if is_traced {
        let claims = chain.claims().chain(chain.claims().take(usize::from(rank.shape == Shape::Cycle)));
        let parents = [None].into_iter().chain(chain.claims().map(Some));
        let inference = |(claim, parent)| Inference { claim, because: Vec::from_iter(parent), by: None };
        hint.branches.push(claims.zip(parents).map(inference).collect());
    }
    match rank.shape {
        Shape::FromOff => hint.placing(rank.start.cell, rank.start.digit),
        Shape::FromOn | Shape::Cycle => Hint { removals: *victims, ..hint },
    }
}
