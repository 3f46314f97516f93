"""How `games` hears of changes here, since `accounts` knows nothing of it.

Each is sent inside the transaction that makes the change.
"""

from django.dispatch import Signal

# With `pupils`, who are now in no class. A move to another class is not leaving.
pupils_left = Signal()

# With `staff`, and `school_class` if they lost that one class, or None if they were blocked.
teacher_left = Signal()

# With `school_class`, so that `games` ends its lesson.
class_archived = Signal()

# With `change` and `classes`: `games` ends their lessons and their work.
year_ended = Signal()
