"""Writes each language's copy of the error codes, enums, options and stats."""
