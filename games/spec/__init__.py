"""The contract between a game's folder and the rest, which knows games only through this.

game      `GameSpec`: all that a game must provide
drills    what sets the fact round apart: it is played alone, on another game's facts
metrics   how it is measured
teachers  what teachers are told of it
families  what parents are told, and what is printed for playing without screens
path      its place on the child's path
robots    how its robots are matched to a child
demo      how its simulated pupils play in the demo school
wording   its labels and its rules' messages, in the user's language
what_next a child's next step, in words for the child, the teacher and the family
registry  the installed games by name, and replaying a record of any of them
"""
