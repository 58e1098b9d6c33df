"""The two kinds of database that the tests run on. `--postgres` chooses the second."""

import os
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path
from uuid import uuid4

import psycopg

from toolstudio.db.database import Database
from toolstudio.db.location import parse_location
from toolstudio.db.tables import all_tables


class SqliteStore:
    def __init__(self, path):
        self.setting, self.location = str(path), path

    def dump(self):
        """Everything that is stored, to compare or to restore."""
        with closing(sqlite3.connect(self.location)) as live:
            return live.serialize()

    def restore(self, dump):
        # The header's hundred bytes hold counters, which restoring moves on.
        if dump[100:] == self.dump()[100:]:
            return
        with closing(sqlite3.connect(":memory:")) as saved:
            # A database in memory cannot be in WAL mode, which these two bytes of the header set.
            saved.deserialize(dump[:18] + b"\x01\x01" + dump[20:])
            with closing(sqlite3.connect(self.location)) as live:
                saved.backup(live)


class PostgresStore:
    def __init__(self, url):
        self.setting, self.location = url, parse_location(url)
        self.connection = psycopg.connect(url, autocommit=True)
        self.tables = [f'"{table.name}"' for table in all_tables().sorted_tables]

    def dump(self):
        each = "(SELECT jsonb_agg(t ORDER BY t::text)::text FROM {} t)".format
        return self.connection.execute(f"SELECT {', '.join(map(each, self.tables))}").fetchone()

    def restore(self, dump):
        if dump == self.dump():
            return
        with self.connection.transaction():
            self.connection.execute(";".join(f"DELETE FROM {t}" for t in reversed(self.tables)))
            for table, rows in zip(self.tables, dump, strict=True):
                records = f"jsonb_populate_recordset(NULL::{table}, %s)"
                self.connection.execute(f"INSERT INTO {table} SELECT * FROM {records}", [rows])


class PostgresServer:
    """A real one, in a temporary folder and on a port of its own."""

    def __init__(self, port):
        self.folder, self.port = Path(tempfile.mkdtemp()), port
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)

    def __enter__(self):
        self._run("initdb", "--username=studio", "--auth=trust", "--encoding=UTF8", "--no-sync")
        self.control("start")
        with self.store("template", template="template0") as store:
            Database(store.location).close()
            store.connection.close()
            self._administer('CREATE DATABASE migrated TEMPLATE "template"')
        return self

    def __exit__(self, *_):
        self.control("stop")
        shutil.rmtree(self.folder)

    def control(self, action):
        options = f"-p {self.port} -h 127.0.0.1 -k '' -c fsync=off"
        self._run("pg_ctl", action, "--mode=fast", "--log=log", f"--options={options}")

    def url(self, name):
        return f"postgresql://studio:hunter2@127.0.0.1:{self.port}/{name}"

    @contextmanager
    def store(self, name=None, template="migrated"):
        name = name or uuid4().hex
        self._administer(f'CREATE DATABASE "{name}" TEMPLATE {template}')
        with closing((store := PostgresStore(self.url(name))).connection):
            yield store
        self._administer(f'DROP DATABASE "{name}" WITH (FORCE)')

    def _administer(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def _run(self, program, *arguments):
        # Debian keeps the server's programs off the path.
        folders = [os.environ["PATH"], *map(str, Path("/usr/lib/postgresql").glob("*/bin"))]
        found = shutil.which(program, path=os.pathsep.join(folders))
        assert found, "These tests need PostgreSQL to be installed."
        command = [found, *arguments, f"--pgdata={self.folder / 'data'}"]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, capture_output=True)
