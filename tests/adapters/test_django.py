import shutil
import sys

import pytest
from programs import HERE, run


class Site:
    def __init__(self, folder, database):
        self.folder, self.database = shutil.copytree(HERE / "django_site", folder), database

    def python(self, words, **env):
        # Unless a call names another, opening the store would fail.
        own = {"DJANGO_SETTINGS_MODULE": "settings", "FLAKELINE_STORE": "none:"}
        env = own | {"DATABASE_URL": self.database.url} | env
        return run([sys.executable, "-m", *words.split()], self.folder, **env)

    def migrations(self):
        return len(list(self.folder.glob("shop/migrations/0*.py")))


@pytest.fixture(params=["postgres", "mysql"])
def site(request, tmp_path):
    return Site(tmp_path / "site", request.getfixturevalue(request.param))


def test_a_new_site_has_one_migration_and_needs_no_store_until_it_saves(site):
    site.python("django makemigrations")
    assert "No changes detected" in site.python("django makemigrations")
    assert site.migrations() == 1
    site.python("django migrate")
    site.python("pytest --quiet behaviour.py", FLAKELINE_STORE=site.database.url)


def test_a_table_with_a_counter_migrates_to_ids_and_keeps_its_rows(site):
    before = {"AUTO_FIELD": "django.db.models.AutoField"}
    site.python("django makemigrations", **before)
    site.python("django migrate", **before)
    site.database.sql("INSERT INTO shop_order VALUES (7, 'tea')")
    site.database.sql("INSERT INTO shop_line (order_id) VALUES (7)")

    site.python("django makemigrations")
    site.python("django migrate")
    site.python("django shell -c Line.objects.create(order_id=7)", FLAKELINE_STORE="memory:")
    old, new = site.database.sql("SELECT id FROM shop_line ORDER BY id").split()
    assert (site.migrations(), old, int(new) > 2**53) == (2, "1", True)
    with pytest.raises(Exception, match=r"shop_line|default value"):
        site.database.sql("INSERT INTO shop_line (order_id) VALUES (7)")
