"""The made-up household that `todo-ai demo` starts with."""
