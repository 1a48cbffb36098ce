"""The game itself: its rules, what they come to, its shoe and the count."""
