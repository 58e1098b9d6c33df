"""Whether each client will load a tool. These findings do not change the score."""
