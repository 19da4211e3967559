"""A database's tables as its applied migrations define them, whatever today's models say."""

from collections.abc import Collection

from django.db import connection
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.migrations.state import ProjectState
from django.db.models import Model

from boardgames.backups.archive import Refused

Key = tuple[str, str]
Models = dict[str, type[Model]]
"""By the name of the table."""


def applied() -> list[Key]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def first_unknown(migrations: Collection[Key]) -> str | None:
    """The name of a migration that this version lacks, which only a later one can have applied."""
    ours = MigrationLoader(None).disk_migrations
    squashed = {(app, name) for migration in ours.values() for app, name in migration.replaces}
    unknown = set(migrations) - ours.keys() - squashed
    return ".".join(min(unknown)) if unknown else None


def refuse_later_database() -> None:
    if name := first_unknown(applied()):
        raise Refused(
            f"The database is from a later version of boardgames (it has the migration {name}). "
            "Upgrade, or restore an earlier backup into an empty site."
        )


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def stored_models() -> Models:
    state = ProjectState()
    for migration in _applied_in_order():
        migration.mutate_state(state, preserve=False)
    return _models_of(state)


def rebuild(migrations: Collection[Key]) -> Models:
    """Drop the site's tables, and make those of exactly these migrations. Needs a transaction.

    It only ever goes forwards, so no migration has to be reversible.
    """
    tables = stored_models()
    with connection.schema_editor() as editor:
        for table in tables:
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})
    # Recorded first, since the records decide between a squashed migration and its originals.
    recorder = MigrationRecorder(connection)
    recorder.ensure_schema()
    recorder.flush()
    for app, name in migrations:
        recorder.record_applied(app, name)
    state = ProjectState()
    for migration in _applied_in_order():
        with connection.schema_editor() as editor:
            state = migration.apply(state, editor)
        if connection.vendor == "postgresql":
            connection.check_constraints()  # It alters no table that has checks pending.
    state.clear_delayed_apps_cache()
    return _models_of(state)


def _applied_in_order() -> list[Migration]:
    executor = MigrationExecutor(connection)
    done = executor.loader.applied_migrations
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    return [step for step, _ in plan if (step.app_label, step.name) in done]


def _models_of(state: ProjectState) -> Models:
    return {
        model._meta.db_table: model
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }
