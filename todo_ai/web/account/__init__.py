"""A person's account and the lists they share."""
