//! The native methods of the Java class `Native`.
#![allow(unsafe_code)]

use std::mem::transmute;

use flakeline::Layout;
use flakeline_bridge::Failure;
use jni::errors::{Result, ThrowRuntimeExAndDefault};
use jni::objects::JClass;
use jni::sys::{jint, jlong};
use jni::{Env, EnvUnowned, NativeMethod, jni_sig, jni_str, native_method};

use crate::error::{caught, serialized};
use crate::generate::RawGenerator;
use crate::{chain, clock, column, id, order, public_id, shared_buffer, time, vector};

/// Methods whose arguments and results are in the shared buffer.
macro_rules! through_the_buffer {
    ($($module:ident::$name:ident,)*) => {&[$({
        fn entry(_: EnvUnowned, _: JClass, address: jlong, length: jint, capacity: jint) -> jint {
            // SAFETY: only `SharedBuffer.call` calls these methods, with the buffer that it holds.
            unsafe { shared_buffer::call(address, length, capacity, $module::$name) }
        }
        native_method! {
            static raw fn $name(address: jlong, length: jint, capacity: jint) -> jint,
            fn = entry,
        }
    },)*]};
}

const PER_MESSAGE: &[NativeMethod] = through_the_buffer![
    id::format_id,
    id::parse_id,
    id::shard,
    public_id::public_encode,
    public_id::public_decode,
    time::format_timestamp,
    time::parse_timestamp,
    clock::lamport_parse,
    clock::lamport_start,
    clock::lamport_next,
    clock::hybrid_parse,
    clock::hybrid_start,
    clock::hybrid_next,
    vector::vector_from_entries,
    vector::vector_from_json,
    vector::vector_to_json,
    vector::vector_entries,
    vector::vector_get,
    vector::vector_increment,
    vector::vector_merge,
    vector::vector_compare,
    chain::read_headers,
    chain::eldest_parent,
    chain::stage_begin,
    chain::stage_send,
    order::lifecycle_check,
    order::check_version,
    order::idempotency_key,
    order::partition,
];

const OTHERS: &[NativeMethod] = &[
    native_method! { static raw fn next(generator: jlong) -> jlong },
    native_method! {
        static fn decode_many(
            layout: jbyte[], ids: jlong[], unix_ms: jlong[], narrow: jint[], size: jint,
            start: jint, count: jint, present: jboolean[], null_bad: jboolean
        ) -> jbyte[],
        fn = column::decode_many,
    },
    native_method! {
        static fn shard_many(
            ids: jlong[], shards: jint, out: jint[],
            start: jint, count: jint, present: jboolean[], null_bad: jboolean
        ) -> jbyte[],
        fn = column::shard_many,
    },
    native_method! {
        static fn format_timestamps(
            unix_ms: jlong[], out: jbyte[],
            start: jint, count: jint, present: jboolean[], null_bad: jboolean
        ) -> jbyte[],
        fn = column::format_timestamps,
    },
    native_method! {
        static fn parse_timestamps(
            text: jchar[], offsets: jint[], strict: jboolean, out: jlong[],
            start: jint, count: jint, present: jboolean[], null_bad: jboolean
        ) -> jbyte[],
        fn = column::parse_timestamps,
    },
];

/// The address of a function that binds the methods. JNA has loaded this library and may have
/// removed its file, so the JVM cannot find them by name.
#[uniffi::export]
fn native_binder() -> i64 {
    bind as *const () as i64
}

extern "C" fn bind<'local>(mut env: EnvUnowned<'local>, class: JClass<'local>) {
    let methods = [PER_MESSAGE, OTHERS].concat();
    // SAFETY: `native_method!` has checked each function against its signature.
    env.with_env(|env| unsafe { env.register_native_methods(&class, &methods) })
        .resolve::<ThrowRuntimeExAndDefault>();
}

/// Has `Native.refuse` throw, which the JVM sees when the native method returns.
#[cold]
pub fn throw(env: &mut Env, class: &JClass, failure: Failure) -> Result<()> {
    let report = env.byte_array_from_slice(&serialized([failure]))?;
    env.call_static_method(class, jni_str!("refuse"), jni_sig!("([B)V"), &[(&report).into()])?;
    Ok(())
}

/// A generator's next value, or -1 if it has to wait. Only a failure takes up the `Env`, which
/// would make this call 2.7 times as slow.
fn next<'local>(mut env: EnvUnowned<'local>, class: JClass<'local>, generator: jlong) -> jlong {
    // SAFETY: Java passes `RawGenerator::address`, and keeps that object reachable.
    let generator = unsafe { &*(generator as *const RawGenerator) };
    caught(|| generator.next_without_waiting()).unwrap_or_else(|failure| {
        env.with_env(|env| throw(env, &class, failure)).resolve::<ThrowRuntimeExAndDefault>();
        -1
    })
}

pub type LayoutBytes = [u8; size_of::<Layout>()];

/// A layout's memory. Java keeps it, so that no chunk of a column has to parse the layout's text.
pub fn layout_to_bytes(layout: Layout) -> LayoutBytes {
    // SAFETY: `Layout` has no padding.
    unsafe { transmute(layout) }
}

pub fn layout_from_bytes(bytes: LayoutBytes) -> Layout {
    // SAFETY: `Layout` is all integers.
    unsafe { transmute(bytes) }
}
