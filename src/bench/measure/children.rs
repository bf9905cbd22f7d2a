//! What each system offers to stop a program with all that it started, and to count its instructions.

#[cfg(target_os = "linux")]
pub(super) use linux::*;
#[cfg(not(target_os = "linux"))]
pub(super) use other::*;

#[cfg(target_os = "linux")]
mod linux {
    use std::fs;

    use perf_event::events::{Event, Hardware};
    use perf_event::{Builder, Counter};
    use rustix::process::{
        Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, waitpgid, waitpid,
    };

    use crate::program::descendants::children_of;

    /// Makes this process the parent of any descendant whose own parent ends, whatever its group or session.
    pub(crate) fn adopt_orphans() {
        let _ = set_child_subreaper(Some(getpid()));
    }

    /// Stops the process group of `leader`, and then every orphan of it that left the group. This process may have other
    /// children, such as the `tee` that a shell started for it, and those are left alone.
    pub(crate) fn kill_all(leader: u32) {
        crate::bench::measure::group::kill_group(leader);
        if let Some(group) = i32::try_from(leader).ok().and_then(Pid::from_raw) {
            while waitpgid(group, WaitOptions::empty()).is_ok() {}
        }
        // A child that ends leaves its own children to this process, so repeat until there are none.
        while let Some(child) = children_of(getpid())
            .into_iter()
            .find(|&it| has_our_mark(it) && kill_process(it, Signal::KILL).is_ok())
        {
            let _ = waitpid(Some(child), WaitOptions::empty());
        }
    }

    fn has_our_mark(process: Pid) -> bool {
        let (name, value) = crate::bench::process::mark();
        let variables = fs::read(format!("/proc/{}/environ", process.as_raw_nonzero())).unwrap_or_default();
        variables.split(|&byte| byte == 0).any(|variable| variable == format!("{name}={value}").as_bytes())
    }

    /// Counts the instructions of a child process. It gives no count where the processor or the system does not allow
    /// that, as in most virtual machines.
    pub(crate) struct InstructionCounter(Option<Counter>);

    impl InstructionCounter {
        /// A counter for the next program that this thread starts, and for that program's descendants.
        pub(crate) fn of_the_next_child() -> Self {
            Self::of(Hardware::INSTRUCTIONS.into())
        }

        fn of(event: Event) -> Self {
            let mut builder = Builder::new().kind(event);
            builder.inherit(true).enable_on_exec(true);
            Self(builder.build().ok())
        }

        pub(crate) fn read(self) -> Option<u64> {
            self.0?.read().ok().filter(|&count| count > 0)
        }
    }

    /// Page faults stand in for instructions, since every machine can count them.
    #[test]
    #[ignore = "needs leave to use perf events"]
    fn a_counter_takes_in_a_child_and_its_children_and_nothing_of_ours() {
        let count = |script: Option<&str>| {
            let counter = InstructionCounter::of(perf_event::events::Software::PAGE_FAULTS.into());
            std::hint::black_box(vec![1_u8; 1 << 24]);
            if let Some(script) = script {
                let _ = std::process::Command::new("sh").args(["-c", script]).status();
            }
            counter.read()
        };
        assert_eq!(count(None), None);
        assert!(count(Some("sh -c :; sh -c :; sh -c :; :")).unwrap() > 2 * count(Some(":")).unwrap());
    }
}

#[cfg(not(target_os = "linux"))]
mod other {
    pub(crate) fn adopt_orphans() {}

    pub(crate) fn kill_all(leader: u32) {
        crate::bench::measure::group::kill_group(leader);
    }

    pub(crate) struct InstructionCounter;

    impl InstructionCounter {
        pub(crate) fn of_the_next_child() -> Self {
            Self
        }

        pub(crate) fn read(self) -> Option<u64> {
            None
        }
    }
}
