"""Texts for people, and their translation into English or Korean."""
