"""From folders and archives to the files that are a student's own."""
