"""The 3.5 rules and three house rules, as pure functions: no files, clock or randomness."""
