"""Where Winded's own files are."""

from pathlib import Path


def module_folder() -> Path:
    """Finds the Foundry module, which is inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parent
    packaged = package / "foundry-module"
    return packaged if packaged.is_dir() else package.parent.parent / "foundry-module"
