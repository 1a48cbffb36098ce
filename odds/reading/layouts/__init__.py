"""The parts of reading a chart: each layout becomes entries, and the entries become cells."""
