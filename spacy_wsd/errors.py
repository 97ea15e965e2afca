"""The errors that this package raises."""


class WSDError(ValueError):
    """Bad input, settings or files. The message names the cause."""


class MissingAssetError(WSDError):
    """A file that a workflow or a component needs is absent or damaged."""


class FormatError(WSDError):
    """Stored data is damaged, or was written by a newer release."""
