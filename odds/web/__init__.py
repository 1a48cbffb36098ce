"""The page: one front end, served by `odds serve` or written out by `odds site`."""
