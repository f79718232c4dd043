"""State and events → plain values and lines of text. Nothing here draws or writes."""
