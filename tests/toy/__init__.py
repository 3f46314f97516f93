"""Doubles, a toy third game. It shows that a game needs one folder and no edit elsewhere."""
