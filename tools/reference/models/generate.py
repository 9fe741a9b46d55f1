"""Writes the models of tests/scenes/everyday: python tools/reference/models/generate.py"""

from pathlib import Path

import glb
import kit
import knight
import study
import teapot

FOLDER = Path(__file__).resolve().parents[3] / "tests" / "scenes" / "everyday" / "models"


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    kit_models = {
        "tractor": kit.tractor(),
        "cottage": kit.cottage("red", storeys=1),
        "house": kit.cottage("blue", storeys=2),
        "mill": kit.mill(),
        "grove": kit.grove(),
    }
    for name, piece in kit_models.items():
        glb.write(FOLDER / f"{name}.glb", piece, kit.atlas(), two_sided=True)
    body, skin = knight.knight()
    glb.write(FOLDER / "knight.glb", body, kit.atlas(), two_sided=True, skin=skin)
    glb.write(FOLDER / "teapot.glb", teapot.teapot(), teapot.glaze(), two_sided=False)
    glb.write(FOLDER / "study.glb", study.study(), study.atlas(), two_sided=False)


if __name__ == "__main__":
    main()
