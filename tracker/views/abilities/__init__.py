"""What a spell, an ability or an effect does, in plain words."""
