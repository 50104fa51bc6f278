from unoengine.analysis.experiment import MAX_GAMES

__all__ = ["MAX_GAMES"]
