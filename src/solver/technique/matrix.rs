//! The search that subsets and fish share.
//!
//! Cells against digits in one house, and rows against columns for one digit, are both 9×9 matrices of which
//! the solution keeps one entry in each row and each column. So if n rows have all their entries in n columns,
//! they use those columns up, and every other row loses them.

/// Nine rows of nine bits.
#[derive(Clone, Copy)]
pub(crate) struct BitMatrix(pub [u16; 9]);

/// A table, because a plain x86-64 build has no instruction that counts bits.
static SIZES: [u8; 512] = {
    let mut sizes = [0; 512];
    let mut set = 0;
    while set < 512 {
        sizes[set] = set.count_ones() as u8;
        set += 1;
    }
    sizes
};

#[inline]
pub(crate) fn size(set: u16) -> usize {
    SIZES[usize::from(set) % 512].into()
}

/// The indices of a set's bits.
#[inline]
pub(crate) fn members(mut set: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        first
    })
}

impl BitMatrix {
    #[inline]
    pub(super) fn transposed(&self) -> Self {
        let mut columns = [0; 9];
        for (index, row) in self.0.iter().enumerate() {
            for (place, column) in columns.iter_mut().enumerate() {
                *column |= (row >> place & 1) << index;
            }
        }
        Self(columns)
    }

    /// Visits each set of `n` rows, all with at least `least` entries, whose entries lie in exactly `n`
    /// columns. The visitor gets the rows and the columns. It may miss sets that leave nothing to remove.
    #[inline]
    pub(crate) fn locked_sets(&self, n: usize, least: usize, mut visit: impl FnMut(u16, u16)) {
        let mut eligible = 0;
        let mut filled = 0;
        for (index, &row) in self.0.iter().enumerate() {
            eligible |= u16::from((least <= size(row)) & (size(row) <= n)) << index;
            filled += usize::from(row != 0);
        }
        if filled > n {
            self.extend(n, (0, 0), eligible, &mut visit);
        }
    }

    fn extend(
        &self,
        n: usize,
        (rows, columns): (u16, u16),
        mut eligible: u16,
        visit: &mut impl FnMut(u16, u16),
    ) {
        let missing = n - size(rows);
        while size(eligible) >= missing {
            let row = eligible.trailing_zeros() as usize;
            eligible &= eligible - 1;
            let rows = rows | 1 << row;
            let columns = columns | self.0[row];
            if missing > 1 {
                let fitting = eligible & self.rows_that_fit(columns, n);
                if size(fitting) >= missing - 1 {
                    self.extend(n, (rows, columns), fitting, visit);
                }
            } else if size(columns) == n {
                visit(rows, columns);
            }
        }
    }

    /// The rows that can join `columns` without making them more than `n`.
    #[inline]
    fn rows_that_fit(&self, columns: u16, n: usize) -> u16 {
        self.0.iter().rev().fold(0, |rows, &row| rows * 2 + u16::from(size(columns | row) <= n))
    }
}
