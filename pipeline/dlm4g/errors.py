"""The one error that users are meant to see."""


class Dlm4gError(ValueError):
    """Something that the user can put right. The message names the place and the cause."""


def first_line(error: BaseException) -> str:
    """A library's error, short enough to quote inside one of ours."""
    return next(iter(str(error).strip().splitlines()), type(error).__name__)
