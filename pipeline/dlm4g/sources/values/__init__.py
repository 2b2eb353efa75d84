"""A value has a type, which its column decides, and is written as a reader writes it.

`survey` counts what the cells of a file look like, `inference` decides each column from those counts, `pins` lets a
user overrule the decision, and `writing` writes each value by its column. `context` samples what
the model reads beside a label.
"""

from dlm4g.sources.values.dates import LOCALES
from dlm4g.sources.values.hints import column_key
from dlm4g.sources.values.pins import Pin, parsed_pin, pin_entry
from dlm4g.sources.values.writing import valued

__all__ = ["LOCALES", "Pin", "column_key", "parsed_pin", "pin_entry", "valued"]
