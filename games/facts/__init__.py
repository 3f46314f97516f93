"""Which facts a child knows, and which to ask and teach next. Pure, and shared by all games.

fact          one fact of the times tables
knowledge     what a child knows of a fact, of a table, and in all: their record
learner       that record, with the school's tables and today's date

occasions     what one game shows of a child's facts
observations  what a child was seen to do, and how likely that is
paper         what a marked sheet shows, and what it cannot claim
recording     from games and sheets to the whole record
recorder      from occasions to what is known of one set of facts, with the help of:
belief        which facts are known, and how the child goes about it
timing        by heart or worked out
outcomes      each time that one fact came up
spacing       when a missed fact comes back
forecast      the score in England's tables check

what_next     the one table that a child should work on now
few           the facts to learn now, for a child who is kept to a few at a time
choosing      the next question for a child
bridges       the way to a missed fact from one that the child knows
"""
