"""The demo: `school` makes its class and weeks, and `simulation` plays one game of them.

`homework` adds a week of paper and a plan, once the worker has made the figures.
"""
