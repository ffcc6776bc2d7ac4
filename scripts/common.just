# Settings and set-up that the root justfile and each language's justfile share.

root := parent_directory(source_directory())

export VIRTUAL_ENV := root / ".tools/venv"
# The folders of .tools/ whose programs come before the system's, in this order.
tools := "venv just rust python node go java postgres redis mysql etcd kcat"
# Unless its own folder is on PATH, cargo looks there first, and would run rustup's clippy.
cargo_bin := env("CARGO_HOME", home_directory() / ".cargo") / "bin"
export PATH := shell('root=$1; for name in $2; do printf %s "$root/.tools/$name/bin:"; done', root, tools) + env("PATH") + ":" + cargo_bin
export CGO_ENABLED := "1"
export CC := env("CC", "cc")

# `./dev demo` sets this, to compile only what it shows: no optimisation, and no network store.
demo_build := env("FLAKELINE_DEMO_BUILD", "")
features := if demo_build == "" { "" } else { "--no-default-features" }

# Where this is set, Django, pandas and their like would be compiled at each of their many starts.
export PYTHONDONTWRITEBYTECODE := ""

# For Go's examples. The libraries, whose paths all start with g, compile in two thirds of the time.
unoptimised := "-gcflags='g...=-N -l -dwarf=false'"

# Maven's runs are too short for the optimising compiler to repay its cost.
export MAVEN_OPTS := "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"

# For Maven. The pinned JDK brings its own certificates, which lack those that the system has added.
cacerts := "/etc/ssl/certs/java/cacerts"
trust := if path_exists(cacerts) == "true" { "-Djavax.net.ssl.trustStore=" + cacerts } else { "" }

# Install these tools, as tools.py pins them.
[private]
need names:
    @for name in {{ names }}; do "${TOOLS_PYTHON:-python3}" "{{ root }}/scripts/tools.py" $name || exit; done

[private]
reference-folder language:
    @rm -rf "{{ root }}/target/reference/{{ language }}" && mkdir -p "{{ root }}/target/reference/{{ language }}"

# The command, Rust's golden runner, and the libraries for C, Node and the JVM.
# Built apart, each would compile the shared crates again with other features.
[private]
native: (need "rust")
    cd "{{ root }}" && cargo build --quiet --release {{ features }} -p flakeline-cli -p golden-runner -p flakeline-c -p flakeline-node -p flakeline-jvm

# The Python environment, with only what builds the wheel.
[private]
build-venv: (need "python")
    @test -x "$VIRTUAL_ENV/bin/python" || uv venv --quiet --clear --python python3 "$VIRTUAL_ENV"
    @cd "{{ root }}" && uv pip install --quiet --group build

# The same environment, with the test tools.
[private]
venv: build-venv
    @cd "{{ root }}" && uv pip install --quiet --group dev
