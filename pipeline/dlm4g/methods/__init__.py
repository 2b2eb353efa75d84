"""Each way of making a text has a folder here, and the parameter `method` chooses one.

No method imports another. `corpus` holds what `words` and `slots` share, and `combined` puts two methods together.
"""

from importlib import import_module

from dlm4g.methods.method import Method
from dlm4g.params.sections import Params

_CLASSES = {
    "words": ("words", "Words"),
    "slots": ("slots", "Slots"),
    "labels": ("labels", "Labels"),
    "labels+slots": ("combined", "Combined"),
    "molecules": ("molecules", "Molecules"),
}


def named(method: str) -> type[Method]:
    """Return a method's class. Each of its jobs imports what it needs when it is called."""
    folder, name = _CLASSES[method]
    found: type[Method] = getattr(import_module(f"{__name__}.{folder}"), name)
    return found


def of(p: Params) -> Method:
    """Return the method that the parameters name."""
    return named(p.method)(p)
