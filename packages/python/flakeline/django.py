"""A Django primary key that is a BIGINT, and gets a new ID when its row is first saved.

The setting `FLAKELINE` holds the arguments of `IdGenerator.open`, such as `{"layout": "twitter"}`.
"""

import os
import threading
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured, ValidationError
from django.core.signals import setting_changed
from django.db import connections, models
from django.dispatch import receiver

from flakeline import IdGenerator, InputError, format_id

__all__ = ["IdField", "generator"]

_generator: IdGenerator | None = None
# By process, because a fork copies a lock that another thread holds, and not that thread.
_locks: dict[int, threading.Lock] = {}


def generator() -> IdGenerator:
    """The generator that every `IdField` shares. The first call opens it."""
    global _generator
    with _locks.setdefault(os.getpid(), threading.Lock()):
        if _generator is None:
            options = getattr(settings, "FLAKELINE", {})
            if "layout" not in options:
                raise ImproperlyConfigured(
                    'IdField needs a layout: add a setting such as FLAKELINE = {"layout": "twitter"}'
                )
            _generator = IdGenerator.open(**options)
        return _generator


@receiver(setting_changed)
def _close_on_override(setting: str, **_: object) -> None:
    global _generator
    if setting == "FLAKELINE" and _generator is not None:
        _generator.close()
        _generator = None


class IdField(models.BigAutoField):
    """Use it as `id = IdField(primary_key=True)`, or name it in `DEFAULT_AUTO_FIELD`."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # With any default, Django inserts a new object. With none, it first tries an UPDATE.
        super().__init__(*args, default=None, **kwargs)

    def deconstruct(self) -> Any:
        name, path, args, kwargs = super().deconstruct()
        del kwargs["default"]
        return name, path, args, kwargs

    def contribute_to_class(self, cls: type[models.Model], name: str, **kwargs: Any) -> None:  # type: ignore[override]
        # DEFAULT_AUTO_FIELD also reaches Django's own tables, which keep the database's counter:
        # no migration alters them, and other apps insert into them with no ID.
        if cls._meta.auto_created or cls._meta.db_table == "django_migrations":
            counter = models.BigAutoField(verbose_name="ID", primary_key=True, auto_created=True)
            counter.contribute_to_class(cls, name, **kwargs)
        else:
            super().contribute_to_class(cls, name, **kwargs)

    def get_internal_type(self) -> str:
        # No AUTO_INCREMENT: after an ID it would count on into those that are yet to be issued.
        return "BigIntegerField"

    @property
    def db_returning(self) -> bool:  # type: ignore[override]
        # An upsert needs the ID of the row that it met. MySQL would answer 0 to every insert.
        return all(connection.vendor != "mysql" for connection in connections.all())

    def get_pk_value_on_save(self, instance: models.Model) -> int:
        return generator().next()

    def to_python(self, value: Any) -> int | None:
        try:
            return None if value is None else int(format_id(value))
        except (InputError, TypeError) as error:
            raise ValidationError(str(error), code="invalid") from error

    def get_prep_value(self, value: Any) -> Any:
        # Django would turn a float into a nearby ID. `format_id` refuses it.
        return super().get_prep_value(format_id(value) if isinstance(value, float) else value)  # type: ignore[arg-type]
