"""Marks programs that play Conway's Life."""

__version__ = "0.1.0"
