"""A toolset's webhooks, and the hosts that an admin lets them call."""
