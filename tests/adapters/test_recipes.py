"""The manual's recipes for Node and Go, and for Hibernate without Spring."""

import json
import re

import pytest
from programs import go, java, jdbc, node, run

COLUMN = """SELECT data_type, column_default FROM information_schema.columns
    WHERE table_name = 'orders' AND column_name = 'id'"""


@pytest.mark.parametrize(
    "command", [node("drizzle"), go("pgx"), go("gorm")], ids=["drizzle", "pgx", "gorm"]
)
def test_an_id_is_a_bigint_in_the_table_and_a_string_in_json(command, postgres):
    tea, milk = json.loads(run(command, FLAKELINE_STORE=postgres.url))
    rows = postgres.sql("SELECT id, item FROM orders ORDER BY id").split()
    assert rows == [tea["id"] + "|tea", milk["id"] + "|milk"]
    assert int(tea["id"]) > 2**53
    assert postgres.sql(COLUMN) == "bigint|"


def test_hibernate_without_beans_takes_its_generator_from_a_setting(mysql):
    output = run(java("PlainHibernate", jdbc(mysql)))
    assert re.search("^refused .*needs one IdGenerator", output, re.MULTILINE)
    first, second, third = re.search("^saved (.*)", output, re.MULTILINE)[1].split()
    rows = mysql.sql("SELECT id, parent_id FROM parts ORDER BY id").split()
    assert rows == [f"{first}|None", f"{second}|{first}", f"{third}|None"]
    assert int(first) > 2**53
