"""One widget a pane. Each words only the rows in sight, and repaints only those that changed."""
