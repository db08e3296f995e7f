"""Every write and every permission-checked read. Each takes the person and the time."""
