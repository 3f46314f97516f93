"""The worker's way from the log to stored figures, in two steps that may each be repeated or lost.

games   from a table's log to what it shows of each child
pupils  from a child's evidence and marked sheets to their figures, their record and their medals
steps   takes whichever is due; `games.tasks` has Celery do that
"""
