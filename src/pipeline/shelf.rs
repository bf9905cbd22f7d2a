//! Holds the slots that are on their way between threads.
//!
//! Each job has its own type of slot. If slots went through the channels, the channels and the reordering would be
//! compiled again for each job, which took a twentieth of the build. So only tickets travel.

use std::sync::{Mutex, MutexGuard};

/// Stands for one item on a [`Shelf`].
pub(super) struct Ticket(usize);

pub(super) struct Shelf<T>(Mutex<Vec<Option<T>>>);

impl<T> Shelf<T> {
    pub(super) fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    pub(super) fn put(&self, item: T) -> Ticket {
        let mut places = self.places();
        let free = places.iter().position(Option::is_none).unwrap_or_else(|| {
            places.push(None);
            places.len() - 1
        });
        places[free] = Some(item);
        Ticket(free)
    }

    pub(super) fn take(&self, Ticket(place): Ticket) -> T {
        self.places()[place].take().expect("a ticket is used once")
    }

    fn places(&self) -> MutexGuard<'_, Vec<Option<T>>> {
        self.0.lock().expect("nothing panics under this lock")
    }
}
