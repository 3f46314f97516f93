"""A class's plan: a grid of weeks by teaching groups, from which homework sets itself.

`weeks` is the grid as plain data, and `models` stores it with the goal for the year. `curricula`
fills it from a template, `actions` saves and ends it, and `autopilot` sets each week's work.
"""
