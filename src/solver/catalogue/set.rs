//! Some of an ordering's techniques.

/// A set of places in an ordering: a place is its bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TechniqueSet(pub u128);

impl TechniqueSet {
    #[inline]
    pub(crate) fn contains(self, place: usize) -> bool {
        self.0 >> place & 1 != 0
    }

    #[inline]
    pub(crate) fn insert(&mut self, place: usize) {
        self.0 |= 1 << place;
    }

    #[inline]
    pub(crate) fn last(self) -> Option<usize> {
        self.0.checked_ilog2().map(|place| place as usize)
    }

    /// The places, first to last.
    #[inline]
    pub(crate) fn iter(self) -> impl Iterator<Item = usize> + Clone {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let first = (rest != 0).then(|| rest.trailing_zeros() as usize);
            rest &= rest.wrapping_sub(1);
            first
        })
    }

    /// How many places its nearest member is from this one. It is 0 without members.
    #[cfg(feature = "jobs")]
    pub(crate) fn distance_to(self, place: usize) -> usize {
        self.iter().map(|member| member.abs_diff(place)).min().unwrap_or(0)
    }
}

impl FromIterator<usize> for TechniqueSet {
    fn from_iter<I: IntoIterator<Item = usize>>(places: I) -> Self {
        Self(places.into_iter().fold(0, |set, place| set | 1 << place))
    }
}
