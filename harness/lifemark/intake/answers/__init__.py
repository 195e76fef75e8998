"""Finds the written answers: in a submission's files, or in one sheet for the class."""
