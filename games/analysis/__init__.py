"""The worker's way from the log to stored figures, in two steps that may each be repeated or lost.

games   from a table's log to what it shows of each child
pupils  from a child's evidence and marked sheets to their figures, their record and their medals
steps   takes whichever is due; `games.tasks` has Celery do that

Both work everything out before their transaction. The worker has a low priority, so on a busy
machine it is slow to let go of SQLite's write lock, for which every move waits.
"""
