//! The scale.

/// A rating in tenths: 72 is 7.2.
pub(crate) type Tenths = u8;

/// What a puzzle rates if no technique helps.
pub(crate) const UNSOLVED: Tenths = 200;

/// A puzzle's three ratings, or a limit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Ratings {
    /// Of the hardest step.
    pub er: Tenths,
    /// Of the hardest step up to the first placement.
    pub ep: Tenths,
    /// Of the first step.
    pub ed: Tenths,
}

impl Ratings {
    /// As limits: all three in full.
    #[cfg(feature = "jobs")]
    pub(crate) const ALL: Self = Self { er: UNSOLVED, ep: UNSOLVED, ed: UNSOLVED };
}

/// The ratings of a path so far.
#[derive(Default)]
pub(super) struct Progress {
    pub er: Tenths,
    pub ep: Option<Tenths>,
    pub ed: Option<Tenths>,
}

impl Progress {
    pub(super) fn step(&mut self, rating: Tenths, places: bool) {
        self.er = self.er.max(rating);
        self.ed.get_or_insert(rating);
        if places {
            self.ep.get_or_insert(self.er);
        }
    }

    /// The rating past which nothing that is still open needs to be known.
    pub(super) fn ceiling(&self, limits: Ratings) -> Tenths {
        let if_open = |value: Option<Tenths>, limit| if value.is_none() { limit } else { 0 };
        limits.er.max(if_open(self.ep, limits.ep)).max(if_open(self.ed, limits.ed))
    }

    /// The ratings, if the path ends with a step of at least `last`.
    pub(super) fn ending_at(&self, last: Tenths) -> Ratings {
        let er = self.er.max(last);
        Ratings { er, ep: self.ep.unwrap_or(er), ed: self.ed.unwrap_or(er) }
    }
}

/// What a chain adds for its complexity: a tenth for each of 4, 6, 8, 12, 16, 24, … that it exceeds by more than 2.
pub(super) fn for_length(complexity: u16) -> Tenths {
    let Some(length @ 4..) = complexity.checked_sub(3) else { return 0 };
    let doublings = length.ilog2();
    (2 * doublings - 3) as Tenths + (length >> (doublings - 1) & 1) as Tenths
}
