//! Cuts an ordering into stages. Each stage has a queue, and runs when that can fill the lanes.
//!
//! A puzzle on which a technique fires goes back to the first stage, and any other goes on to the next. For
//! `human` the stages are:
//!
//! 1. singles until they stall, then pointing and claiming
//! 2. pairs
//! 3. larger subsets and X-wings in lanes, then the other single-digit patterns puzzle by puzzle
//! 4. wings in lanes, then chains puzzle by puzzle
//! 5. the solution count

use super::Settings;
use super::screens::Screens;
use crate::solver::catalogue::{Shape, Technique};
use crate::solver::lanes::{Interaction, Matrices, SetSearch};

pub(super) struct Plan {
    /// The singles at the head of the ordering, which open the first stage.
    pub singles: Singles,
    pub stages: Vec<Stage>,
    /// These tell finders on which digits there is something to find.
    pub screens: Screens,
}

/// The places of the singles that lead the ordering.
#[derive(Clone, Copy, Default)]
pub(super) struct Singles {
    pub naked: Option<usize>,
    pub hidden: Option<usize>,
}

pub(super) enum Stage {
    Sweeps(Sweeps),
    /// Lets only puzzles with one solution pass.
    Count,
    Trial {
        place: usize,
        depth: usize,
    },
}

#[derive(Default)]
pub(super) struct Sweeps {
    pub steps: Vec<Step>,
    /// How many of the steps, from the first, run in lanes.
    pub in_lanes: usize,
    /// Whether it is the first stage to ask a screen. Later ones get the puzzles unchanged, and use its answers.
    pub runs_screens: bool,
}

pub(super) struct Step {
    pub place: usize,
    pub technique: Technique,
    pub kernel: Option<Kernel>,
    /// The screen that tells its finder where to look.
    pub screen: Option<usize>,
}

/// A technique's sweep in lanes.
pub(super) enum Kernel {
    NakedSingle,
    HiddenSingle,
    Interaction(Interaction),
    /// One entry for each size.
    Sets(Vec<SetSearch>),
    XyWing,
    XyzWing,
}

/// How often a technique tends to fire. After one that fires often, few lanes would be left for a rarer one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Frequency {
    Constant,
    Common,
    Rare,
}

impl Plan {
    pub(super) fn new(settings: &Settings) -> Self {
        let mut plan = Self {
            singles: Singles::default(),
            stages: vec![Stage::Sweeps(Sweeps::default())],
            screens: Screens::default(),
        };
        let (mut leading, mut frequency, mut needs_count) =
            (true, Frequency::Constant, !settings.assume_unique);
        for (place, technique) in settings.ordering.techniques().iter().enumerate() {
            match technique.shape() {
                Shape::NakedSingle if leading => plan.singles.naked = Some(place),
                Shape::HiddenSingle if leading => plan.singles.hidden = Some(place),
                Shape::Trial(depth) => {
                    leading = false;
                    // Counting first spares improper puzzles the trials, and tells which candidates are true.
                    if std::mem::take(&mut needs_count) {
                        plan.stages.push(Stage::Count);
                    }
                    plan.stages.push(Stage::Trial { place, depth });
                }
                shape => {
                    leading = false;
                    if shape == Shape::Uniqueness
                        && !plan.stages.iter().any(|stage| matches!(stage, Stage::Count))
                    {
                        plan.stages.push(Stage::Count);
                        needs_count = false;
                    }
                    let kernel = Kernel::of(shape, &settings.ordering.techniques()[..place]);
                    let previous = std::mem::replace(&mut frequency, Frequency::of(shape));
                    let joins = matches!(plan.stages.last(), Some(Stage::Sweeps(last)) if last.can_take(shape, &kernel));
                    if previous != frequency || !joins {
                        plan.stages.push(Stage::Sweeps(Sweeps::default()));
                    }
                    if let Some(Stage::Sweeps(sweeps)) = plan.stages.last_mut() {
                        sweeps.push(place, technique, kernel, &mut plan.screens);
                    }
                }
            }
        }
        if needs_count {
            plan.stages.push(Stage::Count);
        }
        plan
    }
}

