//! The readers of Parquet and Arrow may panic on a damaged file. That is the file's fault, and is told as such.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use super::Fault;
use crate::input::Refusal;
use crate::input::source::Container;

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

pub(super) fn guarded<T>(
    container: Container,
    read: impl FnOnce() -> Result<T, Fault>,
) -> Result<T, Refusal> {
    static HUSH: Once = Once::new();
    HUSH.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_GUARDED.get() {
                earlier(panic);
            }
        }));
    });
    IS_GUARDED.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(read));
    IS_GUARDED.set(false);
    let cause = match result {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(Fault::Refusal(refusal))) => return Err(refusal),
        Ok(Err(Fault::Damage(cause))) => cause,
        Err(_) => "its parts do not fit together".into(),
    };
    let name = container.name();
    Err(format!("the {name} file is damaged or cut short ({cause}); download or write it again").into())
}
