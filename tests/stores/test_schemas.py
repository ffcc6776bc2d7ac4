"""One database has one set of tables, unless each URL says which set it means."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import psycopg
import pytest
from pgbouncer import PgBouncer

FORMAT_1 = (Path(__file__).parent / "fixtures/format-1/postgres.sql").read_text()
SCHEMAS = "SELECT string_agg(schemaname, ',' ORDER BY schemaname) FROM pg_tables WHERE tablename = 'flakeline_slots'"


@pytest.mark.parametrize("pooled", [False, True])
def test_two_roles_that_start_at_once_make_one_set(flakeline, postgres, pooled):
    urls = [postgres.add_role(role) for role in "ab"]
    postgres.sql("ALTER ROLE b SET default_transaction_isolation = serializable")
    with ExitStack() as stack:
        if pooled:
            urls = list(map(stack.enter_context(PgBouncer(postgres, "a", "b")).before, urls))
        pool = stack.enter_context(ThreadPoolExecutor(8))
        runs = list(
            pool.map(lambda url: flakeline.run("new -n 9000 --timeout-ms 20000", url), urls * 4)
        )
    winner = postgres.sql(SCHEMAS)
    assert winner in ("a", "b")
    for role, run in zip("ab" * 4, runs, strict=True):
        assert run.returncode == 0 if role == winner else f"in the schema {winner}," in run.stderr
    assert len({line for run in runs for line in run.stdout.split()}) == 4 * 9000


def test_tables_later_on_the_search_path_are_shared(flakeline, postgres):
    url = postgres.add_role("a")
    assert flakeline.output("new --counter c", postgres.url) == "1\n"
    postgres.sql("GRANT USAGE ON SCHEMA public TO a; GRANT ALL ON ALL TABLES IN SCHEMA public TO a")
    assert int(flakeline.output("new --counter c", url)) > 1
    assert postgres.sql(SCHEMAS) == "public"


def test_released_sets_open_in_any_schema_once_the_url_says_which(flakeline, postgres):
    def add_set(schema):
        postgres.sql(f"CREATE SCHEMA {schema}; SET search_path = {schema}; {FORMAT_1}")

    def number(query):
        return int(flakeline.output("new --counter invoices", f"{postgres.url}?{query}")) - 2**53

    add_set("one")
    assert "in the schema one," in flakeline.failure("new", postgres.url)[1]
    paths = [
        "options=-csearch_path%3Dpublic,one",
        "schema=one&pgbouncer=true",
        "currentSchema=x,One",
    ]
    numbers = [number(path) for path in paths]
    assert 2 == numbers[0] < numbers[1] < numbers[2]
    add_set('"T ""wo"')
    assert 'in the schemas T "wo, one,' in flakeline.failure("new", f"{postgres.url}?schema=one")[1]
    assert number("flakeline_schema=one") > numbers[2] and number("flakeline_schema=T%20%22wo") == 2


def test_tenants_get_a_set_each_and_a_misspelt_schema_is_not_made(flakeline, postgres):
    for role in "ab":
        url = f"{postgres.add_role(role)}?flakeline_schema={role}"
        assert flakeline.output("new --counter c", url) == "1\n"
    assert "does not exist" in flakeline.failure("new", f"{postgres.url}?flakeline_schema=c")[1]


def test_another_sessions_temporary_tables_are_not_used_through_a_pooler(flakeline, postgres):
    with PgBouncer(postgres, "app") as pooler:
        url = pooler.before(postgres.url)
        with psycopg.connect(url, autocommit=True) as other:
            other.execute(FORMAT_1.replace("CREATE TABLE", "CREATE TEMPORARY TABLE"))
        assert flakeline.output("new --counter invoices", url) == "1\n"
    assert postgres.sql("SELECT name FROM public.flakeline_counters") == "invoices"
