"""Are there groups, and how many? Two groups count only if a valley lies between them.

Lesson 06 builds the plain version. `valleys` is the test, `search` applies it to a whole table,
`rows` deals with repeats, steps and strays, and `suggestion` and `verdict` report the result.
"""
