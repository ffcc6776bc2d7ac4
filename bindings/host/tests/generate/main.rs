//! Generators and claims on real threads, processes and files.

mod claims;
mod file;
#[cfg(unix)]
mod fork;
mod threads;

use std::path::PathBuf;

use flakeline::{GenerateError, IdGenerator, IdOptions, Layout, SlotStatus, list_slots};

const T: i64 = 1741064767120;

fn twitter() -> Layout {
    "twitter".parse().unwrap()
}

/// A file store in a temporary folder.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn url(&self) -> String {
        url::Url::from_directory_path(self.0.path()).unwrap().into()
    }

    fn options(&self) -> IdOptions {
        IdOptions::new().store(&self.url()).pool("p")
    }

    fn open(&self, slot: u64) -> Result<IdGenerator, GenerateError> {
        IdGenerator::open(&twitter(), self.options().slot(slot))
    }

    fn slots(&self) -> Vec<SlotStatus> {
        list_slots(&twitter(), &self.options()).unwrap()
    }

    fn file(&self, name: &str) -> PathBuf {
        self.0.path().join("pools/p").join(name)
    }
}
