"""People's tables: charts, index plays and policies, however they were laid out."""
