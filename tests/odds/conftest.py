import pytest


@pytest.fixture(params=["python"])
def engine(request):
    """The arguments that make `odds` play on one engine."""
    return {"compiled": request.param == "kernel"}
