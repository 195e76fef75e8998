"""The harness's own failure, which is never a student's."""


class LifemarkError(Exception):
    """lifemark could not do its job. The message names the cause and the cure."""
