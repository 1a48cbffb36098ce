"""Side bets: files of patterns, the ways to make each paying hand, and what the bet is worth."""
