//! One durable value on disk, and its lock.
//!
//! `NAME.state` is replaced whole, so the lock is on `NAME.lock`, which is never replaced or removed.
//! The lock file stays empty until the first state is durable; after that, missing state is damage.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use same_file::Handle;
use serde::{Serialize, de::DeserializeOwned};

use crate::error::Result;
use crate::process::{LockFile, without_fork};
use crate::store::state::{decode, encode};
use crate::{ErrorCode, GenerateError};

#[derive(Clone)]
pub(super) struct Cell {
    folder: PathBuf,
    name: String,
}

pub(super) struct Locked {
    cell: Cell,
    file: LockFile,
}

pub(super) fn failure(path: &Path, error: io::Error) -> GenerateError {
    let code = match error.kind() {
        ErrorKind::PermissionDenied => ErrorCode::StoreDenied,
        ErrorKind::ReadOnlyFilesystem => ErrorCode::StoreReadOnly,
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            ErrorCode::StoreFull
        }
        ErrorKind::TimedOut => ErrorCode::StoreUnreachable,
        _ => ErrorCode::StoreFailed,
    };
    GenerateError::new(code, format_args!("{}: {error}", path.display()))
}

pub(super) fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    result
        .map(Some)
        .or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(None) } else { Err(error) })
}

fn acquired(attempt: std::result::Result<(), TryLockError>) -> io::Result<bool> {
    match attempt {
        Ok(()) => Ok(true),
        Err(TryLockError::WouldBlock) => Ok(false),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

fn sync_folder(folder: &Path) -> io::Result<()> {
    // Windows documents no way to flush a folder. There, the renamed file is flushed again.
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}

/// Windows refuses a file while it is being replaced, or while a virus scanner or a backup has it
/// open. This gives them half a second to finish.
pub(super) fn retry_if_busy<T>(attempt: impl Fn() -> io::Result<T>) -> io::Result<T> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    for _ in 0..50 {
        match attempt() {
            Err(error)
                if cfg!(windows)
                    && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION)) =>
            {
                std::thread::sleep(Duration::from_millis(10));
            }
            result => return result,
        }
    }
    attempt()
}

/// A folder that a power cut could lose would take acknowledged state with it.
fn create_folder(folder: &Path) -> io::Result<()> {
    let Some(parent) = folder.parent().filter(|_| !folder.is_dir()) else { return Ok(()) };
    create_folder(parent)?;
    fs::create_dir_all(folder)?;
    sync_folder(parent)
}

fn checksum(line: &[u8]) -> String {
    format!("\ncrc32 {:08x}\n", crc32fast::hash(line))
}

impl Cell {
    pub fn new(folder: PathBuf, name: impl ToString) -> Self {
        Self { folder, name: name.to_string() }
    }

    fn path(&self, extension: &str) -> PathBuf {
        self.folder.join(format!("{}.{extension}", self.name))
    }

    fn corrupt(&self, how: &str) -> GenerateError {
        let advice = "restore it, or for a slot see `flakeline slots --help`";
        GenerateError::new(
            ErrorCode::StoreCorrupt,
            format_args!("{} {how}; {advice}", self.path("state").display()),
        )
    }

    /// `None` if nothing was ever written. It needs no lock.
    pub fn read<T: DeserializeOwned>(&self) -> Result<Option<T>> {
        let (lock, state) = (self.path("lock"), self.path("state"));
        // In this order, or a first write between the two would look like lost state.
        let marker = if_present(fs::metadata(&lock)).map_err(|error| failure(&lock, error))?;
        let bytes = if_present(retry_if_busy(|| fs::read(&state)));
        let Some(bytes) = bytes.map_err(|error| failure(&state, error))? else {
            return if marker.is_some_and(|marker| marker.len() > 0) {
                Err(self.corrupt("is missing"))
            } else {
                Ok(None)
            };
        };
        let (line, rest) =
            bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').unwrap_or(0));
        if rest != checksum(line).as_bytes() {
            return Err(self.corrupt("fails its checksum"));
        }
        decode(line, || self.corrupt("cannot be read")).map(Some)
    }

