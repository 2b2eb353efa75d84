"""Progress, notes and errors all go to standard error."""

import errno
import os
import re
import sys
import warnings
from collections.abc import Callable, Iterable
from multiprocessing import parent_process
from typing import Any, TypeVar

from tqdm import tqdm

from dlm4g.errors import Dlm4gError
from dlm4g.runtime.optional import explained

T = TypeVar("T")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def note(message: str) -> None:
    """Write a line to standard error. A control character, which it may quote from the data, is escaped."""
    tqdm.write(_CONTROL.sub(lambda found: ascii(found[0])[1:-1], message), file=sys.stderr)


def progress(items: Iterable[T], name: str, **options: Any) -> "tqdm[T]":
    """Wrap items in a bar that shows the time left. Short work shows none, and a log file gets few lines."""
    interval = 0.5 if sys.stderr.isatty() else 15
    options["disable"] = os.environ.get("RANK", "0") != "0" or bool(parent_process())  # one process shows it
    return tqdm(items, desc=name, delay=2, mininterval=interval, maxinterval=interval, smoothing=0.05, **options)


def quiet_libraries() -> None:
    """Silence the warnings and progress bars of transformers and the model hub."""
    import transformers

    warnings.filterwarnings("ignore", module="huggingface_hub")
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()


def guarded(command: Callable[[], object]) -> None:
    """Run a command, turning the errors that a user can mend into one message and status 2."""
    try:
        with explained():
            command()
    except BrokenPipeError:  # the reader, such as `head`, has all that it wants
        os._exit(0)
    except Dlm4gError as error:
        note(f"error: {error}")
        sys.exit(2)
    except MemoryError:
        note("error: ran out of memory; free some, or give a smaller input")
        sys.exit(2)
    except OSError as error:
        note(f"error: {error.filename}: {error.strerror}" if error.filename else f"error: {error}")
        if error.errno == errno.ENOSPC and not error.filename:  # Python would try to flush standard output again
            os._exit(2)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
