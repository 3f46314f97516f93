"""Where Django looks for the models. Each lives in its feature package."""

from games.assignments.models import Assignment
from games.lessons.models import Attendance, Group, Lesson
from games.play.models import Event, Place, PupilAids, Table
from games.progress.models import Evidence, Summary

__all__ = [
    "Assignment",
    "Attendance",
    "Event",
    "Evidence",
    "Group",
    "Lesson",
    "Place",
    "PupilAids",
    "Summary",
    "Table",
]
