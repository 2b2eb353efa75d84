"""The phrases file, in which a user says how each relation is worded and each column is read."""
