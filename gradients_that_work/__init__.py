"""The `gradients-that-work` command, which serves or builds the course from an installed copy."""
