//! All that follows from one assumption, in the order in which it is reached.
//!
//! It is a breadth-first search with two queues. A candidate that is on turns its rivals off, and a unit with one
//! candidate left turns that on. The queue of those that are on is always emptied first. Each node notes its
//! *weight*: the number of nodes that it depends on, itself included.

use std::hint::select_unpredictable;

use super::graph::{Graph, Node, Number, ONE, Tallies, Unit, only};
use super::set::{CHUNK_BITS, Chunk, Numbers};
use crate::solver::explainer::hint::{Inference, Method};
use crate::solver::simd::Register;
use crate::solver::simd::native::natively;

/// The weight of a node that a run has not reached.
pub(super) const ABSENT: u16 = u16::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Links {
    /// Only the links of the position that the run started from.
    Static,
    /// Also the links that the run's own removals make.
    Dynamic,
    /// As `Dynamic`, but without links inside a cell.
    OneDigit,
}

/// A technique that a run used when its links had run out.
#[derive(Clone, Copy)]
pub(super) struct Use {
    pub method: Method,
    /// 0 for a pattern.
    pub complexity: u16,
    /// The same for the same chain.
    pub identity: u64,
}

#[derive(Clone, Copy)]
enum Reason {
    /// No reason: the assumption is that a candidate is off.
    None,
    /// This candidate is on. It is assumed, or the last of a unit.
    On(Number, Option<Unit>),
    /// A technique, by its index in the run's `uses`.
    Use(u16),
}

/// Why nodes are in the run. A node that is on shares one cause with all that it turns off. A use of a technique is
/// the cause of all that it removes.
#[derive(Clone, Copy)]
struct Cause {
    weight: u16,
    reason: Reason,
}

/// A node, and the place of its cause.
#[derive(Clone, Copy)]
pub(super) struct End {
    pub node: Node,
    cause: u16,
}

#[derive(Default)]
pub(super) struct AssumptionRun {
    /// By node: the number of nodes among itself and its ancestors.
    pub weights: Vec<u16>,
    /// By candidate: the place of its node's cause.
    cause_of: Vec<u16>,
    causes: Vec<Cause>,
    /// For each cause, in `chunks` chunks: the candidates that it depends on, and the one that it turns on. A set needs no
    /// signs, since no candidate is both on and off in one run. The first cause is none, and its set is empty.
    ancestor_sets: Vec<Chunk>,
    chunks: usize,
    /// Each technique used, with the removed candidates that it depends on.
    uses: Vec<(Use, Numbers)>,
    ons: Vec<Number>,
    /// The first `off_count` entries are the candidates that are off. The rest is room to write without a branch.
    offs: Vec<Number>,
    off_count: usize,
    /// The contradiction: a consequence whose opposite was in the run already.
    pub clash: Option<End>,
}

/// How far a run has got.
pub(super) struct Cursor {
    tallies: Tallies,
    next_on: usize,
    next_off: usize,
    heaviest: u16,
}

impl AssumptionRun {
    /// Weights are added and compared in chunks of this size, so `weights` is padded to a multiple of it.
    pub(super) const CHUNK: usize = 32;

    #[inline(always)]
    pub(super) fn start(&mut self, graph: &Graph, assumption: Node) -> Cursor {
        self.weights.clear();
        self.weights.resize((2 * graph.len()).next_multiple_of(Self::CHUNK), ABSENT);
        self.cause_of.resize(graph.len(), 0);
        self.causes.clear();
        self.uses.clear();
        self.ons.clear();
        self.offs.resize(graph.len() + 1, 0);
        self.off_count = 0;
        self.chunks = graph.chunks();
        self.ancestor_sets.clear();
        self.ancestor_sets.resize(self.chunks * (1 + usize::from(assumption.is_on())), [0; 4]);
        self.clash = None;
        let number = assumption.number();
        self.causes.push(Cause { weight: 0, reason: Reason::None });
        if assumption.is_on() {
            let bit = self.chunks * CHUNK_BITS + usize::from(number);
            self.ancestor_sets.as_flattened_mut()[bit / 64] |= 1 << (bit % 64);
            self.add_on(number, Cause { weight: 1, reason: Reason::On(number, None) });
        } else {
            self.turn_off(&[number], 0, 1);
        }
        Cursor { tallies: graph.tallies, next_on: 0, next_off: 0, heaviest: ABSENT }
    }

