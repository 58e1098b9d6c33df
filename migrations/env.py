"""Alembic's entry point. `toolstudio.db.migration.migrate` hands over an open transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
