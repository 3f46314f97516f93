"""Multiples, a card game for times tables."""
