//! Tidies up before Ctrl-C or SIGTERM ends the process.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use crate::report::{Failure, Result};

/// Windows has no way to wait for a signal.
const POLL: Duration = Duration::from_millis(20);

/// Runs `work`. On a signal, another thread runs `tidy`, since `work` may be stuck on a full pipe,
/// and the process then ends by that signal.
pub fn tidy_on_signal(tidy: impl FnOnce() + Send, work: impl FnOnce() -> Result) -> Result {
    let caught = Arc::new(AtomicUsize::new(0));
    for signal in [SIGINT, SIGTERM] {
        flag::register_usize(signal, caught.clone(), signal as usize).map_err(Failure::new)?;
    }
    thread::scope(|scope| {
        let (_working, done) = mpsc::channel::<()>();
        scope.spawn(move || {
            let signal = || caught.load(Ordering::SeqCst) as i32;
            while signal() == 0 && done.recv_timeout(POLL) == Err(mpsc::RecvTimeoutError::Timeout) {
            }
            tidy();
            if signal() != 0 {
                // It fails only for a signal that it does not know.
                let _ = low_level::emulate_default_handler(signal());
            }
        });
        work()
    })
}