    /// The run for a kind of chain that uses only links. It stops once all that it could still reach weighs `heaviest`
    /// or more.
    pub(super) fn make(&mut self, graph: &Graph, links: Links, assumption: Node, heaviest: u16) {
        natively!(|| {
            let mut cursor = self.start(graph, assumption);
            cursor.heaviest = heaviest;
            self.advance(graph, links, &mut cursor);
        });
    }

    /// Follows links until they run out, or a contradiction stops the run.
    #[inline(always)]
    pub(super) fn advance(&mut self, graph: &Graph, links: Links, cursor: &mut Cursor) {
        let in_cells = links != Links::OneDigit;
        // From here on, the queue has only nodes that lead to none below the heaviest.
        let mut light_end = self.off_count;
        loop {
            while let Some(&number) = self.ons.get(cursor.next_on) {
                cursor.next_on += 1;
                let cause = self.cause_of[usize::from(number)];
                let weight = self.weights[Node::on(number).index()];
                if !self.turn_off(graph.rivals(number, in_cells), cause, weight + 1) {
                    return;
                }
                light_end = select_unpredictable(weight + 2 < cursor.heaviest, self.off_count, light_end);
            }
            let Some(&number) = self.offs[..light_end].get(cursor.next_off) else { return };
            cursor.next_off += 1;
            // Collect the units with one candidate left first. A branch for each unit could not be predicted.
            let mut found = [(0, 0); 4];
            let mut count = 0;
            for (kind, unit) in graph.units(number).into_iter().enumerate() {
                let tally = &mut cursor.tallies[usize::from(unit)];
                let left = *tally - ONE - number;
                *tally = if links == Links::Static { *tally } else { left };
                let last = only(left).filter(|_| in_cells || kind > 0);
                found[count % 4] = (last.unwrap_or(0), unit);
                count += usize::from(last.is_some() & !self.has(Node::on(last.unwrap_or(0))));
            }
            for &(last, unit) in &found[..count] {
                if !self.has(Node::on(last)) && !self.turn_on(graph, last, unit) {
                    return;
                }
            }
        }
    }

    /// Turns off what a technique removes now that `parents` are off.
    #[inline(always)]
    pub(super) fn apply(&mut self, used: Use, parents: Numbers, victims: &[Number]) {
        let mut listed = [0; 729];
        let mut count = 0;
        parents.for_each(|parent| (listed[count], count) = (parent, count + 1));
        let weight = self.add_ancestor_set(&parents.0.as_chunks().0[..self.chunks], &listed[..count]);
        let cause = self.causes.len() as u16;
        self.causes.push(Cause { weight, reason: Reason::Use(self.uses.len() as u16) });
        self.uses.push((used, parents));
        // What is on has no rivals left by now, so no technique removes it.
        self.turn_off(victims, cause, weight + 1);
    }

    /// Adds the set for the next cause: `own`, and all that `parents` depend on. Returns its size.
    #[inline(always)]
    fn add_ancestor_set(&mut self, own: &[Chunk], parents: &[Number]) -> u16 {
        let mut size = 0;
        for (index, &own) in own.iter().enumerate() {
            let mut chunk = Register::new(own);
            for &parent in parents {
                let cause = usize::from(self.cause_of[usize::from(parent)]);
                let ([a, b, c, d], [e, f, g, h]) =
                    (chunk.words(), self.ancestor_sets[cause * self.chunks + index]);
                chunk = Register::new([a | e, b | f, c | g, d | h]);
            }
            self.ancestor_sets.push(chunk.words());
            size += chunk.words().into_iter().map(u64::count_ones).sum::<u32>();
        }
        size as u16
    }

    /// Turns on the last candidate of a unit. False at a contradiction.
    #[inline(always)]
    fn turn_on(&mut self, graph: &Graph, number: Number, unit: Unit) -> bool {
        // For a moment it has no cause, so that all members of the unit can count as its parents.
        let earlier = std::mem::take(&mut self.cause_of[usize::from(number)]);
        let weight = self.add_ancestor_set(graph.member_set(unit), graph.members(unit));
        self.cause_of[usize::from(number)] = earlier;
        self.add_on(number, Cause { weight, reason: Reason::On(number, Some(unit)) })
    }

    #[inline(always)]
    fn add_on(&mut self, number: Number, cause: Cause) -> bool {
        let end = End { node: Node::on(number), cause: self.causes.len() as u16 };
        self.causes.push(cause);
        if self.has(end.node.opposite()) {
            self.clash = Some(end);
            return false;
        }
        (self.weights[end.node.index()], self.cause_of[usize::from(number)]) = (cause.weight, end.cause);
        self.ons.push(number);
        true
    }

