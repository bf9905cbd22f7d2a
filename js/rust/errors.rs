//! The library's errors as JavaScript's.

use js_sys::Reflect;
use ninefold::{Error, ErrorKind, Message};
use wasm_bindgen::JsValue;

/// What a function throws.
pub enum Thrown {
    Library(Error),
    /// What a callback has thrown, which is passed on as it is.
    Callback(JsValue),
}

pub type Result<T> = std::result::Result<T, Thrown>;

impl From<Error> for Thrown {
    fn from(error: Error) -> Self {
        Self::Library(error)
    }
}

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        let error = match thrown {
            Thrown::Library(error) => error,
            Thrown::Callback(value) => return value,
        };
        let kind = match error.kind() {
            ErrorKind::Input => "input",
            ErrorKind::Impossible => "impossible",
            ErrorKind::TimedOut => "timed-out",
            _ => "request",
        };
        let thrown = js_sys::Error::new(&spelled(error.message()));
        thrown.set_name("NinefoldError");
        let _ = Reflect::set(&thrown, &"kind".into(), &kind.into());
        thrown.into()
    }
}

/// The message with its options as the keys of an object.
fn spelled(message: &Message) -> String {
    message.spelled(|name, value| match value {
        Some(number) if number.parse::<f64>().is_ok() => format!("`{name}: {number}`"),
        Some(text) => format!("`{name}: {text:?}`"),
        None => format!("`{name}`"),
    })
}

pub fn refusal(message: impl Into<Message>) -> Thrown {
    Error::new(ErrorKind::Request, message).into()
}
