"""One Django app in feature packages. docs/architecture.md gives their order."""
