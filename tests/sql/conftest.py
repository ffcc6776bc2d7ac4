"""Real engines, each asked for a select list over a one-column table of the given type."""

import json
import os
import sys
from pathlib import Path

import pymysql
import pytest

sys.path.append(str(Path(__file__).parents[1] / "harness"))

from servers import Mariadb, Mysql, Postgres


def pytest_addoption(parser):
    parser.addoption("--engines", default="postgres,duckdb,mysql,mariadb")


def pytest_generate_tests(metafunc):
    if "engine" in metafunc.fixturenames:
        metafunc.parametrize("engine", metafunc.config.option.engines.split(","), indirect=True)


@pytest.fixture(scope="session")
def engine(request):
    return request.getfixturevalue(request.param.replace("-", "_"))


class Engine:
    """`select` gives each row as a dict, with `timestamp` in microseconds as the engine counts them."""

    def select(self, columns, name, kind, texts):
        mark = "`" if self.dialect in ("spark", "mysql") else '"'
        quoted = mark + name.replace(mark, 2 * mark) + mark
        self.load(f"CAST(cell AS {self.types[kind]}) AS {quoted}", list(enumerate(texts)))
        query = (
            f"SELECT *, {self.micros} AS micros FROM (SELECT n, {columns} FROM ids) d ORDER BY n"
        )
        rows = self.rows(query)
        for row in rows:
            del row["n"]
            row["timestamp"] = row.pop("micros")
        return rows


class PostgresEngine(Engine):
    dialect, micros = "postgres", 'CAST(extract(epoch FROM "timestamp") * 1000000 AS BIGINT)'

    def __init__(self, connection):
        self.connection = connection
        self.types = {"text": "TEXT", "signed": "BIGINT", "wide": "NUMERIC(20)", "float": "FLOAT8"}
        connection.execute("SET TIME ZONE 'America/St_Johns'")

    def load(self, column, rows):
        self.connection.execute(
            "DROP TABLE IF EXISTS ids, cells; CREATE TABLE cells (n INT, cell TEXT)"
        )
        self.connection.cursor().executemany("INSERT INTO cells VALUES (%s, %s)", rows)
        self.connection.execute(f"CREATE TABLE ids AS SELECT n, {column} FROM cells")

    def rows(self, query):
        return [row for (row,) in self.connection.execute(f"SELECT to_json(q) FROM ({query}) q")]


class DuckEngine(Engine):
    dialect, micros = "duckdb", 'epoch_us("timestamp")'

    def __init__(self, connection):
        self.connection = connection
        self.types = {"text": "TEXT", "signed": "BIGINT", "wide": "UBIGINT", "float": "DOUBLE"}
        connection.execute("SET TimeZone = 'America/St_Johns'")

    def load(self, column, rows):
        self.connection.execute("CREATE OR REPLACE TABLE cells (n INT, cell TEXT)")
        self.connection.executemany("INSERT INTO cells VALUES (?, ?)", rows)
        self.connection.execute(f"CREATE OR REPLACE TABLE ids AS SELECT n, {column} FROM cells")

    def rows(self, query):
        found = self.connection.execute(f"SELECT to_json(q) FROM ({query}) q").fetchall()
        return [json.loads(row) for (row,) in found]


class MysqlEngine(Engine):
    dialect, micros = "mysql", "TIMESTAMPDIFF(MICROSECOND, '1970-01-01', `timestamp`)"

    def __init__(self, connection, sql_mode):
        self.cursor = connection.cursor(pymysql.cursors.DictCursor)
        self.types = {"text": "CHAR", "signed": "SIGNED", "wide": "UNSIGNED", "float": "DOUBLE"}
        self.cursor.execute("SET time_zone = '-03:30', sql_mode = %s", [sql_mode])

    def load(self, column, rows):
        self.cursor.execute("DROP TEMPORARY TABLE IF EXISTS ids, cells")
        self.cursor.execute("CREATE TEMPORARY TABLE cells (n INT, cell LONGTEXT CHARSET utf8mb4)")
        self.cursor.executemany("INSERT INTO cells VALUES (%s, %s)", rows)
        self.cursor.execute(f"CREATE TEMPORARY TABLE ids AS SELECT n, {column} FROM cells")

    def rows(self, query):
        self.cursor.execute(query)
        return self.cursor.fetchall()


class SparkEngine(Engine):
    dialect, micros = "spark", "unix_micros(`timestamp`)"

    def __init__(self, session, ansi):
        self.session = session.newSession()
        self.types = {
            "text": "STRING",
            "signed": "BIGINT",
            "wide": "DECIMAL(20)",
            "float": "DOUBLE",
        }
        self.session.conf.set("spark.sql.ansi.enabled", ansi)
        self.session.conf.set("spark.sql.session.timeZone", "America/St_Johns")

    def load(self, column, rows):
        cells = self.session.createDataFrame(rows, "n INT, cell STRING")
        cells.selectExpr("n", column).createOrReplaceTempView("ids")

    def rows(self, query):
        return [
            json.loads(row)
            for (row,) in self.session.sql(
                f"SELECT to_json(struct(*), map('ignoreNullFields', 'false')) FROM ({query}) ORDER BY n"
            ).collect()
        ]


@pytest.fixture(scope="session")
def postgres():
    import psycopg

    with Postgres() as server, psycopg.connect(server.url, autocommit=True) as connection:
        yield PostgresEngine(connection)


@pytest.fixture(scope="session")
def mysql():
    with Mysql() as server, server.connect() as connection:
        yield MysqlEngine(connection, "TRADITIONAL")


@pytest.fixture(scope="session")
def mariadb():
    """In the modes that change how a statement is read, and with no strictness."""
    with Mariadb() as server, server.connect() as connection:
        yield MysqlEngine(connection, "ANSI_QUOTES,PIPES_AS_CONCAT,NO_BACKSLASH_ESCAPES")


@pytest.fixture(scope="session")
def duckdb():
    import duckdb

    return DuckEngine(duckdb.connect())


@pytest.fixture(scope="session")
def session(tmp_path_factory):
    from pyspark.sql import SparkSession

    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", PYSPARK_PYTHON=sys.executable)
    settings = {
        "spark.ui.enabled": False,
        "spark.driver.host": "127.0.0.1",
        "spark.sql.shuffle.partitions": 1,
        "spark.sql.warehouse.dir": str(tmp_path_factory.mktemp("warehouse")),
    }
    with SparkSession.builder.master("local[2]").config(map=settings).getOrCreate() as session:
        session.sparkContext.setLogLevel("OFF")
        yield session


@pytest.fixture(scope="session")
def spark(session):
    return SparkEngine(session, ansi=True)


@pytest.fixture(scope="session")
def spark_legacy(session):
    """Without ANSI mode, as Spark 3 runs by default, a failed cast gives null."""
    return SparkEngine(session, ansi=False)
