"""polars and DuckDB, which have no free-threaded builds. There, a test that uses one is skipped."""

import os
import sysconfig

import pytest

__all__ = ["FREE_THREADED", "Missing", "duckdb", "pl"]

FREE_THREADED = bool(sysconfig.get_config_var("Py_GIL_DISABLED"))


class Missing:
    """Stands for a library, and for whatever a list of cases makes with it."""

    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        return self

    def __call__(self, *_, **__):
        if "PYTEST_CURRENT_TEST" in os.environ:
            pytest.skip("this library needs the GIL")
        return self


if FREE_THREADED:
    duckdb = pl = Missing()
else:
    import duckdb
    import polars as pl
