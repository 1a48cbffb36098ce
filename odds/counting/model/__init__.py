"""A model of a whole dealt shoe: every depth and every running count at once.

Its one approximation is that the next card depends only on the depth and the count. What that
leaves out is restored from the exact evaluator.
"""
