"""Multiples, a card game for times tables. `game` gathers it all.

rules, options, bots   playing it
evidence, metrics      measuring it, with `observations`, `tally` and `hesitation`
teachers, moves        what teachers are told, of a child and of single moves
families, printable    what goes on paper
"""
