"""The example notebook runs from top to bottom."""

from pathlib import Path

import nbformat
from nbclient import NotebookClient

NOTEBOOK = Path(__file__).parents[2] / "examples" / "variants.ipynb"


def test_the_notebook_runs_and_shows_each_plot_once(tmp_path, monkeypatch):
    monkeypatch.setenv("UNOENGINE_ROUNDS", "30")
    monkeypatch.setenv("UNOENGINE_MATCHES", "4")
    monkeypatch.setenv("UNOENGINE_DEALS", "5")
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")  # So few rounds aren't worth compiling the kernel for.
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "2")
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.delenv("MPLBACKEND", raising=False)
    notebook = nbformat.read(NOTEBOOK, as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in cells), "Clear the outputs before committing."

    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()
    for cell in cells:
        pictures = sum("image/png" in output.get("data", {}) for output in cell.outputs)
        assert pictures == cell.source.count(".plot(")
        assert not [output.text for output in cell.outputs if "Warning" in output.get("text", "")]
    assert any("Party against Classic" in str(cell.outputs) for cell in cells)
    assert "Against the best" in str(cells[-1].outputs)
