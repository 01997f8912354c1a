"""Running and timing the program, the library and the peers."""
import json
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from instances import DATA

ROOT = Path(__file__).parent.parent


def executable(*cargo_arguments):
    command = ["cargo", *cargo_arguments, "--message-format=json-render-diagnostics"]
    messages = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout.splitlines()
    built = (message for message in map(json.loads, messages) if message.get("executable"))
    return {message["target"]["name"]: message["executable"] for message in built}


BUILT = executable("build", "--release", "--bins", "--bench", "library")


def output(*command):
    """The JSON that a command prints. Exit status 1 is an answer too."""
    done = subprocess.run(list(map(str, command)), capture_output=True)
    if done.returncode not in (0, 1) or not done.stdout:
        sys.exit(f"{command} ended with status {done.returncode}: {done.stderr.decode()}")
    return json.loads(done.stdout)


def repeated(seconds, most):
    """The median of up to `most` calls, stopping once they have taken a second."""
    times = [seconds()]
    while len(times) < most and sum(times) < 1:
        times.append(seconds())
    return median(times)


@dataclass
class Run:
    seconds: float
    answer: dict
    megabytes: float = None
    verify_over_solve: float = None


def command_for(arguments):
    return [BUILT["shatterproof"], *map(str, arguments), "--json"]


def wall_time(arguments, runs):
    def seconds():
        start = time.perf_counter()
        subprocess.run(command_for(arguments), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        return time.perf_counter() - start

    return repeated(seconds, runs)


def ours(*arguments, verify=True):
    """The wall time of the whole process; then, in runs of their own, its memory and its certificate's check."""
    command, memory, certificate = command_for(arguments), DATA / "kB", DATA / "json"
    answer = output("time", "--quiet", "--format=%M", f"--output={memory}", *command)
    run = Run(wall_time(arguments, 21), answer, int(memory.read_text()) / 1000)
    if verify:
        output(*command, "--certificate", certificate)
        asked = [arguments[arguments.index("--margin-squared") + 1]] if "--margin-squared" in arguments else []
        times = library("certificate", certificate, *asked)
        run.verify_over_solve = times["verify"] / times["solve"]
    return run


def library(*arguments):
    return output(BUILT["library"], *arguments)


def peer(script, *arguments):
    """What the script prints. Its seconds leave out Python's start."""
    return output(sys.executable, ROOT / "benches" / "peers" / script, *arguments)


def middle_round(play, ratio):
    """Of up to nine rounds, the one with the median ratio. A machine's speed drifts, so each round times both sides."""
    rounds, start = [play()], time.perf_counter()
    while len(rounds) < 9 and time.perf_counter() - start < 4:
        rounds.append(play())
    return sorted(rounds, key=ratio)[(len(rounds) - 1) // 2]


def side_by_side(arguments, *script):
    run = ours(*arguments)
    play = lambda: (wall_time(arguments, 5), peer(*script))
    run.seconds, answer = middle_round(play, lambda round: round[1]["seconds"] / round[0])
    return run, Run(answer["seconds"], answer)
