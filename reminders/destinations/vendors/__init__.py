"""Services at their makers' own hosts, reached through Apprise."""
