"""REST: each view parses, calls a service and answers."""
