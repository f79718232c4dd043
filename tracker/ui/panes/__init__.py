"""One widget a pane. Each builds only its visible rows, and repaints only those that changed."""
