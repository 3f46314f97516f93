"""What the rules of any game are made of. Pure.

game         the base class of a game's rules, and of its moves
options      declaring what a teacher may choose
given_facts  facts that are picked for practice, in JSON and as text
bots         the levels at which bots play
records      a whole game as JSON, and playing it through the rules
fields       strict readers for untrusted JSON; errors holds what they raise
"""
