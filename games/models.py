"""Where Django looks for the models. Each lives in its feature package."""

import games.assignments.models
import games.assignments.sheets
import games.column_study.models
import games.groups.models
import games.lessons.models
import games.path.models
import games.plans.models
import games.play.models
import games.progress.models
import games.reports.models
import games.retention.models  # noqa: F401
