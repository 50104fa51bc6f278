"""Measuring rulesets: `simulate` one, or `compare` several."""

from unoengine.analysis.comparison import Comparison
from unoengine.analysis.estimates import Difference, Estimate
from unoengine.analysis.report import Report
from unoengine.analysis.rows import Row
from unoengine.analysis.simulation import compare, simulate

__all__ = ["Comparison", "Difference", "Estimate", "Report", "Row", "compare", "simulate"]
