"""TLS on each server. An sslmode means what it means to libpq: psql gets the same URL, and must agree."""

import json
import subprocess

import pytest
from proxy import Proxy
from runtimes import ROOT
from servers import PASSWORD, Etcd, Mariadb, Postgres, Redis, free_port, tool, wait_until


@pytest.fixture(scope="module")
def certificates(tmp_path_factory):
    """Two authorities; from the first, certificates for 127.0.0.1, another name and a client; and
    one that signs itself and has only a common name, as PostgreSQL's manual makes it."""
    folder = tmp_path_factory.mktemp("certificates")

    def make(name, subject, extra=""):
        words = f"req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={subject} -keyout {name}.key -out {name}.crt {extra}"
        subprocess.run(
            [tool("openssl"), *words.split()], cwd=folder, capture_output=True, check=True
        )

    signed = "-CA ca.crt -CAkey ca.key -addext basicConstraints=CA:FALSE"
    make("ca", "ca")
    make("stranger", "stranger")
    make("self", "127.0.0.1")
    make("client", "app", signed)
    make("right", "right", f"{signed} -addext subjectAltName=IP:127.0.0.1")
    make("wrong", "127.0.0.1", f"{signed} -addext subjectAltName=IP:127.0.0.2")
    return folder


def tls_postgres(certificates, name, rule):
    (certificates / "hba").write_text(rule)
    files = {
        "ssl_cert_file": f"{name}.crt",
        "ssl_key_file": f"{name}.key",
        "ssl_ca_file": "ca.crt",
        "hba_file": "hba",
    }
    return Postgres("ssl=on", *(f"{key}={certificates / file}" for key, file in files.items()))


def connects(flakeline, url, **env):
    command = [tool("psql"), "-Xwc", "SELECT 1", url]
    psql = subprocess.run(command, env=flakeline.env | env, capture_output=True, check=False)
    ours = flakeline.run("new", url, **env)
    assert (ours.returncode == 0) == (psql.returncode == 0), (url, env, ours.stderr, psql.stderr)
    return ours.returncode == 0


@pytest.mark.parametrize(("name", "expected"), [("right", 8), ("wrong", 7), ("self", 8)])
def test_each_mode_on_a_server_that_demands_tls(flakeline, certificates, name, expected):
    own = "self" if name == "self" else "ca"
    roots = ["", *(f"&sslrootcert={certificates}/{root}.crt" for root in (own, "stranger"))]
    modes = ["disable", "allow", "prefer", "require", "verify-ca", "verify-full"]
    with tls_postgres(certificates, name, "hostssl all all all scram-sha-256") as server:
        urls = [f"{server.url}?sslmode={mode}{root}" for mode in modes for root in roots]
        # With no root file, three modes connect; with the right one, five, or four if the name is wrong.
        assert sum(connects(flakeline, url) for url in urls) == expected


def test_no_way_of_demanding_tls_connects_without_it(flakeline, postgres):
    assert not connects(flakeline, postgres.url, PGSSLMODE="require")
    assert not connects(flakeline, postgres.url, PGSSLROOTCERT="system")
    assert not connects(flakeline, postgres.url, PGREQUIRESSL="1")
    assert not connects(flakeline, postgres.url + "?sslrootcert=system")
    assert (
        "TLS"
        in flakeline.failure("new", f"jdbc:postgresql://127.0.0.1:{postgres.port}/?ssl=true")[1]
    )


def test_system_roots_and_client_certificates(flakeline, certificates):
    with tls_postgres(certificates, "right", "hostssl all all all cert") as server:
        url = server.url + "?sslmode=verify-full"
        system = {"SSL_CERT_FILE": f"{certificates}/ca.crt"}
        assert flakeline.failure("new", url, **system)[0] == "store_denied"
        client = f"&sslcert={certificates}/client.crt&sslkey={certificates}/client.key"
        assert flakeline.output("new", url + client, **system)
        assert "UnknownIssuer" in flakeline.failure("new", url + client)[1]
        (flakeline.home / ".postgresql").mkdir()
        for ours, theirs in (
            ("ca.crt", "root.crt"),
            ("client.crt", "postgresql.crt"),
            ("client.key", "postgresql.key"),
        ):
            (flakeline.home / ".postgresql" / theirs).symlink_to(certificates / ours)
        assert connects(flakeline, url + "&sslnegotiation=direct")


def tls_redis(certificates, name, port):
    files = f"--tls-cert-file {certificates}/{name}.crt --tls-key-file {certificates}/{name}.key"
    return Redis(*f"--tls-port {port} --tls-auth-clients no {files}".split())


