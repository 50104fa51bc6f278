import os

from hypothesis import HealthCheck, settings

_shared = {"deadline": None, "suppress_health_check": list(HealthCheck), "print_blob": True}
settings.register_profile("quick", max_examples=40, stateful_step_count=60, derandomize=True, database=None, **_shared)
settings.register_profile("deep", max_examples=1_000, stateful_step_count=300, derandomize=False, **_shared)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))
