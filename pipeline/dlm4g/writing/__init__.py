"""Facts and phrases become text, with no network.

A fact goes one way: `selection`, `entities`, `messages`, `planning`, `joining`, `referring` and `realization`.
"""
