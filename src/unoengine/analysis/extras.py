"""The libraries of the `notebook` extra, loaded when first needed."""

import importlib
from typing import Any

from unoengine import UnoError


class MissingExtra(UnoError, ImportError):
    """A feature needs a library that isn't installed."""


def require(module: str, feature: str) -> Any:
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise MissingExtra(
            f"{feature} needs {module.partition('.')[0]}, which comes with the extra unoengine[notebook]: "
            'run pip install ".[notebook]" in a clone of unoengine.'
        ) from error
