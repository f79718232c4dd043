"""What feats, racial traits, class features and domains add up to, and the code that a few need."""
