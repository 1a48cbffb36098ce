"""The player's hands and plays. The recursion is in `evaluator`."""
