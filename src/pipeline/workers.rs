//! The worker threads, and the loop that each of them runs.

use std::num::NonZero;
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};
use web_time::Instant;

use super::feed::Feed;
use super::progress::Flow;
use super::shelf::{Shelf, Ticket};
use super::slow::{self, HAS_THREADS, SlowPuzzle, Watch};
use super::turns::{Claim, Consumer, Delivery, Dispenser, Slot, Worked, cancellation, consume_in_order};
use crate::error::{Error, ErrorKind, Message};
use crate::input::{Batch, Fill, spoken_name};
use crate::solver::allowance::{Allowance, Stopped, try_without_limit};

/// Where the time of a pipeline's jobs went. Time spent waiting is in neither part.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spent {
    /// In the feed and in the consumer, where only one thread can work at a time.
    pub serial: Duration,
    /// In the workers, added up over all of them.
    pub parallel: Duration,
}

/// The threads that jobs run on, one job at a time. Results never depend on their number. WebAssembly has none, so there
/// a job runs on its caller's thread.
///
/// ```
/// use ninefold::jobs::Pipeline;
///
/// assert_eq!(Pipeline::new(Some(3))?.threads(), 3);
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Debug)]
pub struct Pipeline {
    /// `None` without threads.
    pool: Option<ThreadPool>,
    cancelled: Arc<AtomicBool>,
    spent: Mutex<Spent>,
    watch: Watch,
}

impl Pipeline {
    const MOST_THREADS: usize = 1024;

