"""The standard rules. Nothing here knows of a house rule by name."""
