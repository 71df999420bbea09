"""The two ways a build stops."""


class SourceError(Exception):
    """A fault on one line of the page being compiled."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(line, message)
        self.line = line
        self.message = message

    def at(self, file: str) -> str:
        return f"{file}:{self.line}: {self.message}"


class ToolError(Exception):
    """A program that the build runs has failed."""
