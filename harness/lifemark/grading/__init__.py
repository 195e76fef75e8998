"""Joins the layers: submissions in, through a task, and out as results."""
