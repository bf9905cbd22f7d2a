//! The shortest chains from one supposed candidate, for explanations.

use std::collections::VecDeque;
use std::iter;

use super::graph::InferenceGraph;
use crate::solver::technique::Node;

/// A node's place, and whether it is true.
type Literal = (usize, bool);

pub(super) struct Trace<'a> {
    graph: &'a InferenceGraph,
    supposed: Node,
    /// For each node when false and when true: if that follows, the node that makes it so, unless the supposed does.
    causes: Vec<[Option<Option<usize>>; 2]>,
    /// The nearest first.
    reached: Vec<Literal>,
}

impl<'a> Trace<'a> {
    pub(super) fn new(graph: &'a InferenceGraph, supposed: Node) -> Self {
        let mut neighbours = vec![[Vec::new(), Vec::new()]; graph.nodes.len()];
        for (is_true, links) in [&graph.strong, &graph.weak].into_iter().enumerate() {
            for [a, b] in links.iter().map(|link| link.map(usize::from)) {
                neighbours[a][is_true].push(b);
                neighbours[b][is_true].push(a);
            }
        }
        let mut trace =
            Self { graph, supposed, causes: vec![[None; 2]; graph.nodes.len()], reached: Vec::new() };
        let excluded = (0..graph.nodes.len()).filter(|&node| supposed.excludes(graph.nodes[node]));
        let mut waiting: VecDeque<_> = excluded.map(|node| ((node, false), None)).collect();
        while let Some(((node, is_true), cause)) = waiting.pop_front() {
            let known = &mut trace.causes[node][usize::from(is_true)];
            if known.is_none() {
                *known = Some(cause);
                trace.reached.push((node, is_true));
                waiting.extend(
                    neighbours[node][usize::from(is_true)].iter().map(|&next| ((next, !is_true), Some(node))),
                );
            }
        }
        trace
    }

    /// A chain whose ends are both weakly linked to the supposed candidate.
    pub(super) fn refutation(&self) -> Option<Vec<Node>> {
        let refutes =
            |&&(node, is_true): &&Literal| is_true && self.graph.nodes[node].excludes(self.supposed);
        Some(self.path_from(*self.reached.iter().find(refutes)?).collect())
    }

    /// The chain by which a node rules out the supposed candidate, both included.
    pub(super) fn back_from(&self, node: usize) -> Option<Vec<Node>> {
        self.causes[node][0].map(|_| self.path_from((node, false)).chain([self.supposed]).collect())
    }

    fn path_from(&self, state: Literal) -> impl Iterator<Item = Node> {
        let cause =
            |&(node, is_true): &Literal| Some((self.causes[node][usize::from(is_true)].flatten()?, !is_true));
        iter::successors(Some(state), cause).map(|(node, _)| self.graph.nodes[node])
    }
}
