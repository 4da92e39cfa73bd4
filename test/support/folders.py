"""What the scripts that check a folder of models share."""

from pathlib import Path


def check_folder(faults_in, folder, pattern="*.tflite"):
    """Print each model's faults and a total. True if there is a fault, or no model."""
    paths = sorted(Path(folder).glob(pattern))
    faults = [f"FAIL {path.name}: {fault}" for path in paths for fault in faults_in(path)]
    print(*faults, f"{len(paths)} models, {len(faults)} faults", sep="\n")
    return bool(faults) or not paths
