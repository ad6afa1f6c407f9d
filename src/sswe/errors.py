"""The one exception that is shown to users without a traceback."""


class InputError(ValueError):
    """A file or a setting is at fault. The message says where, why and what to do."""
