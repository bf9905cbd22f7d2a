//! Tests all sets of `N` rows at once for being the base of a finned fish. There are at most 126, and each has a bit.

use super::THIRDS;
use crate::solver::technique::matrix::{BitMatrix, size};

struct BaseSets {
    /// The rows of each set.
    rows: [u16; 128],
    /// For any rows: the sets that have one of them, and the sets that lack one.
    having: [u128; 512],
    lacking: [u128; 512],
}

static SETS: [BaseSets; 3] = [BaseSets::of_size(2), BaseSets::of_size(3), BaseSets::of_size(4)];

impl BaseSets {
    const fn of_size(n: u32) -> Self {
        let mut sets = Self { rows: [0; 128], having: [0; 512], lacking: [0; 512] };
        let mut rows = 0usize;
        let mut count = 0;
        while rows < 512 {
            if rows.count_ones() == n {
                sets.rows[count] = rows as u16;
                let mut row = 1;
                while row < 512 {
                    sets.having[row] |= ((rows & row != 0) as u128) << count;
                    row *= 2;
                }
                count += 1;
            }
            rows += 1;
        }
        rows = 1;
        while rows < 512 {
            let first = sets.having[1 << rows.trailing_zeros()];
            let rest = rows & (rows - 1);
            sets.having[rows] = first | sets.having[rest];
            sets.lacking[rows] = !first | sets.lacking[rest];
            rows += 1;
        }
        sets
    }
}

/// Visits the sets of rows with two or more spots each that have one or two columns too many, where that surplus
/// could be fins, in a box that has a spot to lose.
#[inline]
pub(super) fn each_likely_base<const N: usize>(
    rows: &BitMatrix,
    columns: &BitMatrix,
    mut visit: impl FnMut(u16),
) {
    let sets = &SETS[N - 2];
    let having = |rows: u16| sets.having[usize::from(rows) % 512];
    let thin = rows.0.iter().rev().fold(0, |thin, &row| thin * 2 + u16::from(size(row) < 2));
    let eligible = having(0o777) & !having(thin);
    if eligible == 0 {
        return;
    }
    let mut touching = [0; 9];
    for (touching, &column) in touching.iter_mut().zip(&columns.0) {
        *touching = having(column);
    }
    let counts = count(&touching);
    let one_over = eligible & equal(counts, N + 1);
    let two_over = eligible & equal(counts, N + 2);
    if one_over | two_over == 0 {
        return;
    }
    let mut likely = 0;
    for first in [0, 3, 6] {
        for band in THIRDS {
            let fin = |at: usize| touching[first + at] & !having(columns.0[first + at] & !band);
            let target =
                |at: usize| touching[first + at] & sets.lacking[usize::from(columns.0[first + at] & band)];
            let a = fin(0);
            let b = fin(1);
            let c = fin(2);
            let x = target(0);
            let y = target(1);
            let z = target(2);
            likely |= one_over & (x & (b | c) | y & (a | c) | z & (a | b));
            likely |= two_over & (x & b & c | y & a & c | z & a & b);
        }
    }
    while likely != 0 {
        visit(sets.rows[likely.trailing_zeros() as usize]);
        likely &= likely - 1;
    }
}

/// For each bit, how many of the words have it: three binary digits, so 8 and 9 come out as 0 and 1.
#[inline(always)]
fn count(words: &[u128; 9]) -> [u128; 3] {
    let add = |a: u128, b: u128, c: u128| (a ^ b ^ c, a & b | c & (a ^ b));
    let triple = |at: usize| add(words[at], words[at + 1], words[at + 2]);
    let a = triple(0);
    let b = triple(3);
    let c = triple(6);
    let (ones, carry) = add(a.0, b.0, c.0);
    let (twos, fours) = add(a.1, b.1, c.1);
    [ones, twos ^ carry, fours ^ (twos & carry)]
}

#[inline(always)]
fn equal(counts: [u128; 3], number: usize) -> u128 {
    let digit = |at: usize| if number >> at & 1 == 1 { counts[at] } else { !counts[at] };
    digit(0) & digit(1) & digit(2)
}
