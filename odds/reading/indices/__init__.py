"""Index plays in files: the words people use, and the layouts of their tables."""
