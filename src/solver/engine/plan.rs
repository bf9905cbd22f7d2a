//! Cuts an ordering into stages. Each stage has a queue, and runs when that can fill the lanes.
//!
//! A puzzle on which a technique fires goes back to the first stage, and any other goes on to the next. For
//! `human` the stages are:
//!
//! 1. singles until they stall, then pointing and claiming
//! 2. pairs
//! 3. all the rest: in lanes as far as the first technique without a kernel, then puzzle by puzzle
//! 4. the solution count

use super::Settings;
use crate::solver::catalogue::{Shape, Technique};
use crate::solver::lanes::{Interaction, Matrices, X_CHAIN_CELLS};

pub(super) struct Plan {
    /// The singles at the head of the ordering, which open the first stage.
    pub singles: Singles,
    pub stages: Vec<Stage>,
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
    /// Run in lanes ahead of the other steps, to tell their finders where there is something to find.
    pub screens: Vec<Screen>,
}

pub(super) struct Step {
    pub place: usize,
    pub technique: Technique,
    pub kernel: Option<Kernel>,
    /// An index into the stage's screens.
    pub screen: Option<usize>,
}

/// A technique's sweep in lanes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kernel {
    NakedSingle,
    HiddenSingle,
    Interaction(Interaction),
    /// With the smallest and the largest size.
    Matrices(Matrices, (usize, usize)),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Screen {
    Matrices(Matrices, (usize, usize)),
    XChain,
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
        let mut plan = Self { singles: Singles::default(), stages: vec![Stage::Sweeps(Sweeps::default())] };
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
                    let kernel = Kernel::of(shape);
                    let previous = std::mem::replace(&mut frequency, Frequency::of(kernel));
                    if previous != frequency || !matches!(plan.stages.last(), Some(Stage::Sweeps(_))) {
                        plan.stages.push(Stage::Sweeps(Sweeps::default()));
                    }
                    if let Some(Stage::Sweeps(sweeps)) = plan.stages.last_mut() {
                        sweeps.push(place, technique, kernel);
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
    fn push(&mut self, place: usize, technique: &Technique, kernel: Option<Kernel>) {
        let screen = match kernel {
            Some(_) if self.in_lanes == self.steps.len() => {
                self.in_lanes += 1;
                None
            }
            Some(Kernel::Matrices(matrices, sizes)) => Some(Screen::Matrices(matrices, sizes)),
            _ if technique.shape() == Shape::XChain && technique.limit() <= X_CHAIN_CELLS => {
                Some(Screen::XChain)
            }
            _ => None,
        };
        let screen = screen.map(|screen| {
            self.screens.iter().position(|&known| known == screen).unwrap_or_else(|| {
                self.screens.push(screen);
                self.screens.len() - 1
            })
        });
        self.steps.push(Step { place, technique: technique.clone(), kernel, screen });
    }
}

impl Kernel {
    fn of(shape: Shape) -> Option<Self> {
        match shape {
            Shape::NakedSingle => Some(Self::NakedSingle),
            Shape::HiddenSingle => Some(Self::HiddenSingle),
            Shape::Pointing => Some(Self::Interaction(Interaction::Pointing)),
            Shape::Claiming => Some(Self::Interaction(Interaction::Claiming)),
            Shape::NakedSubset(sizes) => Some(Self::Matrices(Matrices::Naked, sizes)),
            Shape::HiddenSubset(sizes) => Some(Self::Matrices(Matrices::Hidden, sizes)),
            Shape::Fish(size) => Some(Self::Matrices(Matrices::Fish, (size, size))),
            _ => None,
        }
    }
}

impl Frequency {
    fn of(kernel: Option<Kernel>) -> Self {
        match kernel {
            Some(Kernel::Matrices(Matrices::Naked | Matrices::Hidden, (2, _))) => Self::Common,
            Some(Kernel::Matrices(..)) | None => Self::Rare,
            Some(_) => Self::Constant,
        }
    }
}
