"""Schools, staff, classes, pupils and signing in. Knows nothing of games."""
