"""One module for each feature. A route parses, delegates and renders."""