    /// False at a contradiction.
    #[inline(always)]
    fn turn_off(&mut self, numbers: &[Number], cause: u16, weight: u16) -> bool {
        let weights = self.weights.as_chunks_mut::<2>().0;
        let causes = &mut self.cause_of[..];
        let offs = &mut self.offs[..];
        let mut count = self.off_count;
        for &number in numbers {
            let [on, off] = &mut weights[usize::from(number)];
            if *on != ABSENT {
                self.clash = Some(End { node: Node::off(number), cause });
                break;
            }
            // Without a branch, since which are new cannot be predicted.
            let is_new = *off == ABSENT;
            let own_cause = &mut causes[usize::from(number)];
            (*off, *own_cause) = select_unpredictable(is_new, (weight, cause), (*off, *own_cause));
            offs[count] = number;
            count += usize::from(is_new);
        }
        self.off_count = count;
        self.clash.is_none()
    }

    #[inline(always)]
    pub(super) fn offs(&self) -> &[Number] {
        &self.offs[..self.off_count]
    }

    #[inline(always)]
    pub(super) fn has(&self, node: Node) -> bool {
        self.weights[node.index()] != ABSENT
    }

    /// The weights of both sides of its contradiction, or [`ABSENT`].
    #[inline(always)]
    pub(super) fn weight_of_clash(&self) -> u16 {
        self.clash.map_or(ABSENT, |clash| self.weight(clash) + self.weights[clash.node.opposite().index()])
    }

    /// A node with its cause. The run must have reached it.
    #[inline(always)]
    pub(super) fn end(&self, node: Node) -> End {
        End { node, cause: self.cause_of[usize::from(node.number())] }
    }

    #[inline(always)]
    fn weight(&self, end: End) -> u16 {
        self.causes[usize::from(end.cause)].weight + u16::from(!end.node.is_on())
    }

    /// A node's index in its queue: among those that are on, or among those that are off.
    pub(super) fn turn_of(&self, node: Node) -> usize {
        let queue = if node.is_on() { &self.ons } else { self.offs() };
        queue.iter().position(|&number| number == node.number()).unwrap_or(queue.len())
    }

    /// Visits a node's ancestors, and last the node.
    #[inline(always)]
    pub(super) fn for_each_behind(&self, end: End, mut visit: impl FnMut(End)) {
        let mut ancestors = Numbers::NONE;
        let set = &self.ancestor_sets[usize::from(end.cause) * self.chunks..][..self.chunks];
        ancestors.0.as_chunks_mut().0[..self.chunks].copy_from_slice(set);
        ancestors.for_each(|number| {
            let node = if self.has(Node::on(number)) { Node::on(number) } else { Node::off(number) };
            if !(end.node.is_on() && number == end.node.number()) {
                visit(self.end(node));
            }
        });
        visit(end);
    }

    /// The unit whose link turned a node on.
    #[inline(always)]
    pub(super) fn unit_of(&self, end: End) -> Option<Unit> {
        match self.causes[usize::from(end.cause)].reason {
            Reason::On(_, unit) if end.node.is_on() => unit,
            _ => None,
        }
    }

    /// The technique that turned a node off.
    #[inline(always)]
    pub(super) fn use_of(&self, end: End) -> Option<&Use> {
        match self.causes[usize::from(end.cause)].reason {
            Reason::Use(place) => Some(&self.uses[usize::from(place)].0),
            _ => None,
        }
    }

    /// All that leads to a node, each inference after those that it rests on.
    pub(super) fn trace(&self, graph: &Graph, end: End) -> Vec<Inference> {
        let mut ends = Vec::new();
        self.for_each_behind(end, |end| ends.push(end));
        ends.sort_by_key(|end| (end.cause, !end.node.is_on()));
        let inference = |end: End| {
            let mut parents = Vec::new();
            match self.causes[usize::from(end.cause)].reason {
                Reason::On(number, _) if !end.node.is_on() => parents.push(Node::on(number)),
                Reason::On(number, Some(unit)) => {
                    parents.extend(
                        graph.members(unit).iter().filter(|&&it| it != number).map(|&it| Node::off(it)),
                    );
                }
                Reason::Use(place) => {
                    self.uses[usize::from(place)].1.for_each(|it| parents.push(Node::off(it)))
                }
                Reason::On(_, None) | Reason::None => {}
            }
            Inference {
                claim: graph.claim(end.node),
                because: parents.into_iter().map(|parent| graph.claim(parent)).collect(),
                by: self.use_of(end).map(|used| used.method),
            }
        };
        ends.into_iter().map(inference).collect()
    }
}
