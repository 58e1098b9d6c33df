"""Bulk edits that change which tools there are, or what they return, as the rubric advises.

Each has `suggested`, which fills in its choices for a person to correct. The edit itself guesses
as little as it can, and its cautions say what it guessed and what is left to do.
"""
