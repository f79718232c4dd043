"""The built-in themes, as TOML files in the format that users write."""
