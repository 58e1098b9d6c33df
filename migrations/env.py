"""Alembic's entry point. `app.store.database.migrate` hands over an open transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
