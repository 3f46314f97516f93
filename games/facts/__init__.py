"""Which facts a child knows, and which to ask and teach next. Pure, and shared by all games.

observations  what a child was seen to do, and how likely that is
posterior     the Bayesian filter over one table's facts
knowledge     from that to a state for each fact, a skill and a level
learner       all that a game may know of a child when it chooses their questions
spacing       when a missed fact comes back
choosing      the next question for a child
what_next     the one table that a child should work on now
bridges       the way to a missed fact from one that the child knows
"""
