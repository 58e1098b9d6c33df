"""Pure functions that judge a design: its score, its changes, and which tool a prompt picks."""
