"""Someone's own numbers against the exact ones, and what would explain a difference.

`table` and `record` each give a `verdict`. Where a table differs, `search` makes `games` with
some `changes`, and `agreement` judges each. `samples` says how rare a set of counts is.
"""
