"""Django's PostgreSQL backend, quick to fail when the server goes and to recover when it is back.

The pool's own health check costs a round trip for each request, and after a restart it sleeps
longer for each dead connection that it meets. Nor does the pool say why it cannot connect.
"""

import select
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import PoolTimeout


class DatabaseWrapper(base.DatabaseWrapper):
    pool: Any
    in_doubt = True
    """For all threads: whether the server has yet to answer since the start or the last fault."""

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if not self.pool:
            return super().get_new_connection(conn_params)
        if not DatabaseWrapper.in_doubt:
            connection = self._borrow(conn_params)
            if not _has_hung_up(connection):
                return connection
            DatabaseWrapper.in_doubt = True
            connection.close()
            self.pool.putconn(connection)
        psycopg.connect(**conn_params).close()  # Fails at once, and with the reason.
        self.pool.open()
        self.pool.check()
        DatabaseWrapper.in_doubt = False
        return self._borrow(conn_params)

    def _borrow(self, conn_params: dict[str, Any]) -> Any:
        try:
            return super().get_new_connection(conn_params)
        except PoolTimeout:
            DatabaseWrapper.in_doubt = True
            raise

    def close(self) -> None:
        if self.connection is not None and self.connection.broken:
            DatabaseWrapper.in_doubt = True
        super().close()


def _has_hung_up(connection: psycopg.Connection[Any]) -> bool:
    """An idle connection has nothing to read, unless it is the server's farewell."""
    poll = select.poll()
    poll.register(connection.fileno(), select.POLLIN)
    return bool(poll.poll(0))
