# Run these through ./dev. Each installs the tools that it uses, with `need`.

import 'scripts/common.just'

mod python 'packages/python'
mod js 'packages/js'
mod c 'bindings/c'
mod go 'packages/go'
mod jvm 'packages/jvm'
mod dist 'scripts/dist'
mod install 'tests/install'
mod kafka 'tests/kafka'
mod adapters 'tests/adapters'

# Crates that are outside the workspace on purpose.
loose := "tests/no_std tests/fuzz tests/bench/rust"

# Small programs over large libraries, which the build has compiled and `cargo clippy` would check again.
generators := "flakeline-cbindgen flakeline-public-api flakeline-uniffi-bindgen flakeline-wasm-bindgen"

# With `style`, `generators-lint` and `c::lint`, these are all of `lint`.
linters := "clippy loose-lint types python::lint js::lint go::lint jvm::lint kafka::lint adapters::lint"

just := quote(just_executable())

servers := "postgres redis mysql etcd"

export TESTED := "-p flakeline-core -p flakeline -p flakeline-files -p flakeline-cli -p flakeline-docs"

[private]
default:
    @just --list --list-submodules

# Decode and generate IDs in every language, and pass a timestamp and a vector clock between them
demo: (need "rust") build-venv
    @echo "Building each language's package. The first time, this takes a few minutes."
    @FLAKELINE_DEMO_BUILD=1 CARGO_PROFILE_RELEASE_OPT_LEVEL=0 {{ just }} packages
    @python tests/harness/demo.py

# Serve the inspector page on loopback, and print its address
inspector port="0": inspector-build
    @node packages/inspector/scripts/serve.mjs {{ port }}

# The inner loop: Rust's tests, and the checks that need no package built
check: style clippy cargo-test

# Everything that CI runs
test: (need "rust") build-venv test-set-up style test-packages test-stores

[parallel]
[private]
test-set-up: packages inspector-build venv servers-and-browsers

# Browsers last, since Debian's scripts must not find a half-installed program on PATH.
[private]
servers-and-browsers: (need "go java kcat") (need servers) firefox

# Suites have deadlines, so they run one at a time. Work that has none takes the CPU time that they
# leave. The first half compiles in target/debug, so no suite there may wait for cargo's lock on it.
[parallel]
[private]
test-packages: package-suites (when-idle "cargo-test-build generators-lint c::lint api")

[parallel]
[private]
test-stores: store-suites (when-idle linters)

[private]
package-suites: golden python::test js::test c::test go::test jvm::test inspector-test docs sql kafka::test adapters::test install::quick data differential

[private]
store-suites: rust-test stores fleet claims-fleet

# A recipe that takes arguments, such as `api`, must come last.
[private]
when-idle recipes:
    nice -n 19 {{ just }} --no-deps {{ recipes }}

# Build every package
build: venv packages

# Side by side, so that one's downloads and single-threaded steps leave no core idle. Go's builds C's.
[parallel]
[private]
packages: go::build python::build js::build jvm::build

# Formatters in check mode, linters, type checkers, and generated files' freshness
lint:
    {{ just }} style build inspector-wasm generators-lint c::lint {{ linters }}

[private]
style: (need "rust go") venv js::node-modules
    python -m scripts.generate --check
    cargo fmt --all --check
    ruff format --check
    ruff check
    node_modules/.bin/biome ci --error-on-warnings

[private]
types:
    node_modules/.bin/tsc --project packages/inspector
    mypy scripts examples/spark

# In a folder of its own, so that it can run beside the tests.
[private]
clippy: (need "rust")
    cargo clippy --quiet --target-dir target/lint --workspace --all-targets $(printf -- '--exclude %s ' {{ generators }}) -- -D warnings

[private]
loose-lint:
    for crate in {{ loose }}; do (cd $crate && cargo fmt --check && cargo clippy --quiet --no-default-features --target-dir "{{ root }}/target/lint" -- -D warnings) || exit 1; done

[private]
generators-lint:
    for crate in {{ generators }}; do RUSTC_WORKSPACE_WRAPPER=clippy-driver cargo rustc --quiet -p $crate -- -D warnings || exit 1; done

# Build each language's reference from its doc comments, into target/reference
reference: rust-reference python::reference js::reference go::reference c::reference jvm::reference
    @echo "Each language's reference is in target/reference"

[private]
rust-reference: (need "rust") (reference-folder "rust")
    RUSTDOCFLAGS="-D warnings" cargo doc --quiet --no-deps -p flakeline -p flakeline-core -p flakeline-files --features serde,chrono --target-dir target/lint
    cp -R target/lint/doc/. target/reference/rust

# Rewrite each language's error codes, enums, options and stats, and the C header
generate: (need "rust go") venv && c::header
    python -m scripts.generate

# Rust's tests, and the link of the core into a program with no std and no allocator
rust-test: cargo-test
    cargo run --quiet --release --manifest-path tests/no_std/Cargo.toml --target-dir target/no_std

[private]
cargo-test: (need "rust")
    cargo test --quiet $TESTED

