//! What a fork and an exit do to generators and clocks.
//!
//! A forked child shares its parent's locks, connections and grants. It must not unlock, close
//! politely or use any of them, and any inherited mutex may be held by a thread that it does not have.
#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicPtr, AtomicU64};

use crate::{ErrorCode, Result};

/// How many forks lie between the first process and this one.
static GENERATION: AtomicU64 = AtomicU64::new(0);

#[inline]
pub(crate) fn generation() -> u64 {
    GENERATION.load(Relaxed)
}

/// The process that made a logical clock.
#[derive(Clone, Copy, Debug)]
pub struct Owner(pub u64);

impl Owner {
    /// This process. Forks are counted from now on.
    pub fn current() -> Self {
        install_hooks();
        Self(generation())
    }

    /// Fails in a forked child. Call it before taking the clock's lock.
    #[inline]
    pub fn check(self) -> Result<()> {
        if self.0 == generation() { Ok(()) } else { Err(ErrorCode::ClockForked.into()) }
    }
}

/// A value that each process makes for itself. A child never touches or drops its parent's.
pub struct PerProcess<T>(AtomicPtr<(u64, T)>, PhantomData<T>);

impl<T: Send + Sync> PerProcess<T> {
    /// No process has a value yet.
    #[allow(clippy::new_without_default)]
    pub const fn new() -> Self {
        Self(AtomicPtr::new(std::ptr::null_mut()), PhantomData)
    }

    /// This process's value, if it has made one.
    #[inline]
    pub fn get(&self) -> Option<&T> {
        self.ours(self.0.load(Acquire))
    }

    /// This process's value.
    pub fn get_or_init(&self, make: impl FnOnce() -> T) -> &T {
        let inherited = self.0.load(Acquire);
        self.ours(inherited).unwrap_or_else(|| {
            install_hooks();
            let fresh = Box::into_raw(Box::new((generation(), make())));
            if self.0.compare_exchange(inherited, fresh, AcqRel, Acquire).is_err() {
                // SAFETY: another thread won, so nothing else has seen this box.
                drop(unsafe { Box::from_raw(fresh) });
            }
            self.get().expect("a value was just stored")
        })
    }
}

impl<T> PerProcess<T> {
    #[inline]
    fn ours(&self, pointer: *mut (u64, T)) -> Option<&T> {
        // SAFETY: a stored pointer is a live box until `self` is dropped; a replaced one is leaked.
        let (made_in, value) = unsafe { pointer.as_ref() }?;
        (*made_in == generation()).then_some(value)
    }
}

impl<T> Drop for PerProcess<T> {
    fn drop(&mut self) {
        let pointer = *self.0.get_mut();
        if self.ours(pointer).is_some() {
            // SAFETY: this process made the box, and `&mut self` shows that nothing borrows it.
            drop(unsafe { Box::from_raw(pointer) });
        }
    }
}

/// A lock file that a forked child closes at once. The child's copy of the descriptor would
/// otherwise keep the lock after the parent had died.
pub(crate) struct LockFile(Option<File>);

impl Deref for LockFile {
    type Target = File;

    fn deref(&self) -> &File {
        self.0.as_ref().expect("open until dropped")
    }
}

/// Runs something brief while no thread can fork.
pub(crate) fn without_fork<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(unix)]
    let _guard = crate::lock(&unix::LOCK_FILES);
    work()
}

#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;

pub(crate) use self::system::at_exit;
use self::system::install_hooks;

#[cfg(windows)]
mod windows {
    use std::ffi::{c_int, c_void};

    use super::*;

    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetModuleHandleExW(flags: u32, name: *const c_void, module: *mut *mut c_void) -> c_int;
    }

    #[link(name = "api-ms-win-crt-runtime-l1-1-0", kind = "raw-dylib")]
    unsafe extern "C" {
        fn _crt_atexit(hook: extern "C" fn()) -> c_int;
    }

    /// Keeps this library loaded while its threads may run. Node unloads an addon with the worker
    /// that loaded it.
    pub fn install_hooks() {
        const PIN: u32 = 1;
        const FROM_ADDRESS: u32 = 4;
        let (address, mut module) = (install_hooks as *const c_void, std::ptr::null_mut());
        // SAFETY: the address is in this library, and `module` is a live place for the handle.
        unsafe { GetModuleHandleExW(PIN | FROM_ADDRESS, address, &mut module) };
    }

    /// Has a normal exit through the system's C library call `hook`. A DLL's own `atexit` would run
    /// it too late, when Windows has already ended the threads that talk to the stores.
    pub fn at_exit(hook: extern "C" fn()) {
        install_hooks();
        // SAFETY: the hook is a plain function, in a library that is never unloaded.
        unsafe { _crt_atexit(hook) };
    }

    impl LockFile {
        pub fn open(open: impl FnOnce() -> io::Result<File>) -> io::Result<Self> {
            open().map(|file| Self(Some(file)))
        }
    }

    impl Drop for LockFile {
        fn drop(&mut self) {
            // Windows may take its time over the locks of a file that is only closed.
            _ = self.unlock();
        }
    }
}

#[cfg(unix)]
mod unix {
    use std::cell::Cell;
    use std::os::fd::{AsRawFd, RawFd};
    use std::sync::atomic::{AtomicBool, Ordering::Release};
    use std::sync::{Mutex, MutexGuard};

    use super::*;
    use crate::lock;

    pub static LOCK_FILES: Mutex<Vec<RawFd>> = Mutex::new(Vec::new());

    thread_local! {
        /// Held across a fork, so that the child sees a whole list.
        static FORKING: Cell<Option<MutexGuard<'static, Vec<RawFd>>>> = const { Cell::new(None) };
    }

    extern "C" fn before_fork() {
        FORKING.set(FORKING.take().or_else(|| Some(lock(&LOCK_FILES))));
    }

    extern "C" fn in_parent() {
        FORKING.take();
    }

    extern "C" fn in_child() {
        GENERATION.fetch_add(1, Relaxed);
        for descriptor in FORKING.take().iter_mut().flat_map(|list| list.drain(..)) {
            // SAFETY: its owner is a store's thread, which the child does not have. Closing a copy
            // of a descriptor does not unlock it.
            unsafe { libc::close(descriptor) };
        }
    }

    pub fn install_hooks() {
        static INSTALLED: AtomicBool = AtomicBool::new(false);
        if !INSTALLED.load(Acquire) {
            // SAFETY: the handlers are plain functions that live as long as this code.
            let failed =
                unsafe { libc::pthread_atfork(Some(before_fork), Some(in_parent), Some(in_child)) };
            assert_eq!(failed, 0, "no memory for the fork hook");
            INSTALLED.store(true, Release);
        }
    }

    /// Has a normal exit through the C library call `hook`. A forked child inherits it.
    pub fn at_exit(hook: extern "C" fn()) {
        // SAFETY: the hook is a plain function that lives as long as this code.
        unsafe { libc::atexit(hook) };
    }

    impl LockFile {
        pub fn open(open: impl FnOnce() -> io::Result<File>) -> io::Result<Self> {
            install_hooks();
            let mut list = lock(&LOCK_FILES);
            let file = open()?;
            list.push(file.as_raw_fd());
            Ok(Self(Some(file)))
        }
    }

    impl Drop for LockFile {
        fn drop(&mut self) {
            // A child that is between its spawn and its exec still has a copy of the descriptor.
            _ = self.unlock();
            let mut list = lock(&LOCK_FILES);
            list.retain(|&descriptor| descriptor != self.as_raw_fd());
            self.0 = None;
        }
    }
}
