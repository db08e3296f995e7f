"""A reader for each format. Any module here with a `FORMAT` is found; see `reading`."""
