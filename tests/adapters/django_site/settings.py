"""A site on the database that DATABASE_URL names. Its store is FLAKELINE_STORE."""

import os
from urllib.parse import urlsplit

import pymysql

pymysql.install_as_MySQLdb()
url = urlsplit(os.environ["DATABASE_URL"])
DATABASES = {
    "default": {
        "ENGINE": f"django.db.backends.{url.scheme.replace('postgres', 'postgresql')}",
        "HOST": url.hostname,
        "PORT": url.port,
        "USER": url.username,
        "PASSWORD": url.password,
        "NAME": url.path[1:],
    }
}
INSTALLED_APPS = ["django.contrib.auth", "django.contrib.contenttypes", "shop"]
AUTH_USER_MODEL = "shop.Customer"
SECRET_KEY = "test"

FLAKELINE = {"layout": "twitter"}  # In settings.py: the arguments of IdGenerator.open.
DEFAULT_AUTO_FIELD = os.environ.get("AUTO_FIELD", "flakeline.django.IdField")
REST_FRAMEWORK = {"COERCE_BIGINT_TO_STRING": True}
