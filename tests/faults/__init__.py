"""Tries to make a reminder not arrive. `make faults` is the whole run."""
