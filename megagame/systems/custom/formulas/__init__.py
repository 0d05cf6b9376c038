"""The formula language. Text is parsed, checked against a lexicon, and compiled to closures.

Nothing here touches the database: formulas read and change a `Board`, which is in memory.
"""
