"""Measuring rulesets: `simulate` one, `compare` several, or `sweep` a grid of settings."""

from unoengine.analysis.comparison import Comparison
from unoengine.analysis.estimates import Difference, Estimate
from unoengine.analysis.report import Report
from unoengine.analysis.rows import Row
from unoengine.analysis.simulation import compare, simulate, sweep
from unoengine.analysis.sweeps import Sweep

__all__ = ["Comparison", "Difference", "Estimate", "Report", "Row", "Sweep", "compare", "simulate", "sweep"]
