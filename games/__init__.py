"""One Django app in feature packages. docs/architecture.md maps them, in the order of imports."""
