"""`module:Class(ARGUMENTS)`"""

import pytest

from passgo.lab.user_class_loader import make_bot
from tests.lab.kit import arena, passgo


class Keeps:
    def __init__(self, *positional, **named):
        self.given = (positional, named)

    def decide(self, table, seat):
        raise NotImplementedError


KEEPS = f"{__name__}:Keeps"


def test_each_bot_gets_its_own_copy_of_the_literals():
    name = f"{KEEPS} ('a:(b)', -1.5, sets=[16, 18], how={{'x': None}}, keen=True)"
    first, second = make_bot(name).given, make_bot(name).given
    assert first == (("a:(b)", -1.5), {"sets": [16, 18], "how": {"x": None}, "keen": True})
    assert first[1]["sets"] is not second[1]["sets"]


def test_arguments_reach_the_worker_processes():
    line = "easy --games 26 --max-turns 150"
    wrapped = arena(f"passgo:Bot(name='textbook') {line} --jobs 2")
    direct = arena(f"passgo:Bot('textbook') {line}")
    assert (wrapped["turns"], wrapped["stderr"]) == (direct["turns"], "")


@pytest.mark.parametrize("command", ["arena easy", "advise none.json --bot"])
@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (f"{KEEPS}(level=expert)", "expert is not a number, text"),
        (f"{KEEPS}(print('run'))", "one is not a number, text"),
        (f"{KEEPS}(x=1", "never closed"),
        (f"{KEEPS}(x=1)(2)", "nothing may follow"),
        (f"{KEEPS}(x=1, x=2)", "x is given twice"),
        (f"{KEEPS}(**{{}})", "NAME=VALUE"),
        (f"{KEEPS}({{[]: 1}})", "one is not a number, text"),
        ("passgo:Bot(levle='easy')", "unexpected keyword argument 'levle'"),
        ("easy(x='a:b')", "there is no player"),
    ],
)
def test_bad_arguments_name_their_cause(command, name, cause):
    result = passgo(command, name)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
