"""PettingZoo and Gymnasium environments for training agents. They need the `rl` extra."""

try:
    from unoengine.rl.encoding import Encoding
    from unoengine.rl.environment import UnoEnv, env
    from unoengine.rl.policy import as_bot
    from unoengine.rl.single_agent import GymEnv, gym_env
    from unoengine.rl.vector import vector_env
except ModuleNotFoundError as _missing:
    if (_missing.name or "").partition(".")[0] not in ("gymnasium", "numpy", "pettingzoo"):
        raise
    raise ModuleNotFoundError(
        f'unoengine.rl needs {_missing.name}: run pip install ".[rl]" in a clone of unoengine.', name=_missing.name
    ) from None

__all__ = ["Encoding", "GymEnv", "UnoEnv", "as_bot", "env", "gym_env", "vector_env"]
