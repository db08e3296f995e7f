"""Django admin. Its edits go through the services."""
