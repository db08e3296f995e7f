"""Fires reminders and sends their notifications. The database is the schedule and the queue."""
