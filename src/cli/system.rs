//! Settings of the whole process, which only a command may make.

use super::failure::Exit;

const MESSAGE: &str = "error: a list was cut short, or its disk failed, while it was read; \
    read a file that may change with --no-mmap\n";

pub(super) fn prepare() {
    explain_bus_errors();
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    spare_address_space();
}

/// Those of the signals that end a process which it was started to ignore, as `nohup` does with a hang-up.
#[allow(unsafe_code)]
pub(super) fn ignored_signals() -> Vec<libc::c_int> {
    let is_ignored = |&signal: &libc::c_int| {
        // SAFETY: all zeros are a valid action, and without a new one the call only reads the old.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action) == 0
                && action.sa_sigaction == libc::SIG_IGN
        }
    };
    [libc::SIGHUP, libc::SIGINT, libc::SIGTERM].into_iter().filter(is_ignored).collect()
}

#[allow(unsafe_code)]
pub(super) fn ignore(signals: &[libc::c_int]) {
    for &signal in signals {
        // SAFETY: no handler is installed.
        unsafe { libc::signal(signal, libc::SIG_IGN) };
    }
}

/// glibc reserves 64 MiB of addresses for each thread's heap, which would use up a `ulimit -v`.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
fn spare_address_space() {
    if rustix::process::getrlimit(rustix::process::Resource::As).current.is_some() {
        // SAFETY: it only sets a parameter of the allocator, and no other thread has started.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}

/// If another program shortens a mapped file, the system answers a read past the new end with `SIGBUS`.
#[allow(unsafe_code)]
fn explain_bus_errors() {
    extern "C" fn end_with_message(_: libc::c_int) {
        // SAFETY: both calls are allowed in a signal handler, and the message is a constant.
        unsafe {
            libc::write(libc::STDERR_FILENO, MESSAGE.as_ptr().cast(), MESSAGE.len());
            libc::_exit(Exit::NotDone as libc::c_int);
        }
    }
    // SAFETY: the handler has the signature that `signal` expects, and touches no state of the program.
    unsafe {
        libc::signal(libc::SIGBUS, end_with_message as extern "C" fn(libc::c_int) as libc::sighandler_t)
    };
}
