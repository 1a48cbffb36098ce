"""Any plain question about a round: read it, list the ways a round can go, and add them up."""
