//! Chooses the instruction set, or *back end*, at run time. A hot loop is a *kernel*, which is written once
//! and is generic over the vector type.

use fearless_simd::{self as simd, Level, Simd, SimdInt};

/// An unsigned integer that kernels hold in vector lanes.
pub trait Word: simd::SimdIntElement + bytemuck::Pod + Default + Eq + Send + Sync + Into<u64> {
    const ZERO: Self;
    /// A 512-bit vector, whatever the processor.
    #[cfg(test)]
    type Wide<S: Simd>: SimdInt<S, Element = Self>;

    fn truncate(value: u64) -> Self;
}

macro_rules! word {
    ($word:ty, $wide:ident) => {
        impl Word for $word {
            const ZERO: Self = 0;
            #[cfg(test)]
            type Wide<S: Simd> = simd::$wide<S>;

            #[inline(always)]
            fn truncate(value: u64) -> Self {
                value as Self
            }
        }
    };
}
word!(u8, u8x64);
word!(u16, u16x32);
word!(u32, u32x16);
word!(u64, u64x8);

/// Evaluates an expression with the narrowest word that has this many bits, or with `u16` if that is wider.
macro_rules! with_word {
    ($bits:expr, $word:ident => $body:expr) => {
        match $bits {
            ..=16 => $crate::search::backend::with_word!(@as u16, $word => $body),
            17..=32 => $crate::search::backend::with_word!(@as u32, $word => $body),
            _ => $crate::search::backend::with_word!(@as u64, $word => $body),
        }
    };
    (@as $type:ty, $word:ident => $body:expr) => {{
        type $word = $type;
        $body
    }};
}
pub(crate) use with_word;

/// No vector has more lanes than this, so buffers with this much slack take whole-vector stores.
pub const MAX_LANES: usize = 32;

/// A hot loop and its arguments. `run` must be `#[inline(always)]` to get the instruction set.
pub trait Kernel<W: Word> {
    type Output;
    fn run<S: Simd, V: SimdInt<S, Element = W>>(self, simd: S) -> Self::Output;
}

/// A closure can be a kernel too, for scalar code that benefits from newer instructions such as the bit
/// count. It must also be `#[inline(always)]`. The bound is `FnMut`, because `FnOnce` would call it through a
/// shim that is not inlined.
impl<T, F: FnMut() -> T> Kernel<u64> for F {
    type Output = T;

    #[inline(always)]
    fn run<S: Simd, V: SimdInt<S, Element = u64>>(mut self, _: S) -> T {
        self()
    }
}

#[derive(Clone, Copy, Debug, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Backend {
    #[cfg(target_arch = "x86_64")]
    Avx512(simd::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(simd::Avx2),
    /// The lane counts of AVX-512 on AVX2, so that a machine without it still tests those shapes.
    #[cfg(all(test, target_arch = "x86_64"))]
    Avx2Wide(simd::Avx2),
    #[cfg(target_arch = "x86_64")]
    Sse4(simd::Sse4_2),
    #[cfg(target_arch = "aarch64")]
    Neon(simd::Neon),
    /// Vectors that are emulated lane by lane.
    Scalar,
}

impl Backend {
    /// What this processor can run, the fastest first.
    pub fn available() -> Vec<Self> {
        let candidates = [
            #[cfg(target_arch = "x86_64")]
            Level::new().as_avx512().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            Level::new().as_avx2().map(Self::Avx2),
            #[cfg(all(test, target_arch = "x86_64"))]
            Level::new().as_avx2().map(Self::Avx2Wide),
            #[cfg(target_arch = "x86_64")]
            Level::new().as_sse4_2().map(Self::Sse4),
            #[cfg(target_arch = "aarch64")]
            Level::new().as_neon().map(Self::Neon),
            Some(Self::Scalar),
        ];
        candidates.into_iter().flatten().collect()
    }

    pub fn fastest() -> Self {
        Self::available()[0]
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Arrays of a multiple of this many bits are whole vectors.
    pub fn vector_bits(self) -> usize {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => 512,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => 256,
            #[cfg(all(test, target_arch = "x86_64"))]
            Self::Avx2Wide(_) => 512,
            _ => 128,
        }
    }

    #[inline]
    pub fn run<W: Word, K: Kernel<W>>(self, kernel: K) -> K::Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => run_on::<W, K, _, W::Native<_>>(simd, kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => run_on::<W, K, _, W::Native<_>>(simd, kernel),
            #[cfg(all(test, target_arch = "x86_64"))]
            Self::Avx2Wide(simd) => run_on::<W, K, _, W::Wide<_>>(simd, kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Sse4(simd) => run_on::<W, K, _, W::Native<_>>(simd, kernel),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(simd) => run_on::<W, K, _, W::Native<_>>(simd, kernel),
            Self::Scalar => run_on::<W, K, _, W::Native<_>>(simd::Fallback::new(), kernel),
        }
    }
}

/// Parses `auto`, or the name of a back end that this processor has.
impl std::str::FromStr for Backend {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let (name, available) = (name.to_lowercase(), Self::available());
        available.iter().copied().find(|backend| name == "auto" || name == backend.name()).ok_or_else(|| {
            let names: Vec<&str> = available.into_iter().map(Self::name).collect();
            format!("this processor has only {}", names.join(", "))
        })
    }
}

#[inline(always)]
fn run_on<W: Word, K: Kernel<W>, S: Simd, V: SimdInt<S, Element = W>>(simd: S, kernel: K) -> K::Output {
    simd.vectorize(
        #[inline(always)]
        || kernel.run::<S, V>(simd),
    )
}
