"""Reads a teacher's spreadsheets, and finds whom each row is about."""
