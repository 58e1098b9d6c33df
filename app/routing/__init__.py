"""Which tools a model could mistake for one another."""
