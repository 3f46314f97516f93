"""Real servers on loopback, and crowds of pupils for them. The system tests use these too."""