[private]
cargo-test-build:
    cargo test --quiet $TESTED --no-run

# The golden cases, in the runtimes named or all (after build)
golden *runtimes: js::chromium
    python tests/harness/golden.py {{ runtimes }}

# The same generated inputs in every runtime (after build)
differential *arguments: js::chromium
    python tests/differential/run.py {{ arguments }}

# Public data in every runtime (after build)
data *runtimes: js::chromium
    python tests/harness/outside_data.py {{ runtimes }}

# Each language's public surface against its record; --record rewrites them (after build)
api *arguments:
    python tests/api/check.py {{ arguments }}

# The examples in the README and the manual (after build)
docs:
    pytest --quiet tests/docs

# The SQL dialects on PostgreSQL and DuckDB (after build)
sql: (need "postgres mysql")
    pytest --quiet tests/sql/test_sql.py

# The Spark dialect and the Arrow UDF example, on a local Spark
spark: (need "java") venv python::build
    uv pip install --quiet --group spark
    mypy examples/spark
    pytest --quiet tests/sql --engines spark,spark-legacy

[private]
inspector-build: js::build inspector-wasm
    @node packages/inspector/scripts/build.mjs

[private]
inspector-wasm: (need "rust")
    cargo build --quiet --profile bare --target wasm32-unknown-unknown -p flakeline-inspector
    cargo run --quiet -p flakeline-wasm-bindgen -- "{{ env("CARGO_TARGET_DIR", "target") }}/wasm32-unknown-unknown/bare/flakeline_inspector.wasm" packages/inspector/generated

# Install Firefox, unless there is one on PATH or in FLAKELINE_FIREFOX
firefox: js::chromium
    @node tests/harness/install-firefox.mjs

# The inspector's jobs, and the page in Chromium and Firefox with axe
inspector-test: inspector-build js::chromium firefox
    node --disable-warning=ExperimentalWarning --test --test-reporter=dot "packages/inspector/tests/*.test.mjs"

# Time the inspector's load of a million IDs
inspector-bench: inspector-build js::chromium
    node packages/inspector/tests/bench.mjs

# Retake the manual's picture of the inspector
inspector-picture: inspector-build js::chromium
    node packages/inspector/tests/screenshot.mjs docs/inspector.png

# The stores' contract and faults, on real servers (after build)
stores: (need servers)
    python tests/harness/servers.py cargo test --quiet $TESTED --lib --test generate -- --ignored
    pytest --quiet tests/stores

# Python, Node, Go and the JVM share a pool through crashes and clock steps (after build)
fleet *arguments: (need servers)
    python tests/fleet/run.py {{ arguments }}

# The same four share claims, tokens and a lock through kills, pauses and crashes (after build)
claims-fleet *arguments: (need servers)
    python tests/fleet/claims.py {{ arguments }}

# The fleets on MySQL, MariaDB and an etcd cluster, and 30 losses of etcd's leader (after build)
faults: (fleet "--servers Mysql Mariadb EtcdCluster") (claims-fleet "--servers Mysql Mariadb")
    FLAKELINE_LEADER_LOSSES=30 pytest --quiet -s tests/stores/test_etcd.py -k leader

# A million simulated schedules, and 200 million IDs and a million claims from the fleet
soak: build faults (fleet "--ids 200000000 --pause-ms 0") (claims-fleet "--keys 1000000")
    FLAKELINE_SCHEDULES=1000000 cargo test --quiet --release -p flakeline-core --test generate --test claim no_schedule -- --nocapture

# The fleet again, with processes of the last release among the new ones, as in a rolling upgrade
upgrade: (need servers) build
    test -d .tools/released || { uv venv --quiet .tools/released && CARGO_TARGET_DIR="{{ root }}/target/released" uv pip install --quiet --python .tools/released "git+file://{{ root }}@66b48010153ec389b97de1a2854dacdb7fc4b83c"; }
    python tests/fleet/run.py --released .tools/released/bin/python

# Ten million decodes and clock merges, and a hundred million IDs, in each runtime
memory: build js::chromium python::memory js::memory c::memory go::memory jvm::memory
    cargo test --quiet --release -p flakeline --test allocation -- --ignored --nocapture

# Fuzz each parser for this many seconds
fuzz seconds="180": (need "rust python")
    scripts/fuzz {{ seconds }}

# Measure every language against its peers, and print the table; --write puts it in docs/speed.md
bench *arguments: (need servers) build
    bash -o pipefail -c "{{ just }} races | tee target/bench.txt"
    python tests/bench/report.py target/bench.txt {{ arguments }}

[private]
races: rust-bench python::bench js::bench go::bench jvm::bench cli-bench inspector-bench

# Race decode against DuckDB, and measure the audits
cli-bench: venv native
    python tests/bench/cli/run.py target/release/flakeline

# Measure Rust against its peers, on the topics named or all
rust-bench *topics: (need "rust") (need servers) venv
    python tests/harness/servers.py cargo run --quiet --release --manifest-path tests/bench/rust/Cargo.toml --target-dir target/bench -- {{ topics }}
