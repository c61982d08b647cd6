"""The only package that starts the prover."""
