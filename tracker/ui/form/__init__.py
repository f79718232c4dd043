"""The form for a character: its fields, the command that they make, and its figures."""
