//! The few connections that all of a process's generators share for one server.

use std::sync::{Arc, Condvar, Mutex, PoisonError, Weak};
use std::time::Duration;

use boot_time::Instant;
use tokio::runtime::Builder;

use crate::error::Result;
use crate::process::PerProcess;
use crate::store::Scope;
use crate::{ErrorCode, GenerateError, lock};

/// How many connections generators may use at once, and how many claims may. They are counted
/// apart, so that busy claims never keep a lease from being renewed.
const LIMITS: [usize; 2] = [4, 16];

/// A connection that has been idle for longer is replaced: a firewall may have dropped it in silence.
const MAX_IDLE: Duration = Duration::from_secs(30);

/// How to reach a server. Equal values share their connections.
pub(in crate::store) trait Server: Clone + PartialEq + Send + Sync {
    type Client: Send;
    const NAME: &str;

    /// `timeout` limits each step.
    async fn connect(&self, timeout: Duration) -> Result<Self::Client>;
}

pub(in crate::store) async fn within<S: Server, T>(
    timeout: Duration,
    work: impl Future<Output = Result<T>>,
) -> Result<T> {
    tokio::time::timeout(timeout, work).await.unwrap_or_else(|_| {
        Err(GenerateError::new(ErrorCode::StoreUnreachable, format_args!("{}: timed out", S::NAME)))
    })
}

/// A runtime that can be dropped anywhere. Tokio's own waits for a name lookup that hangs, and
/// panics inside another runtime.
struct Runtime(Option<tokio::runtime::Runtime>);

impl Runtime {
    fn block_on<T>(&self, work: impl Future<Output = T>) -> T {
        self.0.as_ref().expect("there until dropped").block_on(work)
    }
}

impl Drop for Runtime {
    fn drop(&mut self) {
        self.0.take().into_iter().for_each(tokio::runtime::Runtime::shutdown_background);
    }
}

/// Each connection has a runtime of its own, which runs only while a store's thread uses it.
struct Connection<C> {
    client: C,
    runtime: Runtime,
    used_at: Instant,
}

struct State<C> {
    idle: Vec<Connection<C>>,
    busy: [usize; 2],
    /// How often the server has proved unreachable, and the latest error.
    outages: (u64, Option<GenerateError>),
    /// Whether the latest new connection found no server. One caller at a time then tries again.
    is_down: bool,
}

pub(in crate::store) struct Pool<S: Server> {
    pub server: S,
    state: Mutex<State<S::Client>>,
    freed: [Condvar; 2],
}

/// Every pool of one kind of server. A forked child starts with none.
pub(in crate::store) struct Pools<S: Server>(PerProcess<Mutex<Vec<Weak<Pool<S>>>>>);

impl<S: Server> Pools<S> {
    pub const fn new() -> Self {
        Self(PerProcess::new())
    }

    pub fn get(&self, server: &S) -> Arc<Pool<S>> {
        let mut pools = lock(self.0.get_or_init(Mutex::default));
        pools.retain(|pool| pool.strong_count() > 0);
        let open = pools.iter().filter_map(Weak::upgrade).find(|pool| pool.server == *server);
        open.unwrap_or_else(|| {
            let state =
                State { idle: Vec::new(), busy: [0; 2], outages: (0, None), is_down: false }.into();
            let pool = Arc::new(Pool { server: server.clone(), state, freed: Default::default() });
            pools.push(Arc::downgrade(&pool));
            pool
        })
    }
}

/// The right to use one connection, given back even after a panic.
struct Turn<'a, S: Server> {
    pool: &'a Pool<S>,
    /// An index into [`LIMITS`].
    kind: usize,
    connection: Option<Connection<S::Client>>,
}

impl<S: Server> Drop for Turn<'_, S> {
    fn drop(&mut self) {
        let mut state = lock(&self.pool.state);
        state.busy[self.kind] -= 1;
        state.idle.extend(self.connection.take());
        self.pool.freed[self.kind].notify_one();
    }
}

fn code<T>(result: &Result<T>) -> Option<ErrorCode> {
    result.as_ref().err().map(GenerateError::code)
}

/// After a failover the old primary answers, but only to refuse writes.
fn spoils_connection<T>(result: &Result<T>) -> bool {
    matches!(code(result), Some(ErrorCode::StoreUnreachable | ErrorCode::StoreReadOnly))
}

impl<S: Server> Pool<S> {
    /// Runs an operation, which may be repeated, on one of the connections.
    pub fn run<T>(
        &self,
        scope: &Scope,
        operation: impl AsyncFn(&mut S::Client) -> Result<T>,
    ) -> Result<T> {
        let (mut turn, timeout) = (self.take_turn(scope.for_claims.into())?, scope.timeout);
        let attempt = |turn: &mut Turn<S>, mut open: Connection<S::Client>| {
            let result =
                open.runtime.block_on(within::<S, _>(timeout, operation(&mut open.client)));
            open.used_at = Instant::now();
            turn.connection = Some(open).filter(|_| !spoils_connection(&result));
            result
        };
        let started = Instant::now();
        let reused = turn.connection.take();
        // A connection that fails at once was closed while it was idle, and a new one may work.
        let result = reused
            .map(|open| attempt(&mut turn, open))
            .filter(|result| !spoils_connection(result) || started.elapsed() >= timeout)
            .unwrap_or_else(|| attempt(&mut turn, self.connect(timeout)?));
        if code(&result) == Some(ErrorCode::StoreUnreachable) {
            let mut state = lock(&self.state);
            state.outages = (state.outages.0 + 1, result.as_ref().err().cloned());
            state.idle.clear();
            self.freed.iter().for_each(Condvar::notify_all);
        }
        result
    }

    /// Those who queue share an outage's error, or each would wait for a timeout of its own.
    fn take_turn(&self, kind: usize) -> Result<Turn<'_, S>> {
        let state = lock(&self.state);
        let outages = state.outages.0;
        if let Some(error) =
            state.outages.1.as_ref().filter(|_| state.is_down && state.busy != [0; 2])
        {
            return Err(error.clone());
        }
        let must_wait =
            |state: &mut State<_>| state.busy[kind] == LIMITS[kind] && state.outages.0 == outages;
        let mut state =
            self.freed[kind].wait_while(state, must_wait).unwrap_or_else(PoisonError::into_inner);
        if let Some(error) = state.outages.1.as_ref().filter(|_| state.outages.0 != outages) {
            return Err(error.clone());
        }
        state.busy[kind] += 1;
        state.idle.retain(|open| open.used_at.elapsed() < MAX_IDLE);
        Ok(Turn { pool: self, kind, connection: state.idle.pop() })
    }

    fn connect(&self, timeout: Duration) -> Result<Connection<S::Client>> {
        let runtime = Builder::new_current_thread().enable_all().build();
        let runtime = Runtime(Some(
            runtime.map_err(|error| GenerateError::new(ErrorCode::StoreFailed, error))?,
        ));
        let connected = runtime.block_on(self.server.connect(timeout));
        lock(&self.state).is_down = code(&connected) == Some(ErrorCode::StoreUnreachable);
        Ok(Connection { client: connected?, runtime, used_at: Instant::now() })
    }
}
