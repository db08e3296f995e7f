"""The commands of `todo-ai`, a file per subject. Every click command in them is found.

Imports that need Django's settings are inside the commands, which keeps `--help` quick.
"""
