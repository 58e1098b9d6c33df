"""Which tool a request points to, and which tools a model could mistake for one another."""
