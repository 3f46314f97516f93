"""Where Django looks for the models. Each lives in its feature package."""

import games.assignments.models
import games.columns.models
import games.lessons.models
import games.play.models
import games.progress.models
import games.reports.models  # noqa: F401
