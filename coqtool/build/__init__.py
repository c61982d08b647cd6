"""Compiles what changed, in parallel and in dependency order."""
