"""The arguments and errors that tools share, and the form that writes one for all."""
