"""Tens, a card game for groups that add up to a multiple of ten. `game` gathers it all.

rules, options, bots   playing it
evidence, metrics      measuring it
teachers, moves        what teachers are told, of a child and of single moves
families, printable    what goes on paper
"""
