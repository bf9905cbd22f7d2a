//! Vectors for each instruction set, and the choice between them at run time.
#![allow(unsafe_code)]

mod backend;
pub(crate) mod native;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
mod portable;
mod register;
mod vector;
mod vectorized;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

use backend::Kind;
pub use backend::{Backend, BackendError};
pub(crate) use register::Register;
pub(crate) use vector::Vector;
pub(crate) use vectorized::{Instructions, called_once, vectorized};

/// Something to do with whichever vector type a back end has.
pub(crate) trait WithVector {
    type Output;

    fn call<V: Vector>(self) -> Self::Output;
}

impl Backend {
    /// Calls `task` with this back end's vector type. The reference back end has none.
    ///
    /// The vector types are private, and a `Backend` proves that the CPU has its instructions. So all code that
    /// is handed a vector type may use it safely.
    pub(crate) fn dispatch<T: WithVector>(self, task: T) -> Option<T::Output> {
        match self.kind() {
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => Some(task.call::<x86::Avx512>()),
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => Some(task.call::<x86::Avx2>()),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Kind::Neon => Some(task.call::<neon::Neon>()),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Kind::Simd128 => Some(task.call::<wasm::Simd128>()),
            #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
            Kind::Portable => Some(task.call::<portable::Portable>()),
            _ => None,
        }
    }
}
