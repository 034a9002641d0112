"""Any two seats' colours can be told apart, with each common colour blindness too."""

import re
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

#: On linear RGB, at full severity, from Machado, Oliveira and Fernandes (2009).
EYES = {
    "usual": np.eye(3),
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_CONES = [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]]
TO_OKLAB = [[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]]
#: In Oklab, where 0.02 is about the least difference that can be seen.
PLAINLY_DIFFERENT = 0.1


def seen(colour, eye):
    rgb = np.array(list(bytes.fromhex(colour))) / 255
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return TO_OKLAB @ np.cbrt(TO_CONES @ np.clip(EYES[eye] @ linear, 0, 1))


@pytest.mark.parametrize("eye", EYES)
def test_no_two_seats_look_alike(eye):
    style = (Path(__file__).parents[1] / "web/src/style/tokens.css").read_text()
    colours = re.findall(r"--player: #(\w{6});", style)
    assert len(colours) == 8
    for one, other in combinations(colours, 2):
        assert np.linalg.norm(seen(one, eye) - seen(other, eye)) > PLAINLY_DIFFERENT, (one, other)
