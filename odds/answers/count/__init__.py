"""Effects of removal, indices, bets by the count, and a trip's plan.

Examples:
  odds count removal --decks 1
  odds count indices --indices i18
  odds count ramp --spread 1:1,2:4,3:8 --penetration 75%
  odds count plan --bankroll 10000 --min-bet 15 --max-bet 180 --indices i18
"""
