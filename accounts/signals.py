"""How `games` hears that access has ended, since `accounts` knows nothing of it.

Each is sent inside the transaction that makes the change.
"""

from django.dispatch import Signal

# With `pupils`, who are now in no class. A move to another class is not leaving.
pupils_left = Signal()

# With `staff`, and `school_class` if they lost that one class, or None if they were blocked.
teacher_left = Signal()
