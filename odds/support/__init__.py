"""Plumbing that knows nothing of blackjack: errors, progress, files, workers and the compiler."""
