"""Frozen values that the rules work on and the journal stores."""
