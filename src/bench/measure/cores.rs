//! Holds a thread on one core, where the system allows it.

#[cfg(target_os = "linux")]
pub(super) use linux::Confinement;
#[cfg(not(target_os = "linux"))]
pub(super) use other::Confinement;

#[cfg(target_os = "linux")]
mod linux {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

    /// How many cores are tried besides the one that the thread is on.
    const OTHERS_TRIED: usize = 3;

    /// While this value lives, the thread stays on one core. Threads and programs that it starts meanwhile stay on
    /// that core for good.
    pub(crate) struct Confinement {
        allowed: CpuSet,
    }

    impl Confinement {
        /// Runs `cost` on a few cores, and holds the thread on the core where it returned the least.
        pub(crate) fn to_the_least(cost: impl Fn() -> f64) -> Option<Self> {
            let confinement = Self { allowed: sched_getaffinity(None).ok()? };
            let here = sched_getcpu();
            let others =
                (0..CpuSet::MAX_CPU).filter(|&core| core != here && confinement.allowed.is_set(core));
            let tried = [here].into_iter().chain(fastrand::choose_multiple(others, OTHERS_TRIED));
            let costs = tried.filter_map(|core| move_to(core).map(|()| (cost(), core)));
            move_to(costs.min_by(|one, other| one.0.total_cmp(&other.0))?.1).map(|()| confinement)
        }
    }

    impl Drop for Confinement {
        fn drop(&mut self) {
            let _ = sched_setaffinity(None, &self.allowed);
        }
    }

    fn move_to(core: usize) -> Option<()> {
        let mut only = CpuSet::new();
        only.set(core);
        sched_setaffinity(None, &only).ok()
    }

    #[test]
    fn a_thread_is_held_on_the_cheapest_core_and_then_let_go() {
        let before = sched_getaffinity(None).unwrap();
        let tried = std::cell::RefCell::new(Vec::new());
        let confinement = Confinement::to_the_least(|| {
            tried.borrow_mut().push(sched_getcpu());
            sched_getcpu() as f64
        });
        let held = std::thread::spawn(|| sched_getaffinity(None).unwrap()).join().unwrap();
        assert!(held.count() == 1 && held.is_set(tried.take().into_iter().min().unwrap()));
        drop(confinement);
        assert_eq!(sched_getaffinity(None).unwrap(), before);
    }
}

#[cfg(not(target_os = "linux"))]
mod other {
    pub(crate) enum Confinement {}

    impl Confinement {
        pub(crate) fn to_the_least(_: impl Fn() -> f64) -> Option<Self> {
            None
        }
    }
}
