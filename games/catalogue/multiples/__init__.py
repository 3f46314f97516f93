"""Multiples, a card game for times tables. `game` gathers it all.

cards, events, pile          the card game, which every version of the rules shares
rules, questions, options    today's rules, in which a jump brings a question
first_rules                  version 1, by which old games replay
bots, matching               how robots play, and which of them suit a child
evidence, metrics            measuring it, with `observations` and `hesitation`
teachers, moves              what teachers are told, of a child and of single moves
families, printable, sheet   what goes on paper
path, simulated              its place on the child's map, and the demo's pupils
"""
