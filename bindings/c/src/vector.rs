//! Vector clocks, which cross as JSON.

use std::ffi::{c_char, c_void};

use flakeline::{Result, VectorClock};
use flakeline_core::utf8;

use crate::Status;
use crate::boundary::{
    Numbered, OutputBuffer, array, call, invalid, parsed, string, texts, write_result,
};
use crate::error::flakeline_error;
use crate::generated::enums::flakeline_causality;

/// Receives a vector clock's entry. The name has no NUL, and lasts until this returns. It must
/// return normally.
pub type flakeline_entry_callback = Option<
    unsafe extern "C" fn(
        context: *mut c_void,
        node: *const c_char,
        node_length: usize,
        counter: u64,
    ),
>;

unsafe fn vector(json: *const c_char, len: usize) -> Result<VectorClock> {
    // SAFETY: the header's rules.
    unsafe { parsed(json, len, |json| VectorClock::from_json(json)) }
}

/// Checks a JSON object of counters, and writes its canonical form. Equal clocks then have equal
/// bytes. The empty clock is `{}`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_vector_parse(
    json: *const c_char,
    json_length: usize,
    out: *mut c_char,
    capacity: usize,
    length: *mut usize,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        OutputBuffer(out, capacity, length)
            .write_result(error, || Ok(vector(json, json_length)?.to_json()))
    }
}

/// Writes the clock of `count` nodes and their counters. Node `i` is the bytes of `nodes` from
/// `offsets[i]` up to `offsets[i + 1]`, so there are `count + 1` offsets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_vector_from_entries(
    nodes: *const c_char,
    nodes_length: usize,
    offsets: *const usize,
    counters: *const u64,
    count: usize,
    out: *mut c_char,
    capacity: usize,
    length: *mut usize,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        OutputBuffer(out, capacity, length).write_result(error, || {
            let nodes = texts(nodes, nodes_length, offsets, count)?;
            let nodes = (0..count).map(nodes).map(utf8).collect::<Result<Vec<_>>>()?;
            let counters = array(counters, count)?.iter().copied();
            Ok(VectorClock::from_entries(nodes.into_iter().zip(counters))?.to_json())
        })
    }
}

/// Calls `visit` with each entry above zero, in the order of the names' bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_vector_entries(
    json: *const c_char,
    json_length: usize,
    visit: flakeline_entry_callback,
    context: *mut c_void,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        call(error, || -> Result<()> {
            let visit = visit.ok_or(invalid("the callback is NULL"))?;
            for (node, counter) in vector(json, json_length)?.iter() {
                visit(context, node.as_ptr().cast(), node.len(), counter);
            }
            Ok(())
        })
    }
}

/// Gives a node's counter, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_vector_get(
    json: *const c_char,
    json_length: usize,
    node: *const c_char,
    node_length: usize,
    out: *mut u64,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        write_result(out, error, || Ok(vector(json, json_length)?.get(string(node, node_length)?)))
    }
}

/// Writes the clock after one more event at a node.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_vector_increment(
    json: *const c_char,
    json_length: usize,
    node: *const c_char,
    node_length: usize,
    out: *mut c_char,
    capacity: usize,
    length: *mut usize,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        OutputBuffer(out, capacity, length).write_result(error, || {
            Ok(vector(json, json_length)?.increment(string(node, node_length)?)?.to_json())
        })
    }
}

/// Writes the clock that has seen everything `a` or `b` has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_vector_merge(
    a: *const c_char,
    a_length: usize,
    b: *const c_char,
    b_length: usize,
    out: *mut c_char,
    capacity: usize,
    length: *mut usize,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        OutputBuffer(out, capacity, length).write_result(error, || {
            Ok(vector(a, a_length)?.merge(&vector(b, b_length)?)?.to_json())
        })
    }
}

/// Tells how `a` stands to `b`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_vector_compare(
    a: *const c_char,
    a_length: usize,
    b: *const c_char,
    b_length: usize,
    out: *mut flakeline_causality,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        write_result(out, error, || {
            Ok(vector(a, a_length)?.compare(&vector(b, b_length)?).number())
        })
    }
}
