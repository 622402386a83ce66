"""One release's folder."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.rig.server import Server

FOLDER = Path(__file__).parent


class Release:
    def __init__(self, folder):
        self.name = folder.name
        self.dump = folder / "database.sql"
        self.facts_file = folder / "facts.json"
        self.conversation = folder / "conversation.jsonl"

    @classmethod
    def all(cls):
        return [cls(folder) for folder in sorted(FOLDER.glob("[0-9]*"))]

    @property
    def facts(self):
        return json.loads(self.facts_file.read_bytes())

    @property
    def steps(self):
        return list(map(json.loads, self.conversation.read_bytes().splitlines()))

    def house(self, data):
        """A server, not yet started, whose data folder is as this release left it."""
        server = Server(data, DATABASE_URL="")
        with server.database() as connection:
            self._load(connection)
        return server

    def rows_missing_from(self, connection):
        """Each stored row that is not there with the same value in every column that it had."""
        missing = []
        with closing(sqlite3.connect(":memory:")) as then:
            self._load(then)
            tables = (
                "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'sqlite_sequence'"
            )
            for (table,) in then.execute(tables).fetchall():
                rows = then.execute(f"SELECT * FROM [{table}]")
                # In double quotes, SQLite would take a column that has gone for a string.
                columns = ", ".join(f"[{column[0]}]" for column in rows.description)
                now = set(connection.execute(f"SELECT {columns} FROM [{table}]"))
                missing += [(table, row) for row in rows if row not in now]
        return missing

    def _load(self, connection):
        connection.executescript(self.dump.read_text(encoding="utf-8"))
