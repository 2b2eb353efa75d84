"""Facts and phrases become text, with no network.

A fact goes one way: `selection`, `entities`, `messages`, `rephrasing`, `merging`, `opening`, `planning`, `joining`,
`referring` and `realization`. docs/grammar.md says what they make.
"""
