"""Dealing real cards by the rules, with no input or output. The game and simulator share it."""
