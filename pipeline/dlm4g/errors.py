"""The one error that users are meant to see."""


class Dlm4gError(ValueError):
    """Something that the user can put right. The message names the place and the cause."""

    @property
    def cause(self) -> str:
        """For counting a row's faults: their messages put what differs from row to row after the first semicolon."""
        return str(self).partition(";")[0]


def first_line(error: BaseException) -> str:
    """A library's error, short enough to quote inside one of ours."""
    return next(iter(str(error).strip().splitlines()), type(error).__name__)


class Doubted(Dlm4gError):
    """Raised under `strict` for a text with a doubted sentence or an unsaid fact."""
