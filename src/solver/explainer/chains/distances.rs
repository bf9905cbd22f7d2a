//! How many strong links lie between each candidate and each victim of multiple chains.
//!
//! A static path from a candidate that is on to a victim that is off is, read backwards, a path from the victim to the
//! candidate. Victims are few, so the searches start from them.

use super::graph::{Graph, Number};
use crate::solver::technique::Depths;

#[derive(Default)]
pub(super) struct Distances {
    width: usize,
    /// A row for each candidate, with a column for each victim.
    rows: Vec<u8>,
    /// By candidate.
    partners: Vec<([Number; 4], usize)>,
    /// By candidate, the last column in whose search it was on.
    last_on: Vec<usize>,
    ons: Vec<Number>,
    offs: Vec<Number>,
}

impl Distances {
    /// For each victim, the fewest strong links, or [`Depths::NEVER`]. Its length is a multiple of 32.
    #[inline(always)]
    pub(super) fn from(&self, number: Number) -> &[u8] {
        &self.rows[usize::from(number) * self.width..][..self.width]
    }

    #[inline(always)]
    pub(super) fn measure(&mut self, graph: &Graph, victims: &[Number]) {
        self.width = victims.len().next_multiple_of(32);
        self.rows.clear();
        self.rows.resize(graph.len() * self.width, Depths::NEVER);
        self.last_on.clear();
        self.last_on.resize(graph.len(), usize::MAX);
        // Each entry is written before it is known to be new, so there is room to spare.
        self.ons.resize(graph.len() + 1, 0);
        self.offs.resize(graph.len() + 1, 0);
        self.partners.clear();
        for number in graph.numbers() {
            self.partners.push(graph.partners(number));
        }
        for (column, &victim) in victims.iter().enumerate() {
            self.search(graph, column, victim);
        }
    }

    /// Breadth first, and without branches on what is new, which cannot be predicted.
    #[inline(always)]
    fn search(&mut self, graph: &Graph, column: usize, victim: Number) {
        let Self { width, rows, partners, last_on, ons, offs } = self;
        let (rows, partners, last_on) = (&mut rows[column..], &partners[..], &mut last_on[..]);
        let (ons, offs) = (&mut ons[..], &mut offs[..]);
        ons[0] = victim;
        last_on[usize::from(victim)] = column;
        let mut on_count = 1;
        let mut links = 0;
        while on_count > 0 {
            let mut off_count = 0;
            for &on in &ons[..on_count] {
                for &rival in graph.rivals(on, true) {
                    let distance = &mut rows[usize::from(rival) * *width];
                    offs[off_count] = rival;
                    off_count +=
                        usize::from((*distance == Depths::NEVER) & (partners[usize::from(rival)].1 > 0));
                    *distance = links.min(*distance);
                }
            }
            on_count = 0;
            for &off in &offs[..off_count] {
                let (partners, count) = &partners[usize::from(off)];
                for &partner in &partners[..*count] {
                    ons[on_count] = partner;
                    on_count +=
                        usize::from(std::mem::replace(&mut last_on[usize::from(partner)], column) != column);
                }
            }
            // Nine of them must add up to less than never. A lesser value is still a lower bound.
            links = (links + 1).min(Depths::NEVER / 9 - 1);
        }
    }
}
