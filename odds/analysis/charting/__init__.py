"""The parts of deriving basic strategy. The search runs in floats."""
