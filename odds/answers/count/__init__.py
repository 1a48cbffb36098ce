"""Questions about counting cards."""