impl Sweeps {
    /// Once the puzzles have left the lanes for a finder, a kernel needs a new stage. Fish have their screen.
    fn can_take(&self, shape: Shape, kernel: &Option<Kernel>) -> bool {
        self.in_lanes == self.steps.len() || kernel.is_none() || matches!(shape, Shape::Fish(_))
    }

    fn push(&mut self, place: usize, technique: &Technique, kernel: Option<Kernel>, screens: &mut Screens) {
        let is_first = screens.is_empty();
        let screen = match (&kernel, technique.shape()) {
            (Some(_), _) if self.in_lanes == self.steps.len() => {
                self.in_lanes += 1;
                None
            }
            (Some(Kernel::Sets(sets)), Shape::Fish(_)) => Some(screens.add_fish(place, sets[0])),
            (_, Shape::XChain) => screens.add_x_chain(technique.limit()),
            _ => None,
        };
        self.runs_screens |= is_first && screen.is_some();
        self.steps.push(Step { place, technique: technique.clone(), kernel, screen });
    }
}

impl Kernel {
    fn of(shape: Shape, earlier: &[Technique]) -> Option<Self> {
        let sets = |matrices, (smallest, largest)| {
            Some(Self::Sets((smallest..=largest).map(|size| sets_after(earlier, matrices, size)).collect()))
        };
        let houses_are_clear = [Shape::Pointing, Shape::Claiming, Shape::NakedSubset((3, 3))]
            .iter()
            .all(|&needed| earlier.iter().any(|technique| technique.shape() == needed));
        match shape {
            Shape::NakedSingle => Some(Self::NakedSingle),
            Shape::HiddenSingle => Some(Self::HiddenSingle),
            Shape::Pointing => Some(Self::Interaction(Interaction::Pointing)),
            Shape::Claiming => Some(Self::Interaction(Interaction::Claiming)),
            Shape::NakedSubset(sizes) => sets(Matrices::Naked, sizes),
            Shape::HiddenSubset(sizes) => sets(Matrices::Hidden, sizes),
            Shape::Fish(size) => sets(Matrices::Fish, (size, size)),
            Shape::XyWing if houses_are_clear => Some(Self::XyWing),
            Shape::XyzWing if houses_are_clear => Some(Self::XyzWing),
            _ => None,
        }
    }
}

/// The search for one size, narrowed by what has already failed to fire.
fn sets_after(earlier: &[Technique], matrices: Matrices, size: usize) -> SetSearch {
    let has_failed = |matrices: Matrices, size: usize| {
        earlier.iter().any(|technique| match (matrices, technique.shape()) {
            (Matrices::Naked, Shape::NakedSingle)
            | (Matrices::Hidden | Matrices::Fish, Shape::HiddenSingle) => size == 1,
            (Matrices::Naked, Shape::NakedSubset((smallest, largest)))
            | (Matrices::Hidden, Shape::HiddenSubset((smallest, largest))) => {
                (smallest..=largest).contains(&size)
            }
            (Matrices::Fish, Shape::Fish(lines)) => lines == size,
            _ => false,
        })
    };
    // Where n rows of k confine n columns, the other k − n columns confine the other rows, and remove the same.
    // So each size of that complement which has failed rules out one more k.
    let transposed = match matrices {
        Matrices::Naked => Matrices::Hidden,
        Matrices::Hidden => Matrices::Naked,
        Matrices::Fish => Matrices::Fish,
    };
    let least_rows =
        size + 1 + (1..=9 - size).take_while(|&complement| has_failed(transposed, complement)).count();
    SetSearch {
        matrices,
        size,
        least_rows,
        is_smallest: (1..size).all(|smaller| has_failed(matrices, smaller)),
    }
}

impl Frequency {
    fn of(shape: Shape) -> Self {
        match shape {
            Shape::NakedSingle | Shape::HiddenSingle | Shape::Pointing | Shape::Claiming => Self::Constant,
            Shape::NakedSubset((2, _)) | Shape::HiddenSubset((2, _)) => Self::Common,
            _ => Self::Rare,
        }
    }
}
