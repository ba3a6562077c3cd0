"""Where the rows of a long document wait until it ends, so that memory does not grow with it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from fastcoref.errors import FastcorefError


@contextmanager
def open_spool(*tables: str) -> Iterator[sqlite3.Connection]:
    """A temporary database, which SQLite keeps in memory while it is small."""
    try:
        # The steps of a generator may run on different threads, though never at once.
        with closing(sqlite3.connect("", check_same_thread=False)) as spool:
            for table in tables:
                spool.execute(f"CREATE TABLE {table}")
            yield spool
    except sqlite3.Error as error:
        raise FastcorefError(f"cannot keep a long document in the temporary folder: {error}") from error
