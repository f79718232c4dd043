"""The verbs, a module for each subject. Each verb stands beside the function that reads it."""
