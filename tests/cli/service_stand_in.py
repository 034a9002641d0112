"""Stands in for systemctl, loginctl, launchctl and schtasks, with its state in a file."""

import json
import os
import sys
from pathlib import Path


def answer(words, state):
    match words:
        case _ if any(word in state["refuses"] for word in words):
            print("Access denied.", file=sys.stderr)
            return False
        case ["systemctl", "--user", "daemon-reload"] | ["launchctl", "enable", _]:
            pass
        case ["systemctl", "--user", "enable", "passgo.service"]:
            state["enabled"] = True
        case ["systemctl", "--user", "restart", "passgo.service"] | ["schtasks", "/Run", *_]:
            state.update(running=True, starts=state["starts"] + 1)
        case ["systemctl", "--user", "disable", "--now", "passgo.service"] | [
            "schtasks",
            "/Delete",
            "/TN",
            _,
            "/F",
        ]:
            state.update(enabled=False, running=state["running"] and words[0] == "schtasks")
        case ["systemctl", "--user", "is-active", "passgo.service"]:
            return state["running"]
        case ["systemctl", "--user", "is-enabled", "passgo.service"]:
            return state["enabled"]
        case ["loginctl", "enable-linger", _]:
            state["linger"] = True
        case ["loginctl", "show-user", _, "--property=Linger"]:
            print(f"Linger={'yes' if state.get('linger') else 'no'}")
        case ["launchctl", "bootstrap", _, file] if not state["enabled"] and Path(file).exists():
            state.update(enabled=True, running=True, starts=state["starts"] + 1)
        case ["launchctl", "bootout", _] if state["enabled"]:
            state.update(enabled=False, running=False)
        case ["launchctl", "print", _] if state["enabled"]:
            print(f"\tstate = {'running' if state['running'] else 'not running'}")
        case ["schtasks", "/Create", "/TN", _, "/XML", file, "/F"]:
            task = Path(file).read_text(encoding="utf-16")
            if "BootTrigger" in task and "BootTrigger" in state["refuses"]:
                return False
            state.update(enabled=True, task=task)
        case ["schtasks", "/End", "/TN", _]:
            state["running"] = False
        case ["schtasks", "/Query", "/TN", _, "/XML"] if state["enabled"]:
            print(state["task"])
        case ["schtasks", "/Query", "/TN", _, "/V", "/FO", "CSV", "/NH"]:
            print(f'"PC","\\Pass Go","Bereit","{267009 if state["running"] else 0}"')
        case _:
            return False
    return True


if __name__ == "__main__":
    file = Path(os.environ["STAND_IN"])
    kept = json.loads(file.read_text())
    worked = answer(sys.argv[1:], kept)
    file.write_text(json.dumps(kept))
    sys.exit(not worked)
