"""A task of Windows' Task Scheduler."""

import csv
import getpass
import os
import re
import subprocess
import tempfile
from pathlib import Path
from xml.sax.saxutils import escape

from passgo.service.manager import AT_BOOT, TURNED_OFF, ServiceError, State, ask, order

_TASK = ("/TN", "Pass Go")
#: SCHED_S_TASK_RUNNING, as a task's last result. Its status is in the user's language.
_RUNNING = str(0x41301)
_ADMINISTRATOR = "Try from a terminal that is run as administrator."
_AT_LOGIN = (
    "It starts when you log in, in a window that must stay open. To have it start with this"
    " computer and with no window, install it again from a terminal that is run as administrator."
)


def task(command: list[str], user: str, *, at_boot: bool) -> str:
    for word in command:
        # The scheduler fills in variables, and has no way to escape one.
        for name in re.findall(r"%(?=([^%]+)%)", word):
            if name.upper() in os.environ:
                raise ServiceError(f"Windows would replace %{name}% in {word}. Rename that folder.")
    who = f"<UserId>{escape(user)}</UserId>"
    return f"""\
<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <RegistrationInfo><Description>Written by passgo service install.</Description></RegistrationInfo>
  <Triggers>{"<BootTrigger/>" if at_boot else f"<LogonTrigger>{who}</LogonTrigger>"}</Triggers>
  <Principals>
    <Principal id="Host">
      {who}
      <LogonType>{"S4U" if at_boot else "InteractiveToken"}</LogonType>
      <RunLevel>LeastPrivilege</RunLevel>
    </Principal>
  </Principals>
  <Settings>
    <MultipleInstancesPolicy>Queue</MultipleInstancesPolicy>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <ExecutionTimeLimit>PT0S</ExecutionTimeLimit>
    <Priority>4</Priority>
    <RestartOnFailure><Interval>PT1M</Interval><Count>255</Count></RestartOnFailure>
  </Settings>
  <Actions Context="Host">
    <Exec>
      <Command>"{escape(command[0])}"</Command>
      <Arguments>{escape(subprocess.list2cmdline(command[1:]))}</Arguments>
    </Exec>
  </Actions>
</Task>
"""


class WindowsTask:
    log_command: str | None = None

    def install(self, command: list[str]) -> None:
        user = "\\".join(filter(None, (os.environ.get("USERDOMAIN"), getpass.getuser())))
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder) / "task.xml"
            create = ("schtasks", "/Create", *_TASK, "/XML", str(file), "/F")
            file.write_text(task(command, user, at_boot=True), encoding="utf-16")
            # Only an administrator may have a task start at boot.
            if ask(*create).returncode:
                file.write_text(task(command, user, at_boot=False), encoding="utf-16")
                order(*create, advice=_ADMINISTRATOR)
        ask("schtasks", "/End", *_TASK)
        order("schtasks", "/Run", *_TASK)

    def state(self) -> State | None:
        defined = ask("schtasks", "/Query", *_TASK, "/XML")
        if defined.returncode:
            return None
        rows = ask("schtasks", "/Query", *_TASK, "/V", "/FO", "CSV", "/NH").stdout.splitlines()
        running = any(_RUNNING in row for row in csv.reader(rows))
        if "<Enabled>false</Enabled>" in defined.stdout:
            return State(running, TURNED_OFF)
        return State(running, AT_BOOT if "<BootTrigger" in defined.stdout else _AT_LOGIN)

    def remove(self) -> None:
        ask("schtasks", "/End", *_TASK)
        order("schtasks", "/Delete", *_TASK, "/F", advice=_ADMINISTRATOR)
