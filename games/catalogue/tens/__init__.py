"""Tens, a card game for groups that add up to a multiple of ten."""
