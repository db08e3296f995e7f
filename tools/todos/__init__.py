"""The built-in tools, a file each. Every module here is imported at start-up."""
