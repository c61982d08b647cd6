"""From compiled files to declarations. Nothing in a file is ever executed."""
