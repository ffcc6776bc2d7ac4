//! A generator's lock-free `next`, as a bare Node-API function.
//!
//! It takes no argument, and writes into a typed array that compiled JavaScript reads. A stock napi
//! function that takes the handle and returns a `bigint` takes 5 times as long.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::null_mut;
use std::rc::Rc;

use flakeline_bridge::generator::Generator;
use napi::bindgen_prelude::{BigUint64Array, External, Unknown};
use napi::{Env, Result, check_status, sys};
use napi_derive::napi;

use super::Handle;

/// What one such function owns.
struct State {
    generator: Rc<Generator>,
    /// Keeps the array alive. The package never detaches it.
    cell: BigUint64Array,
}

/// A function that writes the next ID into `cell`, or returns `true` if that needs a poll.
#[napi(catch_unwind)]
pub fn generator_fast_path<'env>(
    env: &'env Env,
    handle: &External<Handle>,
    cell: BigUint64Array,
) -> Result<Unknown<'env>> {
    assert_eq!(cell.len(), 1);
    let state = State { generator: Rc::clone(&handle.generator), cell };
    let (env, data) = (env.raw(), Box::into_raw(Box::new(state)).cast());
    let mut function = null_mut();
    // SAFETY: `env` is this call's. `data` is a `State`, freed only once the function is gone.
    unsafe {
        let name = c"next".as_ptr();
        check_status!(sys::napi_create_function(env, name, 4, Some(call), data, &mut function))?;
        let (hint, reference) = (null_mut(), null_mut());
        check_status!(sys::napi_add_finalizer(env, function, data, Some(free), hint, reference))?;
        Ok(Unknown::from_raw_unchecked(env, function))
    }
}

unsafe extern "C" fn call(env: sys::napi_env, info: sys::napi_callback_info) -> sys::napi_value {
    let (mut data, mut missed) = (null_mut(), null_mut());
    // SAFETY: Node passes a live `env` and `info`, so neither call fails. `data` is the function's
    // `State`, which only this thread uses, and no JavaScript runs while the cell is borrowed.
    unsafe {
        sys::napi_get_cb_info(env, info, null_mut(), null_mut(), null_mut(), &mut data);
        let state = &mut *data.cast::<State>();
        match catch_unwind(AssertUnwindSafe(|| state.generator.try_next())) {
            Ok(Some(id)) => state.cell.as_mut()[0] = id,
            _ => _ = sys::napi_get_boolean(env, true, &mut missed),
        }
    }
    missed
}

unsafe extern "C" fn free(_: sys::napi_env, data: *mut c_void, _: *mut c_void) {
    // SAFETY: Node calls this once, with the box that `generator_fast_path` made.
    drop(unsafe { Box::from_raw(data.cast::<State>()) });
}
