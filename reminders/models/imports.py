"""What was imported, so that it is not added twice and can be undone."""
