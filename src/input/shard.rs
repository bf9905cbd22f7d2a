//! Which bytes of the inputs belong to one of N shards.
//!
//! Plain files are taken as one long text, and each shard gets one range of it. A stream has no known length, so it
//! is dealt out in rounds, with one *stripe* of bytes for each shard.
//!
//! A record belongs to the shard that has the byte which completes the record. The parsers give the same records
//! however the bytes arrive, so the division depends only on the input and on N.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::error::{Error, ErrorKind};

/// The smallest and the largest stripe. The first stripes are about one line, so that short lists are shared out too.
/// Later ones grow to about a batch.
const STRIPE_BYTES: Range<u64> = 82..2 << 20;
/// A stripe is at most one part in this many of the bytes that each shard has had so far, which bounds the imbalance.
const STRIPE_GROWTH: u64 = 8;

/// One of N shares of the input. Together they have exactly the records of the whole.
///
/// ```
/// use ninefold::input::Shard;
///
/// assert_eq!("2/8".parse::<Shard>()?, Shard::new(2, 8)?);
/// assert!(Shard::new(0, 8).is_err());
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    pub(crate) const MAX_COUNT: u64 = 1_000_000_000;

    /// Share `index` of `count`, from 1.
    ///
    /// # Errors
    ///
    /// There is no such share, or there are more than a billion.
    pub fn new(index: u64, count: u64) -> Result<Self, Error> {
        if !(1..=Self::MAX_COUNT).contains(&count) {
            return Err(ErrorKind::Request
                .because(format!("the number of shards must be from 1 to {}", Self::MAX_COUNT)));
        }
        if !(1..=count).contains(&index) {
            return Err(ErrorKind::Request.because(format!(
                "there is no shard {index} of {count}: they go from 1/{count} to {count}/{count}"
            )));
        }
        Ok(Self { index, count })
    }

    pub(crate) fn index(self) -> u64 {
        self.index
    }

    pub(crate) fn count(self) -> u64 {
        self.count
    }

    /// This shard's share of each input. `sizes` has the size of each plain file, and `None` for each stream.
    pub(super) fn shares(self, sizes: &[Option<u64>]) -> Vec<Share> {
        let total: u128 = sizes.iter().flatten().map(|&size| u128::from(size)).sum();
        let cut = |index: u64| total * u128::from(index) / u128::from(self.count);
        let mut before = 0;
        let share = |size: &Option<u64>| {
            let Some(size) = *size else { return Share::Stripes { shard: self, round: 0 } };
            let within = |index| cut(index).saturating_sub(before).min(size.into()) as u64;
            let range = within(self.index - 1)..within(self.index);
            before += u128::from(size);
            Share::Range { range: if range.start == size { 0..0 } else { range }, size }
        };
        sizes.iter().map(share).collect()
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let numbers =
            text.split_once('/').and_then(|(i, n)| i.trim().parse().ok().zip(n.trim().parse().ok()));
        let (index, count) = numbers.ok_or_else(|| {
            ErrorKind::Request.because("write a shard as I/N, such as 1/8 for the first of eight")
        })?;
        Self::new(index, count)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}/{}", self.index, self.count)
    }
}

/// The part of one input's text whose records a reader returns.
#[derive(Clone)]
pub(super) enum Share {
    All,
    /// A range of a plain file that has `size` bytes.
    Range {
        range: Range<u64>,
        size: u64,
    },
    /// One stripe in each round of a stream. `round` is the offset at which the current round starts.
    Stripes {
        shard: Shard,
        round: u64,
    },
}

/// Whether the next bytes of a text belong to this shard or to others, and how many of them do.
pub(super) enum Stretch {
    Own(u64),
    Foreign(u64),
    /// Nothing further belongs to the shard.
    Beyond,
}

impl Share {
    /// The stretch that starts at `offset`. The offset must not decrease from one call to the next.
    pub(super) fn at(&mut self, offset: u64) -> Stretch {
        match self {
            Self::All => Stretch::Own(u64::MAX),
            Self::Range { range, .. } if offset < range.start => Stretch::Foreign(range.start - offset),
            // The shard with the last byte also gets any record that only the end of the text completes.
            Self::Range { range, size } if range.end == *size => Stretch::Own(u64::MAX),
            Self::Range { range, .. } if offset < range.end => Stretch::Own(range.end - offset),
            Self::Range { .. } => Stretch::Beyond,
            Self::Stripes { shard, round } => loop {
                let stripe =
                    (*round / shard.count / STRIPE_GROWTH).clamp(STRIPE_BYTES.start, STRIPE_BYTES.end);
                let start = *round + (shard.index - 1) * stripe;
                if offset < start {
                    return Stretch::Foreign(start - offset);
                } else if offset < start + stripe {
                    return Stretch::Own(start + stripe - offset);
                }
                *round += shard.count * stripe;
            },
        }
    }

    /// How many of a file's `size` bytes count towards progress.
    pub(super) fn work(&self, size: Option<u64>) -> Option<u64> {
        if let Self::Range { range, .. } = self { Some(range.end - range.start) } else { size }
    }
}
