"""Where Django looks for the models. Each lives in its feature package."""

from games.assignments.models import Assignment
from games.play.models import Event, Place, Table
from games.progress.models import Evidence, Summary

__all__ = ["Assignment", "Event", "Evidence", "Place", "Summary", "Table"]
