"""The chat assistant: plain commands with no model, and a tool loop with one."""
