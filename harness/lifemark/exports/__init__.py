"""Takes marks, and tasks, to other systems."""
