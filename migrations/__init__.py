"""The store's Alembic migrations. `bot.store.upgrade` runs them."""
