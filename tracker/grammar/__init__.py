"""Text → command. Completion, help and the reference come from the same table of verbs."""
