"""Single sign-on: the way to the OpenID Connect provider, and back."""
