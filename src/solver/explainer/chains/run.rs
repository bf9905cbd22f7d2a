//! All that follows from one assumption, in the order in which it is reached.

use super::graph::{Graph, Node, Number, ONE, Tallies, Unit, only};
use super::set::Numbers;
use crate::solver::explainer::hint::{Inference, Method};

/// The weight of a node that a run has not reached.
pub(super) const ABSENT: u16 = u16::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Links {
    /// Those of the unchanged position.
    Static,
    /// Also those that the run's own removals make.
    Dynamic,
    /// The same, but never within a cell.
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
    /// Nothing: it is the cause of an assumption that is off.
    None,
    /// This candidate is on. It is assumed, or the last of a unit.
    On(Number, Option<Unit>),
    /// By its place among the run's uses.
    Use(u16),
}

/// A node that is on, or a use of a technique: the cause of that node, and of all that it turns off.
#[derive(Clone, Copy)]
struct Cause {
    /// The candidates of all nodes that it rests on. None is both on and off in one run.
    lineage: Numbers,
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
pub(super) struct Run {
    /// By node: the number of nodes among itself and its ancestors.
    pub weights: Vec<u16>,
    /// By candidate: the place of its node's cause.
    cause_of: Vec<u16>,
    causes: Vec<Cause>,
    /// With the candidates whose removal they rest on.
    uses: Vec<(Use, Numbers)>,
    ons: Vec<Number>,
    pub offs: Vec<Number>,
    /// The consequence whose opposite was in the run already.
    pub clash: Option<End>,
}

/// How far a run has got.
pub(super) struct Cursor {
    tallies: Tallies,
    next_on: usize,
    next_off: usize,
}

impl Run {
    /// Weights are compared so many at a time.
    pub(super) const CHUNK: usize = 32;

    #[inline(always)]
    pub(super) fn start(&mut self, graph: &Graph, assumption: Node) -> Cursor {
        self.weights.clear();
        self.weights.resize((2 * graph.len()).next_multiple_of(Self::CHUNK), ABSENT);
        self.cause_of.resize(graph.len(), 0);
        self.causes.clear();
        self.uses.clear();
        self.ons.clear();
        self.offs.clear();
        self.clash = None;
        let number = assumption.number();
        if assumption.is_on() {
            self.turn_on(number, None, Numbers::NONE);
        } else {
            self.causes.push(Cause { lineage: Numbers::NONE, weight: 0, reason: Reason::None });
            self.turn_off(number, 0, 1);
        }
        Cursor { tallies: graph.tallies, next_on: 0, next_off: 0 }
    }

    /// Follows links until they run out, or a contradiction stops the run.
    #[inline(always)]
    pub(super) fn advance(&mut self, graph: &Graph, links: Links, cursor: &mut Cursor) {
        let in_cells = links != Links::OneDigit;
        loop {
            while let Some(&number) = self.ons.get(cursor.next_on) {
                cursor.next_on += 1;
                let (cause, weight) =
                    (self.cause_of[usize::from(number)], self.weights[Node::on(number).index()]);
                for &rival in graph.rivals(number, in_cells) {
                    if !self.turn_off(rival, cause, weight + 1) {
                        return;
                    }
                }
            }
            let Some(&number) = self.offs.get(cursor.next_off) else { return };
            cursor.next_off += 1;
            for unit in graph.units(number).into_iter().skip(usize::from(!in_cells)) {
                let left = cursor.tallies[usize::from(unit)] - ONE - number;
                if links != Links::Static {
                    cursor.tallies[usize::from(unit)] = left;
                }
                let Some(last) = only(left).filter(|&last| !self.has(Node::on(last))) else { continue };
                let mut lineage = Numbers::NONE;
                for &member in graph.members(unit).iter().filter(|&&member| member != last) {
                    self.add_lineage(member, &mut lineage);
                }
                if !self.turn_on(last, Some(unit), lineage) {
                    return;
                }
            }
        }
    }

    /// Turns off what a technique removes now that `parents` are off.
    #[inline(always)]
    pub(super) fn apply(&mut self, used: Use, parents: Numbers, victims: impl IntoIterator<Item = Number>) {
        let mut lineage = Numbers::NONE;
        parents.for_each(|parent| self.add_lineage(parent, &mut lineage));
        let (cause, weight) = (self.causes.len() as u16, lineage.len());
        self.causes.push(Cause { lineage, weight, reason: Reason::Use(self.uses.len() as u16) });
        self.uses.push((used, parents));
        // What is on has no rivals left by now, so no technique removes it.
        victims.into_iter().for_each(|victim| _ = self.turn_off(victim, cause, weight + 1));
    }

    #[inline(always)]
    fn add_lineage(&self, number: Number, lineage: &mut Numbers) {
        *lineage |= &self.causes[usize::from(self.cause_of[usize::from(number)])].lineage;
        lineage.insert(number);
    }

    /// False at a contradiction.
    #[inline(always)]
    fn turn_on(&mut self, number: Number, unit: Option<Unit>, mut lineage: Numbers) -> bool {
        let (node, cause, weight) = (Node::on(number), self.causes.len() as u16, lineage.len() + 1);
        let fits = !self.has(node.opposite());
        if fits {
            lineage.insert(number);
            (self.weights[node.index()], self.cause_of[usize::from(number)]) = (weight, cause);
            self.ons.push(number);
        } else {
            self.clash = Some(End { node, cause });
        }
        self.causes.push(Cause { lineage, weight, reason: Reason::On(number, unit) });
        fits
    }

    /// False at a contradiction.
    #[inline(always)]
    fn turn_off(&mut self, number: Number, cause: u16, weight: u16) -> bool {
        let node = Node::off(number);
        if self.has(node.opposite()) {
            self.clash = Some(End { node, cause });
            return false;
        }
        if !self.has(node) {
            (self.weights[node.index()], self.cause_of[usize::from(number)]) = (weight, cause);
            self.offs.push(number);
        }
        true
    }

    #[inline(always)]
    pub(super) fn has(&self, node: Node) -> bool {
        self.weights[node.index()] != ABSENT
    }

    /// Whether anything followed from the assumption.
    #[inline(always)]
    pub(super) fn has_spread(&self) -> bool {
        self.ons.len() + self.offs.len() > 1
    }

    /// For a node of the run.
    #[inline(always)]
    pub(super) fn end(&self, node: Node) -> End {
        End { node, cause: self.cause_of[usize::from(node.number())] }
    }

    #[inline(always)]
    pub(super) fn weight(&self, end: End) -> u16 {
        self.causes[usize::from(end.cause)].weight + u16::from(!end.node.is_on())
    }

    /// How many nodes of its sign came before a node.
    pub(super) fn turn_of(&self, node: Node) -> usize {
        let queue = if node.is_on() { &self.ons } else { &self.offs };
        queue.iter().position(|&number| number == node.number()).unwrap_or(queue.len())
    }

    /// Visits a node's ancestors, and last the node.
    #[inline(always)]
    pub(super) fn for_each_behind(&self, end: End, mut visit: impl FnMut(End)) {
        self.causes[usize::from(end.cause)].lineage.for_each(|number| {
            let node = if self.has(Node::on(number)) { Node::on(number) } else { Node::off(number) };
            if node != end.node {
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
