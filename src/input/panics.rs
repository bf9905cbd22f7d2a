//! Tells a program's panic hook which panics the library is about to catch.

use std::cell::Cell;

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
}

/// Whether a panic on this thread, at this moment, will be caught and reported as a damaged file.
///
/// The readers of Parquet, Arrow and workbooks may panic on a damaged file. ninefold catches that and returns an error, but the
/// process's panic hook runs first, and the default hook prints a message. ninefold never changes the hook. A program
/// that wants only the error can install a hook that asks this function:
///
/// ```
/// let earlier = std::panic::take_hook();
/// std::panic::set_hook(Box::new(move |panic| {
///     if !ninefold::input::is_panic_handled() {
///         earlier(panic);
///     }
/// }));
/// ```
pub fn is_panic_handled() -> bool {
    // Where panics abort the process, nothing can catch them.
    cfg!(panic = "unwind") && IS_CATCHING.get()
}

/// Runs `work` and catches its panic. Meanwhile [`is_panic_handled`] is true on this thread.
pub(super) fn catch_panic<T>(work: impl FnOnce() -> T) -> std::thread::Result<T> {
    let was_catching = IS_CATCHING.replace(true);
    let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
    IS_CATCHING.set(was_catching);
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_counts_as_handled_only_on_the_thread_that_is_catching() {
        let elsewhere = || std::thread::spawn(is_panic_handled).join().unwrap();
        assert_eq!(catch_panic(|| (is_panic_handled(), elsewhere())).unwrap(), (true, false));
        assert!(catch_panic(|| panic!("a damaged file")).is_err());
        assert!(!is_panic_handled());
    }
}
