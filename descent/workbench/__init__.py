"""The course's methods, applied to a reader's own table, training log or function."""
