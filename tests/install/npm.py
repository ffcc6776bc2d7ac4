"""Installing the npm package into a consumer's project."""

import json
import tarfile
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from consumer import DIST, VERSION

TARBALL = '"$DIST/flakeline-$V.tgz"'
GIT_URL = '"git+file://$DIST/release.git#npm"'


def install(user, *fixtures, source=TARBALL):
    """Adds the fixtures and the tools that they lock, then Flakeline."""
    user.add(*fixtures)
    user.env |= {
        "npm_config_audit": "false",
        "npm_config_update_notifier": "false",
        "NEXT_TELEMETRY_DISABLED": "1",
    }
    if (user.folder / "package-lock.json").exists():
        user.run("npm ci --prefer-offline")
    # A cache of its own, so that no later run can be handed this build.
    user.run(f"npm install --cache .npm-cache {source}")


@contextmanager
def registry():
    """Serves dist/npm on loopback. Yields its URL, and the tarballs that it has sent."""
    sent = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            name = self.path[1:]
            if name.endswith(".tgz"):
                sent.append(name)
                body = (DIST / "npm" / name).read_bytes()
            elif (path := DIST / f"npm/{name}-{VERSION}.tgz").exists():
                with tarfile.open(path) as tarball:
                    manifest = json.load(tarball.extractfile("package/package.json"))
                manifest["dist"] = {"tarball": url + path.name}
                listing = {"dist-tags": {"latest": VERSION}, "versions": {VERSION: manifest}}
                body = json.dumps({"name": name, **listing}).encode()
            else:
                return self.send_error(404)
            self.send_response(200)
            self.end_headers()
            self.wfile.write(body)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        url = f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        try:
            yield url, sent
        finally:
            server.shutdown()
