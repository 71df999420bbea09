"""The measures of `scripts/bench`. Each has a file, whose `measure` yields rows of the table."""
