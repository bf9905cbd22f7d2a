//! Every public item of release 0.1.0, used as a program may use it. If this file no longer compiles, such a program
//! does not either. Add to it with each release, and change nothing in it.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use ninefold::{
    Backend, BackendError, Classifier, Grade, Ordering, ParseOrderingError, ParsePuzzleError, Puzzle, Record,
    Solutions, Status, Technique, solve, solve_all,
};

/// The type has these traits, and those that every released type has.
macro_rules! implements {
    ($type:ty: $($bounds:tt)*) => {
        const _: () = {
            const fn holds<T>()
            where
                T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static + $($bounds)*,
            {
            }
            holds::<$type>();
        };
    };
}

implements!(Backend: Copy + Eq + Hash + Default + Display + FromStr<Err = BackendError>);
implements!(BackendError: Eq + Error);
implements!(Classifier: Default);
implements!(Grade: Copy + Ord + Hash + Display + FromStr<Err = ParseOrderingError>);
implements!(Ordering: Eq + Hash + Default + Display + FromStr<Err = ParseOrderingError>);
implements!(ParseOrderingError: Eq + Error);
implements!(ParsePuzzleError: Eq + Error);
implements!(Puzzle: Eq + Hash + Display + FromStr<Err = ParsePuzzleError>);
implements!(Record: Eq);
implements!(Solutions: Eq);
implements!(Status: Copy + Eq + Hash + Display);
implements!(Technique: Eq + Hash + Display + FromStr<Err = ParseOrderingError>);

const _: fn(&Puzzle) -> Solutions = solve;
const _: fn(&[Puzzle]) -> Vec<Solutions> = solve_all;

const _: fn() -> Vec<Backend> = Backend::available;
const _: fn(Backend) -> &'static str = Backend::name;

const _: fn(Ordering) -> Classifier = Classifier::new;
const _: fn(Classifier, Backend) -> Classifier = Classifier::backend;
const _: fn(Classifier, bool) -> Classifier = Classifier::counts;
const _: fn(Classifier, bool) -> Classifier = Classifier::essential;
const _: fn(Classifier, bool) -> Classifier = Classifier::assume_unique;
const _: fn(&Classifier, &Puzzle) -> Record = Classifier::classify;
const _: fn(&Classifier, &[Puzzle]) -> Vec<Record> = Classifier::classify_all;

const _: [Grade; 5] = Grade::ALL;
const _: fn(Grade) -> &'static str = Grade::name;

const _: fn(&Ordering) -> &[Technique] = Ordering::techniques;
const _: fn() -> Option<(&'static str, &'static str)> = || shareable(Ordering::presets()).next();

const _: fn(u64) -> Puzzle = Puzzle::random_minimal;
const _: fn(&Puzzle, u64) -> Puzzle = Puzzle::random_isomorph;
const _: fn(&Puzzle) -> Puzzle = Puzzle::canonical;
const _: fn(&Puzzle) -> u8 = Puzzle::clues;

const _: fn(&Record) -> Status = Record::status;
const _: fn(&Record) -> u8 = Record::clues;
const _: fn(&Record) -> Option<Grade> = Record::grade;
const _: fn(&Record) -> Option<&Technique> = Record::hardest;
const _: fn(&Record) -> Option<Vec<&Technique>> = Record::used;
const _: fn(&Record) -> Option<u8> = Record::open;
const _: fn(&Record) -> Option<u16> = Record::candidates;
const _: fn(&Record) -> Option<Sweeps<'_>> = Record::sweeps;
const _: fn(&Record) -> Option<Vec<&Technique>> = Record::essential;

const _: fn(Status) -> &'static str = Status::name;

const _: fn() -> Option<Technique> = || shareable(Technique::all()).next();
const _: fn(&Technique) -> &str = Technique::name;
const _: fn(&Technique) -> Grade = Technique::grade;
const _: fn(&Technique) -> &'static str = Technique::summary;
const _: fn(&Technique) -> bool = Technique::takes_limit;

type Sweeps<'a> = Vec<(&'a Technique, u16)>;

/// An `impl Trait` shows its auto traits, so they are part of the interface.
fn shareable<T: Send + Sync + Unpin + 'static>(value: T) -> T {
    value
}

#[test]
fn enums_keep_their_variants_and_numbers() {
    let grade = |grade| match grade {
        Grade::Easy => 0,
        Grade::Medium => 1,
        Grade::Hard => 2,
        Grade::Fiendish => 3,
        Grade::Extreme => 4,
    };
    assert_eq!(Grade::ALL.map(grade), [0, 1, 2, 3, 4]);
    assert_eq!(Grade::ALL.map(|grade| grade as u8), [0, 1, 2, 3, 4]);
    assert!(Grade::ALL.is_sorted());

    for status in [Status::Solved, Status::Stuck, Status::NoSolution, Status::MultipleSolutions] {
        let expected = match status {
            Status::Solved => (0, "solved"),
            Status::Stuck => (1, "stuck"),
            Status::NoSolution => (2, "no-solution"),
            Status::MultipleSolutions => (3, "multiple-solutions"),
        };
        assert_eq!((status as u8, status.name()), expected);
    }

    let clues = match solve(&Puzzle::random_minimal(1)) {
        Solutions::One(grid) => Puzzle::clues(&grid),
        Solutions::None | Solutions::Several => 0,
    };
    assert_eq!(clues, 81);
}
