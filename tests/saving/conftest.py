import sys
from pathlib import Path

# Test files are imported by path, so their helpers here would not be found otherwise.
sys.path.insert(0, str(Path(__file__).parent))
