"""Footprints, paths and other questions. `coqtool` itself exports the public names."""
