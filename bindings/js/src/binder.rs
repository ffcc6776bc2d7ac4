//! What differs between napi and wasm-bindgen.

#[cfg(napi)]
pub use addon::*;
#[cfg(not(napi))]
pub use wasm::*;

#[cfg(napi)]
mod addon {
    pub use napi_derive::napi;

    use crate::error::Failure;

    /// A `bigint` as an argument. The package has already refused any that does not fit.
    pub type U64Argument = napi::bindgen_prelude::BigInt;

    pub fn to_u64(argument: U64Argument) -> u64 {
        argument.get_u64().1
    }

    /// A `Uint8Array` that receives a result of its own length.
    pub type Output<'a> = &'a mut [u8];

    pub fn write(output: Output<'_>, bytes: &[u8]) {
        output.copy_from_slice(bytes);
    }

    impl From<Failure> for napi::JsError {
        fn from(failure: Failure) -> Self {
            napi::Error::from_reason(failure.to_string()).into()
        }
    }
}

#[cfg(not(napi))]
mod wasm {
    pub use wasm_bindgen::prelude::wasm_bindgen;

    use crate::error::Failure;

    /// Unlike the standard library's version, this first uses the memory that the module starts with.
    /// Growing detaches a buffer, after which V8 runs all of a program's typed arrays more slowly.
    #[global_allocator]
    static ALLOCATOR: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;

    pub type U64Argument = u64;

    pub fn to_u64(argument: U64Argument) -> u64 {
        argument
    }

    /// It stays in JavaScript's memory. A `&mut [u8]` would be copied in as well as out.
    pub type Output<'a> = Uint8Array;

    #[wasm_bindgen]
    extern "C" {
        pub type Uint8Array;

        #[wasm_bindgen(method)]
        fn set(this: &Uint8Array, bytes: &[u8]);
    }

    pub fn write(output: Output<'_>, bytes: &[u8]) {
        output.set(bytes);
    }

    impl From<Failure> for wasm_bindgen::JsValue {
        fn from(failure: Failure) -> Self {
            wasm_bindgen::JsError::new(&failure.to_string()).into()
        }
    }
}
