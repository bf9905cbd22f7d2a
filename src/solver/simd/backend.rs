//! The choice of instruction set.

use std::fmt;
use std::str::FromStr;

const HAS_SIMD128: bool = cfg!(all(target_arch = "wasm32", target_feature = "simd128"));

/// An implementation that this CPU can run. All give the same results, and the default is the fastest.
///
/// The names are `avx512`, `avx2`, `neon`, `simd128` (WebAssembly), `portable`, and `reference` for the plain engine that takes one
/// puzzle at a time. `auto` reads as the default.
///
/// ```
/// use ninefold::Backend;
///
/// let portable: Backend = "portable".parse()?;
/// assert!(Backend::available().contains(&portable));
/// assert_eq!("auto".parse(), Ok(Backend::default()));
/// # Ok::<(), ninefold::BackendError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Backend(Kind); // Only `Backend::checked` makes one: vector code relies on that.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Avx512,
    Avx2,
    Neon,
    Simd128,
    Portable,
    Reference,
}

/// Why a name gives no [`Backend`]: it is unknown, or this CPU lacks the instructions.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} (this CPU runs auto, {})", .0, available_names())]
pub struct BackendError(BackendErrorKind);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum BackendErrorKind {
    #[error("no back end is called {0:?}")]
    Unknown(String),
    #[error("the instructions for {0} are missing")]
    Unsupported(&'static str),
}

impl Kind {
    const FASTEST_FIRST: [Self; 6] =
        [Self::Avx512, Self::Avx2, Self::Neon, Self::Simd128, Self::Portable, Self::Reference];

    fn name(self) -> &'static str {
        match self {
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Neon => "neon",
            Self::Simd128 => "simd128",
            Self::Portable => "portable",
            Self::Reference => "reference",
        }
    }

    fn is_supported(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        use std::arch::is_x86_feature_detected as has;

        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => {
                let wide = has!("avx512f") && has!("avx512bw") && has!("avx512vl") && has!("avx512dq");
                wide && Self::Avx2.is_supported()
            }
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt"),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => std::arch::is_aarch64_feature_detected!("neon"),
            Self::Simd128 => HAS_SIMD128,
            // Beside `simd128`, it would only be a second copy of the kernels to download.
            Self::Portable => !HAS_SIMD128,
            Self::Reference => true,
            _ => false,
        }
    }
}

impl Backend {
    /// Every back end that this CPU can run, the fastest first.
    pub fn available() -> Vec<Self> {
        Kind::FASTEST_FIRST.into_iter().filter_map(Self::checked).collect()
    }

    /// The name that `--backend` takes.
    pub fn name(self) -> &'static str {
        self.kind().name()
    }

    pub(super) fn kind(self) -> Kind {
        self.0
    }

    fn checked(kind: Kind) -> Option<Self> {
        kind.is_supported().then_some(Self(kind))
    }
}

fn available_names() -> String {
    Backend::available().into_iter().map(Backend::name).collect::<Vec<_>>().join(", ")
}

impl Default for Backend {
    fn default() -> Self {
        Kind::FASTEST_FIRST.into_iter().find_map(Self::checked).expect("the reference runs everywhere")
    }
}

impl FromStr for Backend {
    type Err = BackendError;

    fn from_str(name: &str) -> Result<Self, BackendError> {
        if name == "auto" {
            return Ok(Self::default());
        }
        let kind = Kind::FASTEST_FIRST.into_iter().find(|kind| kind.name() == name);
        let kind = kind.ok_or_else(|| BackendError(BackendErrorKind::Unknown(name.to_owned())))?;
        Self::checked(kind).ok_or(BackendError(BackendErrorKind::Unsupported(kind.name())))
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_parses_only_if_the_cpu_runs_it() {
        for kind in Kind::FASTEST_FIRST {
            assert_eq!(kind.name().parse().map(Backend::kind).ok(), kind.is_supported().then_some(kind));
        }
        assert!("avx2".parse::<Backend>().is_err() || "neon".parse::<Backend>().is_err());
        assert!("sse".parse::<Backend>().unwrap_err().to_string().contains("portable, reference"));
    }
}
