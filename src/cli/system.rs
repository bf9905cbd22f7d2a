//! Settings of the whole process, which only a command may make.

use super::failure::Exit;

const MESSAGE: &str = "error: a list was cut short, or its disk failed, while it was read; \
    read a file that may change with --no-mmap\n";

pub(super) fn prepare() {
    explain_bus_errors();
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    spare_address_space();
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
