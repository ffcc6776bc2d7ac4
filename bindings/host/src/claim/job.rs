//! A call that runs on another thread, so that its caller can stop waiting or await it.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use crate::error::Result;
use crate::process::PerProcess;
use crate::store::ignore_sigpipe;
use crate::{ErrorCode, GenerateError, lock};

/// Each keeps one connection busy.
const MAX_WORKERS: usize = 16;
const WORKER_IDLE: Duration = Duration::from_secs(10);

type Task = Box<dyn FnOnce() + Send>;

/// A call under way. Dropping it cancels it: a claim or lock that it gets is given back.
pub struct Job<T>(Arc<Slot<T>>);

struct Slot<T> {
    state: Mutex<(Option<Result<T>>, Option<Task>)>,
    done: Condvar,
    /// Undoes a result that nobody took.
    undo: fn(T),
}

impl<T> Drop for Slot<T> {
    fn drop(&mut self) {
        if let Some(Ok(value)) = lock(&self.state).0.take() {
            (self.undo)(value);
        }
    }
}

/// The other end of a [`Job`]. If it is dropped unused, as in a panic, the job fails.
pub(super) struct Completion<T>(Option<Arc<Slot<T>>>);

impl<T> Completion<T> {
    /// Whether the job has not been dropped.
    pub fn is_awaited(&self) -> bool {
        self.0.as_ref().is_some_and(|slot| Arc::strong_count(slot) > 1)
    }

    pub fn complete(&mut self, result: Result<T>) {
        let Some(slot) = self.0.take() else { return };
        let (_, callback) = std::mem::replace(&mut *lock(&slot.state), (Some(result), None));
        slot.done.notify_all();
        callback.into_iter().for_each(|callback| callback());
    }
}

impl<T> Drop for Completion<T> {
    fn drop(&mut self) {
        if self.0.is_some() {
            self.complete(Err(ErrorCode::Internal.into()));
        }
    }
}

impl<T: Send + 'static> Job<T> {
    pub(super) fn new(undo: fn(T)) -> (Self, Completion<T>) {
        let slot = Arc::new(Slot { state: Mutex::default(), done: Condvar::new(), undo });
        (Self(Arc::clone(&slot)), Completion(Some(slot)))
    }

    pub(super) fn ready(result: Result<T>) -> Self {
        let (job, mut completion) = Self::new(drop);
        completion.complete(result);
        job
    }

    /// Runs `work` on one of the process's workers.
    pub(super) fn start(
        undo: fn(T),
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<Self> {
        let (job, mut completion) = Self::new(undo);
        WORKERS
            .get_or_init(Workers::default)
            .add(Box::new(move || completion.complete(work())))
            .map(|()| job)
    }

    /// The result, if it comes within `patience`. It is given once.
    pub fn wait_for(&self, patience: Duration) -> Option<Result<T>> {
        let waited = self
            .0
            .done
            .wait_timeout_while(lock(&self.0.state), patience, |state| state.0.is_none());
        waited.unwrap_or_else(PoisonError::into_inner).0.0.take()
    }

    /// Blocks until there is a result.
    pub fn wait(self) -> Result<T> {
        loop {
            if let Some(result) = self.wait_for(Duration::from_secs(3600)) {
                return result;
            }
        }
    }

    /// Calls back, on any thread, once there is a result. The callback must not block.
    pub fn when_done(&self, callback: impl FnOnce() + Send + 'static) {
        let mut state = lock(&self.0.state);
        if state.0.is_none() {
            state.1 = Some(Box::new(callback));
        } else {
            drop(state);
            callback();
        }
    }
}

/// Starts a thread that may use a store.
pub(super) fn spawn(work: impl FnOnce() + Send + 'static) -> Result<()> {
    let thread = std::thread::Builder::new().name("flakeline-claim".into()).spawn(|| {
        ignore_sigpipe();
        work();
    });
    thread.map(drop).map_err(|error| GenerateError::new(ErrorCode::StoreFailed, error))
}

static WORKERS: PerProcess<Workers> = PerProcess::new();

#[derive(Default)]
struct Queue {
    tasks: VecDeque<Task>,
    workers: usize,
    idle: usize,
}

/// Threads that start when calls outnumber them, and end when they have been idle.
#[derive(Default)]
struct Workers {
    queue: Mutex<Queue>,
    added: Condvar,
}

impl Workers {
    fn add(&'static self, task: Task) -> Result<()> {
        let mut queue = lock(&self.queue);
        if queue.tasks.len() >= queue.idle && queue.workers < MAX_WORKERS {
            spawn(|| self.work())?;
            queue.workers += 1;
        }
        queue.tasks.push_back(task);
        drop(queue);
        self.added.notify_one();
        Ok(())
    }

    fn work(&self) {
        loop {
            let mut queue = lock(&self.queue);
            queue.idle += 1;
            let waited =
                self.added.wait_timeout_while(queue, WORKER_IDLE, |queue| queue.tasks.is_empty());
            queue = waited.unwrap_or_else(PoisonError::into_inner).0;
            queue.idle -= 1;
            let Some(task) = queue.tasks.pop_front() else { return queue.workers -= 1 };
            drop(queue);
            _ = catch_unwind(AssertUnwindSafe(task));
        }
    }
}
