"""An autograder for Gradescope: the zip that carries lifemark there, and what runs inside it."""
