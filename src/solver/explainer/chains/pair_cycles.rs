//! Narrows the search for Y-cycles to the cells where one may remove something.
//!
//! 1. Drop each cell with a digit that no other such cell in its houses has, until none is left to drop.
//! 2. Work out which candidates turn on which others, by Warshall's transitive closure on 64-bit masks.
//! 3. Keep each strongly connected component whose two sides both see some candidate.

use crate::solver::explainer::board::Board;
use crate::solver::grid::{Cell, Cells, Digit};
use crate::solver::technique::spots::HouseKind;

/// `pairs` holds the candidates of the cells that have two, by digit. The result keeps at least those on a cycle
/// with a victim, and the rest of their strongly connected components.
#[inline(always)]
pub(super) fn on_useful_cycles(board: &Board, mut pairs: [Cells; 9]) -> [Cells; 9] {
    // A cycle enters a cell by one digit and leaves by the other.
    let cells = loop {
        let mut ends = Cells::NONE;
        let mut cells = Cells::NONE;
        for &spots in &pairs {
            ends |= HouseKind::Row.lone(spots) & HouseKind::Column.lone(spots) & HouseKind::Block.lone(spots);
            cells |= spots;
        }
        if ends.is_empty() {
            break cells;
        }
        pairs.iter_mut().for_each(|spots| *spots -= ends);
    };
    if cells.len() > 32 {
        return pairs;
    }

    // A cell's two candidates get neighbouring bits. `reach[n]` has those that are on once candidate `n` is.
    let mut firsts = [0; 81];
    let mut nodes = [(Cell::default(), Digit::default()); 64];
    let mut count = 0;
    cells.for_each(|cell| {
        let marks = board.marks(cell).0;
        firsts[cell.index()] = count as u8;
        nodes[count % 64] = (cell, Digit::new(marks.trailing_zeros() as usize));
        nodes[(count + 1) % 64] = (cell, Digit::new(marks.ilog2() as usize));
        count += 2;
    });
    let mut reach = [0u64; 64];
    for (reach, &(cell, digit)) in reach.iter_mut().zip(&nodes[..count]) {
        (pairs[digit.index()] & cell.peers()).for_each(|peer| {
            let first = usize::from(firsts[peer.index()]);
            *reach |= 1 << (first + usize::from(nodes[first % 64].1 == digit));
        });
    }
    for between in 0..count {
        let onward = reach[between];
        for reach in &mut reach[..count.next_multiple_of(4)] {
            *reach |= onward & (*reach >> between & 1).wrapping_neg();
        }
    }

    // The candidates of one component all have the same `reach`.
    let mut useful = Cells::NONE;
    let mut done = 0u64;
    for first in (0..count).filter(|&node| reach[node] >> node & 1 != 0) {
        if done >> first & 1 != 0 {
            continue;
        }
        let mut seeing = [[Cells::NONE; 9]; 2];
        let mut cells = Cells::NONE;
        let mut victims = Cells::NONE;
        for node in
            (first..count).filter(|&node| reach[node] == reach[first] && reach[first] >> node & 1 != 0)
        {
            done |= 1 << node | 1 << (node ^ 1);
            let cell = nodes[node].0;
            cells |= cell.alone();
            for (side, (_, digit)) in [nodes[node], nodes[node ^ 1]].into_iter().enumerate() {
                victims |= seeing[1 - side][digit.index()] & cell.peers();
                seeing[side][digit.index()] |= cell.peers() & board.spots(digit);
            }
        }
        if !victims.is_empty() {
            useful |= cells;
        }
    }
    pairs.map(|spots| spots & useful)
}