    /// Replaces the state durably, under a lock that the caller holds for several cells.
    pub fn replace(&self, value: &impl Serialize) -> Result<()> {
        self.try_replace(value).map_err(|error| failure(&self.path("state"), error))
    }

    fn try_replace(&self, value: &impl Serialize) -> io::Result<()> {
        let mut bytes = encode(value).into_bytes();
        bytes.extend(checksum(&bytes).bytes());
        let temporary = self.path("tmp");
        let mut file = retry_if_busy(|| File::create(&temporary))?;
        file.write_all(&bytes)?;
        // On macOS this is `F_FULLFSYNC`, which also empties the drive's own cache.
        file.sync_all()?;
        retry_if_busy(|| fs::rename(&temporary, self.path("state")))?;
        if cfg!(windows) {
            // The rename returns before it is on disk.
            file.sync_all()?;
        }
        sync_folder(&self.folder)
    }

    /// Looks with a shared lock, which [`Self::lock`] can tell from a holder's.
    pub fn is_locked(&self) -> Result<bool> {
        let path = self.path("lock");
        let file = if_present(LockFile::open(|| retry_if_busy(|| File::open(&path))));
        let locked = file.and_then(|file| {
            file.map_or(Ok(false), |file| acquired(file.try_lock_shared()).map(|free| !free))
        });
        locked.map_err(|error| failure(&path, error))
    }

    /// Takes the lock if no holder has it.
    pub fn try_lock(&self, timeout: Duration) -> Result<Option<Locked>> {
        self.acquire(timeout, false)
    }

    /// Takes a lock that is only ever held for one write.
    pub fn lock(&self, timeout: Duration) -> Result<Locked> {
        self.acquire(timeout, true)
            .map(|locked| locked.expect("a patient attempt ends with the lock or an error"))
    }

    fn acquire(&self, timeout: Duration, patient: bool) -> Result<Option<Locked>> {
        let (path, started) = (self.path("lock"), Instant::now());
        let fail = |error| failure(&path, error);
        create_folder(&self.folder).map_err(fail)?;
        let mut options = File::options();
        options.read(true).write(true).create(true).truncate(false);
        let file = LockFile::open(|| retry_if_busy(|| options.open(&path))).map_err(fail)?;
        while !acquired(file.try_lock()).map_err(fail)? {
            if !patient && self.is_locked()? {
                return Ok(None);
            } else if started.elapsed() > timeout {
                return Err(fail(ErrorKind::TimedOut.into()));
            }
            std::thread::sleep(Duration::from_micros(200));
        }
        Ok(Some(Locked { cell: self.clone(), file }))
    }
}

impl Locked {
    /// Replaces the state durably. If the lock file was removed or replaced, somebody else may hold
    /// the new one: then this returns false, and the write must not be relied on.
    pub fn write(&self, value: &impl Serialize) -> Result<bool> {
        let state = self.cell.path("state");
        let attempt = || -> io::Result<bool> {
            if !self.is_current()? {
                return Ok(false);
            }
            self.cell.try_replace(value)?;
            if self.file.metadata()?.len() == 0 {
                (&*self.file).write_all(b"initialised\n")?;
                self.file.sync_all()?;
            }
            self.is_current()
        };
        attempt().map_err(|error| failure(&state, error))
    }

    /// For a lock held for one write, losing it is a failure like any other.
    pub fn write_or_fail(&self, value: &impl Serialize) -> Result<()> {
        if self.write(value)? { Ok(()) } else { Err(self.cell.corrupt("lost its lock file")) }
    }

    fn is_current(&self) -> io::Result<bool> {
        let named = if_present(Handle::from_path(self.cell.path("lock")))?;
        // The copy of the descriptor shares the lock, so no child may inherit it.
        without_fork(|| Ok(Some(Handle::from_file(self.file.try_clone()?)?) == named))
    }
}
