"""What the GM asks to see: odds, previews, explanations and the state as JSON."""
