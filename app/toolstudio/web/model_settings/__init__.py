"""An admin's page for the studio's model."""
