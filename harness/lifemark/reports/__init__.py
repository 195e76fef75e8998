"""Keeps results, and turns them into pages, sheets, JSON and the terminal's text."""
