"""The ♣ index."""
