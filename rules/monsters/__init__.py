"""What monsters do that data alone can't say."""
