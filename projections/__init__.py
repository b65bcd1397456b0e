"""Pure folds over events, and the reports that are made from them."""
