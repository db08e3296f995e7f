#!/usr/bin/env python3
"""The same program as `todo-ai`."""

from todo_ai.cli import main

if __name__ == "__main__":
    main()
