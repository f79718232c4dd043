"""How a sheet's figures follow from its race, classes, scores, feats and gear."""
