from unoengine.analysis.intervals import Column

__all__ = ["Column"]
