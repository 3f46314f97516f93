"""Keeping an installation safe: checks at the start, backups, and restoring."""
