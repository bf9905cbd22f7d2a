//! Finds new puzzles by dropping and adding clues: all that are next to a list, or the best that a climb reaches.

mod ascent;
mod finds;
mod listing;
mod origins;
mod podium;

use std::ops::ControlFlow;
use std::time::Duration;

pub use finds::{Explored, Finds};
use origins::{Origins, Search};

use crate::classifier::Classifier;
use crate::climb::Goal;
use crate::error::{Error, ErrorKind, Message};
use crate::input::List;
use crate::pipeline::{Flow, Pipeline, Progress};
use crate::schema::FieldType;
use crate::schema::fields::Keys;
use crate::selection::{Conditions, Criteria, Sort};
use crate::solver::Puzzle;
use crate::solver::structure::neighbours::Exchange;

/// With more, the neighbours of one puzzle would take years to list.
const MOST_EXCHANGED: u8 = 9;
const DEFAULT_LIMIT: usize = 1000;

/// The job of `ninefold explore`: puzzles with one solution that differ from those of a list in a few clues. It gives
/// each class of isomorphs once, and none that is in the list.
///
/// ```
/// use ninefold::Puzzle;
/// use ninefold::input::List;
/// use ninefold::jobs::{Explore, Pipeline};
///
/// let puzzles = [Puzzle::random_minimal(1)];
/// let mut job = Explore::default();
/// job.sort = Some("er:desc".parse()?);
/// job.limit = Some(3);
/// let hardest = job.collect(&Pipeline::new(None)?, List::from_puzzles(&puzzles))?;
/// assert!(hardest.len() == 3 && hardest[0].clues() == puzzles[0].clues());
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Explore {
    /// How many clues go, up to 9. By default 1, or on the same pattern as many as come. A climb there takes 2.
    pub drop: Option<u8>,
    /// How many then come, with the same limit and defaults.
    pub add: Option<u8>,
    /// Whether they come into the cells that were emptied, so that only digits change.
    pub same_pattern: bool,
    /// What a puzzle must be like.
    pub conditions: Conditions,
    /// The ordering that the conditions refer to, the back end and any limits.
    pub classifier: Classifier,
    /// The order of the puzzles, which is also what a climb goes by.
    pub sort: Option<Sort>,
    /// The most puzzles to give. By default all, or the best 1,000 of a climb.
    pub limit: Option<usize>,
    /// With this, it goes on from the best puzzles so far, for so long. That needs a `sort`.
    pub budget: Option<Duration>,
    /// For the choices of a climb. How far that gets also depends on the machine.
    pub seed: u64,
}

impl Explore {
    /// Tells at once what [`run`](Self::run) would refuse.
    ///
    /// # Errors
    ///
    /// The options are at odds, or no puzzle can meet the conditions.
    pub fn check(&self) -> Result<(), Error> {
        self.plan().map(drop)
    }

    /// All the puzzles.
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run).
    pub fn collect(&self, pipeline: &Pipeline, list: List) -> Result<Vec<Puzzle>, Error> {
        let mut all = Vec::new();
        self.run(pipeline, list, |finds, _| {
            all.extend_from_slice(finds.puzzles);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(all)
    }

    /// Reads the whole list, and then gives `consume` the puzzles as they are found. With a sort they come at the end, and
    /// until then it gets none. Cancelling the pipeline ends a climb as its budget would, so that its finds still come.
    ///
    /// # Errors
    ///
    /// [`check`](Self::check) or `consume` fails, the list cannot be read or holds no puzzle, or the pipeline is
    /// cancelled outside a climb.
    pub fn run(
        &self,
        pipeline: &Pipeline,
        list: List,
        mut consume: impl FnMut(&Finds, Progress) -> Flow,
    ) -> Result<Explored, Error> {
        let (exchange, criteria, keys) = self.plan()?;
        let sort = keys.as_ref().zip(self.sort.as_ref().map(|sort| sort.is_descending));
        let goal = Goal { classifier: &self.classifier, criteria: &criteria, sort };
        let (origins, log) = Origins::read(pipeline, list)?;
        let mut explored = Explored::new(log);
        let search = Search { pipeline, origins: &origins, goal, exchange };
        explored.why_none = search.hopelessness(self.budget.is_some());
        match self.budget {
            _ if explored.why_none.is_some() => return Ok(explored),
            Some(budget) => {
                let limit = self.limit.unwrap_or(DEFAULT_LIMIT);
                ascent::climb(search, (budget, limit, self.seed), &mut explored, &mut consume)?;
            }
            None => listing::list(search, self.limit.unwrap_or(usize::MAX), &mut explored, &mut consume)?,
        }
        explored.why_none = (explored.found == 0).then(|| match self.budget {
            Some(_) => {
                Message::from("the climb found no new puzzle that meets the conditions; give a longer ")
                    .option("budget")
            }
            None => {
                Message::from("no new neighbour has exactly one solution and meets the conditions; a higher ")
                    .option("drop")
                    .and(" and ")
                    .option("add")
                    .and(" reach further")
            }
        });
        Ok(explored)
    }

    fn plan(&self) -> Result<(Exchange, Criteria, Option<Keys>), Error> {
        let exchange = self.exchange().map_err(|cause| ErrorKind::Request.because(cause))?;
        let criteria = self.conditions.under(&self.classifier)?;
        criteria.suit_new_puzzles()?;
        if let Some(cause) = criteria.impossibility(self.classifier.ordering()) {
            return Err(ErrorKind::Impossible.because(cause));
        }
        let keys = self.sort.as_ref().map(|Sort { field, .. }| {
            field.require("sort new puzzles by", |it| {
                it.is_comparable() && it.kind() != FieldType::Techniques && !it.comes_from_list()
            })?;
            Keys::in_order_to("sort by", field, self.classifier.terms(field))
        });
        Ok((exchange, criteria, keys.transpose()?))
    }

    fn exchange(&self) -> Result<Exchange, Message> {
        let Self { same_pattern, .. } = *self;
        let usual = match same_pattern {
            // Changing one digit leaves too few neighbours to climb on.
            true => self.drop.or(self.add).unwrap_or(if self.budget.is_some() { 2 } else { 1 }),
            false => 1,
        };
        let (drop, add) = (self.drop.unwrap_or(usual), self.add.unwrap_or(usual));
        let both = Message::default().option("drop").and(" and ").option("add");
        Err(if drop.max(add) > MOST_EXCHANGED {
            both.and(format!(" can be at most {MOST_EXCHANGED}"))
        } else if drop == 0 && add == 0 {
            both.and(" are both 0, which leaves every puzzle as it is")
        } else if same_pattern && drop != add {
            Message::from("on the same pattern, ").and(both).and(" must be equal")
        } else if self.budget.is_some() && self.sort.is_none() {
            Message::default()
                .option("budget")
                .and(" needs a field to climb on, as in ")
                .choice("sort", "er:desc")
        } else {
            return Ok(Exchange { drop, add, same_pattern });
        })
    }
}
