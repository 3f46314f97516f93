"""The contract between a game's folder and the rest, which knows games only through this.

game      `GameSpec`: all that a game must provide
registry  the installed games by name, and replaying a record of any of them
"""
