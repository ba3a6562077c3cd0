"""The errors that a user can cause. The command line prints them without a traceback."""


class FastcorefError(Exception):
    """Bad input or a failed run: exit status 1."""


class UsageError(FastcorefError, ValueError):
    """Options that are unknown or cannot go together: exit status 2."""


class InputError(FastcorefError):
    """Something is wrong with a file, at a line if `line` is given."""

    def __init__(self, source: str, problem: str, line: int | None = None) -> None:
        super().__init__(source, problem, line)
        self.source = source
        self.problem = problem
        self.line = line

    def __str__(self) -> str:
        place = self.source if self.line is None else f"{self.source}:{self.line}"
        return f"{place}: {self.problem}"


class FastcorefWarning(UserWarning):
    """The run goes on, but its result may not be what the user meant."""
