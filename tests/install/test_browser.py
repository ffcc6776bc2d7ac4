"""Pages in Chromium. No bundler has a configuration file unless the test's name says so."""

import gzip
import json
import re
import subprocess
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import npm
import pytest
from consumer import HERE, PUBLISHED_TIME

# WebAssembly decodes, and refuses to generate.
ANSWER = f"{PUBLISHED_TIME} unsupported_platform"
WORKS = {"outputs": [ANSWER], "errors": []}
STRICT_CSP = "default-src 'none'; require-trusted-types-for 'script'; script-src 'self'"


def visit(url):
    """The text of the page's <output> elements, and its uncaught errors."""
    return json.loads(subprocess.check_output(["node", HERE / "visit.mjs", url], timeout=600))


@contextmanager
def static_files(folder, policy=None):
    class Handler(SimpleHTTPRequestHandler):
        def end_headers(self):
            if policy:
                self.send_header("Content-Security-Policy", policy)
            super().end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


@pytest.mark.parametrize(
    "policy", [None, f"{STRICT_CSP} 'wasm-unsafe-eval'"], ids=["no-csp", "strict-csp"]
)
def test_script_tag_needs_no_bundler(user, policy):
    npm.install(user, "script")
    with static_files(user.folder, policy) as url:
        assert visit(url) == WORKS


def test_csp_that_forbids_webassembly_is_explained(user):
    npm.install(user, "script")
    with static_files(user.folder, STRICT_CSP) as url:
        (error,) = visit(url)["errors"]
    assert "add 'wasm-unsafe-eval' to script-src" in error


def test_esbuild_bundles(user):
    npm.install(user, "page", "esbuild")
    user.run("npx --no -- esbuild src/index.js --bundle --minify --outfile=dist/main.js")
    with static_files(user.folder, f"{STRICT_CSP} 'wasm-unsafe-eval'") as url:
        assert visit(url) == WORKS


@pytest.mark.slow
def test_webpack_bundles_and_warns_of_nothing_but_size(user):
    npm.install(user, "page", "webpack")
    stats = json.loads(user.run("npx --no -- webpack --mode production --json"))
    for warning in stats["warnings"]:
        assert re.match("(asset|entrypoint) size limit|webpack performance", warning["message"])
    with static_files(user.folder) as url:
        assert visit(url) == WORKS


@pytest.mark.slow
def test_vite_serves_and_builds(user):
    npm.install(user, "page", "vite")
    with user.serving('npx --no -- vite --host 127.0.0.1 --port "$PORT" --strictPort') as url:
        assert visit(url) == WORKS
    user.run("npx --no -- vite build")
    with static_files(user.folder / "dist") as url:
        assert visit(url) == WORKS


@contextmanager
def next_app(user, *fixtures):
    npm.install(user, *fixtures)
    user.run("npx --no -- next build")
    with user.serving('npx --no -- next start --hostname 127.0.0.1 --port "$PORT"') as url:
        yield url


@pytest.mark.slow
def test_next_decodes_on_the_server_the_client_and_the_edge(user):
    with next_app(user, "next", "next-edge") as url:
        assert visit(url) == {"outputs": [f"{ANSWER} serverExternalPackages", ANSWER], "errors": []}
        assert visit(f"{url}edge") == WORKS


@pytest.mark.slow
def test_next_generates_when_configured_to_leave_the_package_external(user):
    with next_app(user, "next", "next-external") as url:
        server, client = visit(url)["outputs"]
    user.assert_works(server)
    assert client == ANSWER


@pytest.mark.slow
def test_a_standalone_next_server_that_lost_the_addon_names_the_setting(user):
    def answer(setting):
        config = f'serverExternalPackages: ["flakeline"], output: "standalone", {setting}'
        (user.folder / "next.config.mjs").write_text(f"export default {{ {config} }};")
        user.run("npx --no -- next build && cp -R .next/static .next/standalone/.next")
        with user.serving("HOSTNAME=127.0.0.1 node .next/standalone/server.js") as url:
            return visit(url)["outputs"][0]

    npm.install(user, "next")
    assert answer("") == f"{ANSWER} outputFileTracingIncludes"
    user.assert_works(answer('outputFileTracingIncludes: { "/*": ["node_modules/flakeline*/**"] }'))


def test_a_bundle_that_imports_only_layout_stays_small(user):
    npm.install(user, "esbuild")
    (user.folder / "index.js").write_text('export { Layout } from "flakeline";')
    bundle = user.run("npx --no -- esbuild index.js --bundle --minify --format=esm")
    assert len(gzip.compress(bundle.encode())) <= 53_000
