"""Keeps the graph in SQLite, in step with the compiled files."""
