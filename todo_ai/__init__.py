"""The application: settings, processes and the ways in."""
