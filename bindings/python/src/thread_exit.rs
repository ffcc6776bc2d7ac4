//! Keeps Python from unwinding a daemon thread through Rust frames.
//!
//! Before 3.14, Python calls `pthread_exit` on a thread that asks for the GIL while the interpreter
//! shuts down. glibc then unwinds its stack, and the first Rust frame crashes the process. Any
//! Python code that runs beneath this module may ask: an iterator, an `__index__`, an import, or a
//! finalizer that an allocation set off. So every call that can run Python code has a frame right
//! above it that parks the thread for good, as 3.14 itself does and pyo3 does for `detach`.
#![allow(unsafe_code)]

/// Runs a `C-unwind` call. If that ends the thread, the thread parks here instead.
#[inline(always)]
pub fn park_on_exit<T>(call: impl FnOnce() -> T) -> T {
    struct Park;

    impl Drop for Park {
        fn drop(&mut self) {
            loop {
                std::thread::sleep(std::time::Duration::MAX);
            }
        }
    }

    let guard = Park;
    let result = call();
    std::mem::forget(guard);
    result
}

/// The linker puts `__wrap_NAME` in the place of each function in `guarded_calls.txt`, in pyo3's
/// code as in ours. `test_exit.py` fails if the module uses one that is missing there.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod wrappers {
    /// An argument or a result, or whatever is in its place if the function has none.
    type Word = std::mem::MaybeUninit<usize>;

    macro_rules! guard {
        ($($name:ident)*) => {$(
            const _: () = {
                unsafe extern "C-unwind" {
                    #[link_name = concat!("__real_", stringify!($name))]
                    fn real(first: Word, ...) -> Word;
                }

                #[unsafe(export_name = concat!("__wrap_", stringify!($name)))]
                unsafe extern "C-unwind" fn wrap(
                    a: Word, b: Word, c: Word, d: Word, e: Word, f: Word,
                ) -> Word {
                    // SAFETY: each function takes up to six pointers or integers no wider than one,
                    // and returns at most one. Linux's calling conventions pass those alike,
                    // variadic or not, and a function ignores any beyond its own.
                    super::park_on_exit(|| unsafe { real(a, b, c, d, e, f) })
                }
            };
        )*};
    }

    include!(concat!(env!("OUT_DIR"), "/guarded.rs"));
}
