"""The admin's list of people."""
