use std::ops::{ControlFlow, Range};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use super::{Feed, Flow, Pipeline};
use crate::error::{Error, ErrorKind};
use crate::input::{Fill, ReadTask};

const GO_ON: Flow = Ok(ControlFlow::Continue(()));

/// Numbers, and after them whatever the function says.
struct Numbers(Range<usize>, fn() -> Result<Fill, Error>);

impl Feed for Numbers {
    type Batch = usize;

    fn fill(&mut self, batch: &mut usize) -> Result<Fill, Error> {
        let Some(number) = self.0.next() else { return self.1() };
        *batch = number;
        Ok(Fill::Ready)
    }
}

#[test]
fn results_keep_their_order_and_a_slow_batch_bounds_the_work_ahead() {
    for threads in [1, 2, 7] {
        let pipeline = Pipeline::new(Some(threads)).unwrap();
        let consumed = AtomicUsize::new(0);
        let work = |batches: &mut usize, &number: &usize, square: &mut usize| {
            assert!(number < consumed.load(Relaxed) + pipeline.window());
            thread::sleep(Duration::from_millis(if number % 100 == 3 { 10 } else { 0 }));
            *batches += 1;
            *square = number * number;
            Ok(())
        };
        let workers = pipeline.run(
            Numbers(0..300, || Ok(Fill::End)),
            || 0,
            work,
            |_, &square| {
                assert_eq!(square, consumed.fetch_add(1, Relaxed).pow(2));
                GO_ON
            },
        );
        assert_eq!((workers.unwrap().iter().sum::<usize>(), consumed.into_inner()), (300, 300));
    }
}

/// Numbers from read tasks, of which only every third gives anything.
struct ReadTasks(Range<usize>);

impl Feed for ReadTasks {
    type Batch = usize;

    fn read_task(&mut self) -> Option<ReadTask<usize>> {
        let number = self.0.next()?;
        Some(Box::new(move |batch| {
            *batch = number;
            number % 3 == 0
        }))
    }

    fn fill(&mut self, _: &mut usize) -> Result<Fill, Error> {
        Ok(Fill::End)
    }
}

#[test]
fn read_tasks_keep_their_order_and_empty_ones_are_left_out() {
    for threads in [1, 2, 7] {
        let mut seen = Vec::new();
        let consume = |&number: &usize, (): &()| {
            seen.push(number);
            GO_ON
        };
        Pipeline::new(Some(threads))
            .unwrap()
            .run(ReadTasks(0..900), || (), |_, _, _| Ok(()), consume)
            .unwrap();
        assert_eq!(seen, Vec::from_iter((0..900).step_by(3)));
    }
}

#[test]
fn the_consumer_can_stop_a_feed_that_never_ends() {
    for available in [6, usize::MAX] {
        let feed = Numbers(0..available, || Ok(Fill::NotYet));
        let mut seen = 0;
        let consume = |&number: &usize, (): &()| {
            seen += 1;
            if number == 5 { Ok(ControlFlow::Break(())) } else { GO_ON }
        };
        Pipeline::new(Some(3)).unwrap().run(feed, || (), |_, _, _| Ok(()), consume).unwrap();
        assert_eq!(seen, 6);
    }
}

#[test]
fn an_error_of_the_feed_comes_after_the_batches_before_it() {
    let feed = Numbers(0..20, || Err(ErrorKind::Input.because("no puzzle")));
    let mut seen = 0;
    let consume = |_: &usize, (): &()| {
        seen += 1;
        GO_ON
    };
    assert!(Pipeline::new(Some(3)).unwrap().run(feed, || (), |_, _, _| Ok(()), consume).is_err());
    assert_eq!(seen, 20);
}

#[test]
fn a_cancelled_job_ends_though_its_feed_has_stalled() {
    let flag = Arc::new(AtomicBool::new(false));
    let consume = |_: &usize, (): &()| {
        flag.store(true, Relaxed);
        GO_ON
    };
    let pipeline = Pipeline::new(Some(3)).unwrap().cancelled_by(flag.clone());
    let ended = pipeline.run(Numbers(0..1, || Ok(Fill::NotYet)), || (), |_, _, _| Ok(()), consume);
    assert_eq!(ended.unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
#[should_panic(expected = "a bug")]
fn a_panic_in_a_worker_does_not_hang_the_run() {
    let work = |(): &mut (), &number: &usize, (): &mut ()| {
        assert!(number != 4, "a bug");
        Ok(())
    };
    let _ =
        Pipeline::new(Some(3)).unwrap().run(Numbers(0..1000, || Ok(Fill::End)), || (), work, |_, _| GO_ON);
}
