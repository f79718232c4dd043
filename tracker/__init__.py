"""Everything around the rules: the store, the grammar, importers, views and the screen."""
