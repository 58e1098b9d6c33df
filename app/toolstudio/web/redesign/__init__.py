"""The forms that come before the preview of a redesign, with its choices filled in."""