    /// Starts so many workers, or one for each core.
    ///
    /// # Errors
    ///
    /// The number is not from 1 to 1,024, or the system refuses the threads.
    pub fn new(threads: Option<usize>) -> Result<Self, Error> {
        if let Some(threads) = threads.filter(|threads| !(1..=Self::MOST_THREADS).contains(threads)) {
            let range = format!(" must be from 1 to {}, not {threads}", Self::MOST_THREADS);
            return Err(ErrorKind::Request.because(Message::default().option("threads").and(range)));
        }
        let threads = threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, NonZero::get));
        // Engines keep wide vector state on the stack, more of it in unoptimised builds.
        let pool =
            HAS_THREADS.then(|| ThreadPoolBuilder::new().num_threads(threads).stack_size(8 << 20).build());
        let pool = pool
            .transpose()
            .map_err(|error| ErrorKind::System.because(format!("cannot start {threads} threads: {error}")))?;
        Ok(Self { pool, cancelled: Arc::default(), spent: Mutex::default(), watch: Watch::default() })
    }

    /// Once this flag is set, from any thread, a job ends with [`ErrorKind::Cancelled`] after the batches at work.
    #[must_use]
    pub fn cancelled_by(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancelled: flag, ..self }
    }

    /// For long work on the caller's own thread.
    pub(crate) fn check_cancelled(&self) -> Result<(), Error> {
        if self.cancelled.load(Relaxed) { Err(cancellation()) } else { Ok(()) }
    }

    /// Gives up a puzzle of a list after so long. Its record has the status `timed-out`, and the job goes on.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use ninefold::jobs::Pipeline;
    ///
    /// let pipeline = Pipeline::new(None)?.time_limit(Duration::from_secs(10));
    /// let pipeline = pipeline.on_slow_puzzle(|slow| eprintln!("still at line {} of {}", slow.line, slow.file));
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    #[must_use]
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.watch.time_limit = Some(limit);
        self
    }

    /// Has `listener` called, from another thread, once for each puzzle that takes more than a few seconds.
    #[must_use]
    pub fn on_slow_puzzle(mut self, listener: impl Fn(SlowPuzzle) + Send + Sync + 'static) -> Self {
        self.watch.listener = Some(Box::new(listener));
        self
    }

    /// The number of workers.
    pub fn threads(&self) -> usize {
        self.pool.as_ref().map_or(1, ThreadPool::current_num_threads)
    }

    pub(crate) fn limit_for_a_puzzle(&self) -> Option<Duration> {
        self.watch.time_limit
    }

    /// Does the `work` for a single puzzle on the caller's thread, under the same time limit as a list's puzzles.
    pub(crate) fn run_alone<T>(&self, work: impl FnMut() -> Result<T, Stopped>) -> Result<T, Error> {
        self.run_alone_at(("<puzzle>", 1), work)
    }

    /// The same for the puzzle in a line of a file.
    pub(crate) fn run_alone_at<T>(
        &self,
        (file, line): (&str, u64),
        work: impl FnMut() -> Result<T, Stopped>,
    ) -> Result<T, Error> {
        let is_cancelled = || self.cancelled.load(Relaxed);
        self.watch
            .run(SlowPuzzle { file, line }, &is_cancelled, work)
            .map_err(|stopped| if is_cancelled() { cancellation() } else { stopped.into() })
    }

    /// Lets searches run until the pipeline is cancelled.
    pub(crate) fn until_cancelled(&self) -> Allowance {
        Allowance::Until(self.cancelled.clone(), None)
    }

    /// For work that has no order: runs `work` once on each worker, with its number. Meanwhile it calls `watch` on this
    /// thread, several times a second.
    pub(crate) fn on_each_worker(&self, work: &(dyn Fn(usize) + Sync), watch: &mut dyn FnMut()) {
        let (true, Some(pool)) = (HAS_THREADS, &self.pool) else { return work(0) };
        pool.in_place_scope(|scope| {
            // The sender is dropped when the last worker ends.
            let (working, ended) = mpsc::channel::<()>();
            scope.spawn_broadcast(move |_, context| {
                let _working = &working;
                work(context.index());
            });
            while ended.recv_timeout(slow::POLLING_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                watch();
            }
        });
    }

    /// Where the time of all jobs so far went.
    #[cfg(feature = "cli")]
    pub(crate) fn spent(&self) -> Spent {
        *self.spent.lock().expect("nothing panics under this lock")
    }

    fn spend(&self, serial: Duration, parallel: Duration) {
        let mut spent = self.spent.lock().expect("nothing panics under this lock");
        *spent = Spent { serial: spent.serial + serial, parallel: spent.parallel + parallel };
    }

    /// The number of slots: one for each worker, one for the consumer, and some with which the workers can run ahead
    /// of a slow batch.
    pub(super) fn window(&self) -> usize {
        self.threads() + 1 + self.threads() / 2
    }

    /// Runs `work` on every batch and `consume` on the results in order. Returns the state of each worker that
    /// had a batch; after an early stop, that may cover batches which were never consumed.
    ///
    /// `work` gets an earlier batch's result to overwrite. If it runs out of time, the batch comes again in pieces,
    /// so it must not yet have counted anything. An error of the feed comes in its place in the order.
    pub(crate) fn run<F: Feed, W: Send, R: Default + Send>(
        &self,
        feed: F,
        new_worker: impl Fn() -> W + Sync,
        work: impl Fn(&mut W, &F::Batch, &mut R) -> Result<(), Stopped> + Sync,
        mut consume: impl FnMut(&F::Batch, &R) -> Flow,
    ) -> Result<Vec<W>, Error> {
        let (true, Some(pool)) = (HAS_THREADS, &self.pool) else {
            return self.run_here(feed, new_worker(), work, consume);
        };
        let shelf = Shelf::new();
        let (recycle, empty_slots) = mpsc::channel();
        for _ in 0..self.window() {
            let _ = recycle.send(shelf.put(Slot::default()));
        }
        let dispenser = Mutex::new(Dispenser::new(feed, &shelf, empty_slots));
        let stopped = AtomicBool::new(false);
        let has_failed = AtomicBool::new(false);
        let workers = Mutex::new(Vec::new());
        let serve = |deliver: &Sender<_>| {
            let mut worker = None;
            let mut spare = None;
            let mut spent = Spent::default();
            while let Some((turn, claim)) = dispenser
                .lock()
                .ok()
                .filter(|_| !has_failed.load(Relaxed))
                .and_then(|mut it| it.next(spare.take(), &stopped, &self.cancelled, &mut spent.serial))
            {
                let start = Instant::now();
                let mut pass_on = |slot: Worked<_, _>, is_last| {
                    let slot = slot.map(|slot| slot.map(|slot| shelf.put(slot)));
                    let _ = deliver.send(Some(Delivery { turn, slot, is_last }));
                };
                match claim {
                    Err(error) => pass_on(Err(error), true),
                    Ok(Claim { mut slot, read_task }) => {
                        if read_task.is_none_or(|read_task| read_task(&mut slot.batch)) {
                            let worker = worker.get_or_insert_with(&new_worker);
                            let mut work =
                                |slot: &mut Slot<_, _>| work(worker, &slot.batch, &mut slot.result);
                            if let Err(error) =
                                self.work_through::<F, R>(slot, &stopped, &mut work, &mut pass_on)
                            {
                                // All earlier batches are at work already, and no later one is wanted.
                                has_failed.store(true, Relaxed);
                                pass_on(Err(error), true);
                            }
                        } else {
                            // The range held no record. Keep the slot, so that it does not queue behind slow batches.
                            spare = Some(slot);
                            pass_on(Ok(None), true);
                        }
                    }
                }
                spent.parallel += start.elapsed();
            }
            self.spend(spent.serial, spent.parallel);
            workers.lock().expect("nothing panics under this lock").extend(worker);
        };
        self.broadcast(pool, &serve, &stopped, recycle, &mut |ticket, is_last| {
            let slot = shelf.take(ticket);
            let flow = consume(&slot.batch, &slot.result)?;
            // Of a batch that was cut, only one piece becomes an empty slot again, so their number stays the same.
            Ok(flow.map_continue(|()| is_last.then(|| shelf.put(slot))))
        })?;
        Ok(workers.into_inner().expect("nothing panics under this lock"))
    }

    /// [`Self::run`] on the caller's thread. A list that was opened for one thread has no read tasks.
    fn run_here<F: Feed, W, R: Default>(
        &self,
        mut feed: F,
        mut worker: W,
        work: impl Fn(&mut W, &F::Batch, &mut R) -> Result<(), Stopped>,
        mut consume: impl FnMut(&F::Batch, &R) -> Flow,
    ) -> Result<Vec<W>, Error> {
        let stopped = AtomicBool::new(false);
        let mut spare = None;
        let mut flow = Ok(ControlFlow::Continue(()));
        while !stopped.load(Relaxed) {
            self.check_cancelled()?;
            let mut slot: Slot<_, _> = spare.take().unwrap_or_default();
            match feed.fill(&mut slot.batch)? {
                Fill::End => break,
                Fill::NotYet => continue,
                Fill::Ready => {}
            }
            let mut pass_on = |piece: Worked<_, _>, _| {
                if let (Ok(Some(piece)), false) = (piece, stopped.load(Relaxed)) {
                    flow = consume(&piece.batch, &piece.result);
                    stopped.store(!matches!(flow, Ok(ControlFlow::Continue(()))), Relaxed);
                    spare = Some(piece);
                }
            };
            let work = |slot: &mut Slot<_, _>| work(&mut worker, &slot.batch, &mut slot.result);
            let end = self.work_through::<F, R>(slot, &stopped, work, &mut pass_on);
            if !stopped.load(Relaxed) {
                end?;
            }
        }
        flow.map(|_| vec![worker])
    }

    /// Runs `serve` on every worker, and consumes their deliveries on this thread. It sets `stopped` once that is over.
    fn broadcast(
        &self,
        pool: &ThreadPool,
        serve: &(dyn Fn(&Sender<Option<Delivery>>) + Sync),
        stopped: &AtomicBool,
        recycle: Sender<Ticket>,
        consume: &mut Consumer,
    ) -> Result<(), Error> {
        let mut consuming = Duration::ZERO;
        pool.in_place_scope(|scope| {
            let (deliver, deliveries) = mpsc::channel();
            scope.spawn_broadcast(move |_, _| {
                // Tell the consumer of a panic, or it would wait for ever for the lost batch.
                if let Err(payload) = panic::catch_unwind(AssertUnwindSafe(|| serve(&deliver))) {
                    let _ = deliver.send(None);
                    panic::resume_unwind(payload);
                }
            });
            let _stop = SetOnDrop(stopped);
            consume_in_order(deliveries, recycle, consume, &mut consuming)
        })?;
        self.spend(consuming, Duration::ZERO);
        Ok(())
    }

    /// Does the work on one slot, and passes it on. If that runs long, the batch is cut into pieces as `slow.rs`
    /// describes. The pieces are passed on in order, each with whether it is the last.
    fn work_through<F: Feed, R: Default>(
        &self,
        slot: Slot<F::Batch, R>,
        stopped: &AtomicBool,
        mut work: impl FnMut(&mut Slot<F::Batch, R>) -> Result<(), Stopped>,
        pass_on: &mut dyn FnMut(Worked<F::Batch, R>, bool),
    ) -> Result<(), Error> {
        let is_unwanted = || stopped.load(Relaxed) || self.cancelled.load(Relaxed);
        // A stack of pieces, each with whether to try it whole before cutting it further.
        let mut pieces = vec![(slot, true)];
        while let Some((mut slot, may_be_quick)) = pieces.pop() {
            let allowance = F::of_list(&mut slot.batch).map(|_| self.watch.patience()).unwrap_or_default();
            let is_done =
                may_be_quick && in_time(allowance.run(|| work(&mut slot)), F::of_list(&mut slot.batch))?;
            if let Some(batch) = F::of_list(&mut slot.batch).filter(|_| !is_done) {
                if is_unwanted() {
                    return Err(cancellation());
                }
                if batch.puzzles().len() > 1 {
                    let is_long = batch.puzzles().len() > slow::TAKEN_ONE_BY_ONE;
                    let [first, second] =
                        batch.cut_before(if is_long { batch.puzzles().len() / 2 } else { 1 });
                    let mut later = Slot::default();
                    *batch = first;
                    *F::of_list(&mut later.batch).expect("all batches of a feed are alike") = second;
                    pieces.extend([(later, is_long), (slot, is_long)]);
                    continue;
                }
                let file = batch.file.clone();
                let line = batch.line(0);
                let end = self.watch.run(SlowPuzzle { file: &file, line }, &is_unwanted, || work(&mut slot));
                if !in_time(end, F::of_list(&mut slot.batch))? {
                    if is_unwanted() {
                        return Err(cancellation());
                    }
                    if let Some(batch) = F::of_list(&mut slot.batch) {
                        self.watch.give_up(batch);
                    }
                    try_without_limit(|| work(&mut slot))?;
                }
            }
            pass_on(Ok(Some(slot)), pieces.is_empty());
        }
        Ok(())
    }
}

/// Whether the work on a batch ended in time. If a rule failed in it, the error names the puzzle.
fn in_time(end: Result<(), Stopped>, batch: Option<&mut Batch>) -> Result<bool, Error> {
    let Err(Stopped::RuleFailed(failure)) = end else { return Ok(end.is_ok()) };
    let place = batch.and_then(|batch| {
        let line = batch.line(failure.culprit(batch.puzzles())?);
        Some(format!("{}, line {line}: ", spoken_name(&batch.file)))
    });
    Err(failure.error.after(place.unwrap_or_default()))
}

struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
