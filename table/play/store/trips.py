"""Several statements in one trip to PostgreSQL, which plans the recurring ones only once.

Parsing and planning would be a third of its work. psycopg prepares only a lone statement, so these
use SQL's own `PREPARE`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Final, TypeAlias
from weakref import WeakKeyDictionary

Statement: TypeAlias = tuple[str, Sequence[object]]

MOST_PREPARED: Final = 300


@dataclass
class _Session:
    names_left: int
    names: dict[str, str] = field(default_factory=dict)


_sessions: Final[WeakKeyDictionary[Any, _Session]] = WeakKeyDictionary()


def send(cursor: Any, statements: Sequence[Statement]) -> None:
    """The cursor is left at the last one's rows. Those with one parameter are taken to recur."""
    session, texts, new = _session(cursor), [], {}
    for sql, parameters in statements:
        name = session.names.get(sql)
        if not name and len(parameters) == 1 and session.names_left:
            # No name is used twice, since a trip that fails may or may not have prepared it.
            name = new[sql] = f"{sql.partition(' ')[0]}_{session.names_left}"
            session.names_left -= 1
            texts.append(f"PREPARE {name} AS {sql % '$1'}")
        texts.append(f"EXECUTE {name}(%s)" if name else sql)
    cursor.execute("; ".join(texts), [one for _, own in statements for one in own] or None)
    session.names |= new
    while cursor.nextset():
        pass


def _session(cursor: Any) -> _Session:
    connection = cursor.db.connection
    if connection not in _sessions:
        with cursor.db.wrap_database_errors:
            [pid] = connection.execute("SELECT pg_backend_pid()").fetchone()
        # A pooler such as PgBouncer gives a number of its own, and another session at any time.
        _sessions[connection] = _Session(MOST_PREPARED if pid == connection.info.backend_pid else 0)
    return _sessions[connection]