@pytest.mark.parametrize("name", ["right", "wrong"])
def test_rediss_checks_the_authority_and_the_name(flakeline, certificates, name):
    port = free_port()
    with tls_redis(certificates, name, port):
        for root in ("system", f"{certificates}/stranger.crt", f"{certificates}/ca.crt"):
            done = flakeline.run("new", f"rediss://:{PASSWORD}@127.0.0.1:{port}?sslrootcert={root}")
            if name == "right" and root.endswith("ca.crt"):
                assert done.returncode == 0
            else:
                assert "invalid peer certificate" in done.stderr


@pytest.mark.parametrize("name", ["right", "wrong"])
def test_mysql_checks_the_authority_the_name_and_the_client(flakeline, certificates, name):
    files = {"ca": "ca.crt", "cert": f"{name}.crt", "key": f"{name}.key"}
    with Mariadb(
        "--ssl", *(f"--ssl-{key}={certificates / file}" for key, file in files.items())
    ) as server:
        server.sql("ALTER USER app@localhost REQUIRE X509")
        assert flakeline.failure("new", server.url)[0] == "store_denied"
        url = f"{server.url}?ssl-cert={certificates}/client.crt&ssl-key={certificates}/client.key"
        for query, works in {
            "": True,
            "ssl-mode=DISABLED": False,
            "sslMode=REQUIRED": True,
            "sslMode=VERIFY_CA": False,
            f"ssl_ca={certificates}/stranger.crt": False,
            f"ssl_ca={certificates}/ca.crt": name == "right",
            f"ssl-mode=VERIFY_IDENTITY&ssl-ca={certificates}/ca.crt": name == "right",
        }.items():
            done = flakeline.run("new", f"{url}&{query}")
            assert (done.returncode == 0, "127.0.0" in done.stderr) == (works, False), query


def test_mysql_uses_tls_where_it_can_and_demands_it_when_told(flakeline, mysql, mariadb):
    url = mysql.add_user("secure")
    mysql.sql("ALTER USER secure@localhost REQUIRE SSL")
    assert flakeline.output("new", url)
    for query in ("ssl-mode=REQUIRED", "useSSL=true", "ssl_verify_identity=true"):
        assert "does not support TLS" in flakeline.failure("new", f"{mariadb.url}?{query}")[1]


@pytest.mark.parametrize("name", ["right", "wrong"])
def test_etcds_checks_the_authority_the_name_and_the_client(flakeline, certificates, name):
    files = f"--cert-file {certificates}/{name}.crt --key-file {certificates}/{name}.key"
    files += f" --client-cert-auth --trusted-ca-file {certificates}/ca.crt"
    client = f"&sslcert={certificates}/client.crt&sslkey={certificates}/client.key"
    port = free_port()
    with Etcd(*files.split(), more_urls=f",https://127.0.0.1:{port}"):
        # With no password, etcd takes the user from the certificate's common name.
        url = f"etcds://127.0.0.1:{port}?sslrootcert="
        assert flakeline.failure("new", f"{url}{certificates}/ca.crt")[0] == "store_unreachable"
        for root in ("system", f"{certificates}/stranger.crt", f"{certificates}/ca.crt"):
            done = flakeline.run("new", url + root + client)
            if name == "right" and root.endswith("ca.crt"):
                assert done.returncode == 0, done.stderr
            else:
                assert "invalid peer certificate" in done.stderr and "127.0.0" not in done.stderr


def test_a_reset_tls_connection_does_not_end_a_go_program(certificates, tmp_path):
    port = free_port()
    proxy = Proxy(port, idle_seconds=0.1)
    url = f"rediss://:{PASSWORD}@127.0.0.1:{proxy.port}?sslrootcert={certificates}/ca.crt"
    options = {"store": url, "window_ms": 900}
    job = {
        "layout": "twitter",
        "options": options,
        "batch": 1,
        "pause_ms": 5,
        "out": str(tmp_path / "ids"),
    }
    command = [ROOT / "target/go/fleet-worker", json.dumps(job)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        tls_redis(certificates, "right", port),
        proxy,
        subprocess.Popen(command, **pipes) as worker,
    ):
        wait_until(lambda: proxy.resets >= 6 or worker.poll() is not None, "resets")
        report, _ = worker.communicate(timeout=30)
    assert worker.returncode == 0 and json.loads(report)["stats"]["lease_renewals"] > 0
