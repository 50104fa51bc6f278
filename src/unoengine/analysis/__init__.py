"""Measuring rulesets: `simulate` one, `compare` several, or `sweep` a grid of settings."""

from unoengine.analysis.estimates import Difference, Estimate
from unoengine.analysis.reports.comparison import Comparison
from unoengine.analysis.reports.report import Report
from unoengine.analysis.reports.sheets import Row
from unoengine.analysis.reports.sweeps import Sweep
from unoengine.analysis.simulation import compare, simulate, sweep

__all__ = ["Comparison", "Difference", "Estimate", "Report", "Row", "Sweep", "compare", "simulate", "sweep"]
