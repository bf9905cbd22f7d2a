//! Nested loops whose inner one is short, without a mispredicted branch each time that it ends.

/// Steps each item that comes with `true`, in turns, until its step returns `false`. At most `N` items come.
#[inline(always)]
pub(super) fn work_off<T: Copy + Default, const N: usize>(
    items: impl Iterator<Item = (T, bool)>,
    mut step: impl FnMut(&mut T) -> bool,
) {
    let (mut list, mut len) = ([T::default(); N], 0);
    for (item, wanted) in items {
        list[len] = item;
        len += usize::from(wanted);
    }
    while len > 0 {
        for index in 0..std::mem::take(&mut len) {
            let mut item = list[index];
            let more = step(&mut item);
            list[len] = item;
            len += usize::from(more);
        }
    }
}
