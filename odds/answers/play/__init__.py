"""The game and the drills, for the terminal and the page alike.

Every question loads these modules, so they import the trainer only when it is wanted.
"""
