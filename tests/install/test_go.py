import os

import pytest

MODULE = "github.com/flakeline/flakeline/packages/go"


@pytest.fixture
def user(user):
    user.add("go")
    user.keep_on_path("go", "git", "sh", "tar", "gzip", "cc", "as", "ld")
    user.env |= {
        "CC": "cc",
        "CGO_ENABLED": "1",
        "GOMODCACHE": str(user.folder / ".modules"),
        "GOFLAGS": "-modcacherw",
        # Whatever the tests get wrong, neither Go nor git may ask a server.
        "GOPROXY": "off",
        "GIT_ALLOW_PROTOCOL": "file",
    }
    user.run("go mod init app")
    return user


def go_get(user):
    user.env |= {
        "GOPRIVATE": "github.com/flakeline",
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": f"url.file://{user.env['DIST']}/release.git.insteadOf",
        "GIT_CONFIG_VALUE_0": "https://github.com/flakeline/flakeline",
    }
    user.run(f'go get "{MODULE}@v$V"')


def test_go_get_needs_no_rust(user):
    go_get(user)
    user.assert_works(user.run("go run ."))


@pytest.mark.slow
def test_vendored_module_keeps_its_archive(user):
    go_get(user)
    user.run("go mod vendor && go clean -modcache")
    user.assert_works(user.run("go run -mod=vendor ."))


@pytest.mark.slow
def test_static_program_needs_no_other_file(user):
    """As in a `scratch` image: a root folder with only the devices that a container is given."""
    go_get(user)
    user.run("go build -ldflags '-linkmode external -extldflags -static' -o image/app .")
    (user.folder / "state").symlink_to("image/.local/state")
    user.env = {"HOME": "/", "PATH": f"{os.defpath}:/usr/sbin"}
    user.run("mkdir image/dev && touch image/dev/random image/dev/urandom")
    devices = "for name in random urandom; do mount --bind /dev/$name image/dev/$name; done"
    enter = ["unshare", "--map-root-user", "--mount", "sh", "-ec"]
    user.assert_works(user.run([*enter, f"{devices}; chroot image /app"]))


def test_build_without_cgo_says_what_to_do(user):
    go_get(user)
    done = user.attempt("CGO_ENABLED=0 go build .")
    (error,) = [line for line in done.stderr.splitlines() if not line.startswith("#")]
    assert done.returncode != 0
    assert "flakeline needs cgo: set CGO_ENABLED=1 and install a C compiler" in error


@pytest.mark.slow
def test_tarball_serves_as_a_replacement(user):
    user.run('tar -xzf "$DIST/flakeline-go-$V.tar.gz"')
    user.run(f'go mod edit -require "{MODULE}@v$V" -replace "{MODULE}=./flakeline-go-$V"')
    user.assert_works(user.run("go run ."))
