"""The column check: does Tens help with column sums? A class is tested before and after play.

actions.py   what a teacher does, and how a study keeps up with its children's moves
studies.py   a child sits the two minutes
items.py     makes the sums
results.py   marks them, and compares the two halves of the class with gains.py
"""
