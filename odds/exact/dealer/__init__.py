"""The hands that the dealer can make, and their weights once other cards are gone."""
