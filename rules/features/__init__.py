"""Class features and feats: what each is, the abilities they grant, and those that need code."""
