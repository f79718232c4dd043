"""The event-sourced store: the journal on disk, and the history that it holds."""
