"""Builds the world once, which takes seconds, and gives each later test a copy of its rows."""

from copy import deepcopy

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction

from boardgames.accounts.models import Policy
from tests.whole_site import world

NOT_THE_WORLDS = {"django_migrations", "django_content_type", "auth_permission"}
_kept = {}


def fresh_world():
    """As `world.build`. The clock must stand where it stood the first time."""
    if _kept:
        _write(_kept["rows"])
    else:
        _kept.update(built=world.build(), rows=dict(_read()))
    Policy.forget()
    return deepcopy(_kept["built"])


def _read():
    with connection.cursor() as cursor:
        for table in set(connection.introspection.table_names()) - NOT_THE_WORLDS:
            cursor.execute(f'SELECT * FROM "{table}"')
            if rows := cursor.fetchall():
                yield table, rows


def _write(tables):
    with transaction.atomic(), connection.cursor() as cursor:
        for table, rows in tables.items():
            cursor.execute(f'DELETE FROM "{table}"')
            places = ", ".join(["%s"] * len(rows[0]))
            cursor.executemany(f'INSERT INTO "{table}" VALUES ({places})', rows)
        if connection.vendor == "postgresql":  # A flush in between starts its ids again.
            for sql in connection.ops.sequence_reset_sql(no_style(), apps.get_models()):
                cursor.execute(sql)
