"""A port that starts at once, and knows the answers to one file: `python canned_port.py VECTORS HABIT=VALUE...`."""

import json
import os
import sys
import time
from pathlib import Path

VECTORS = [json.loads(line) for line in Path(sys.argv[1]).read_text().splitlines()]
ANSWERS = {vector["request"]["hex"]: vector["expect"] for vector in VECTORS}
IDS = {vector["request"]["hex"]: vector["id"] for vector in VECTORS}
HABITS = dict(habit.split("=", 1) for habit in sys.argv[2:])
HELLO = {"name": "canned", "version": "1", "profiles": ["quantization"], "features": ["nf4"]}


def has(habit, number, request):
    """A habit shows on one vector, or on every so many requests."""
    when = HABITS.get(habit, "")
    return number % int(when) == 0 if when.isdigit() else when == IDS.get(request["hex"])


def touch(habit):
    if habit in HABITS:
        Path(HABITS[habit]).touch()


def write(text):
    os.write(1, f"{text}\n".encode(HABITS.get("encoding", "utf-8")))


touch("started")
time.sleep(float(HABITS.get("start", 0)))
for number, line in enumerate(sys.stdin):
    request = json.loads(line)
    reply = ANSWERS.get(request.get("hex"), {"unsupported": "no"}) if number else {"ok": HELLO}
    if "log" in HABITS:
        write(HABITS["log"].replace("SEQ", request["seq"]))
    if number and has("hang", number, request):
        touch("hanging")
        while not Path(HABITS.get("until", "/nonexistent")).exists():
            time.sleep(0.02)
    if number and has("crash", number, request):
        sys.exit(1)
    if number and has("spoiled-by", number, request):
        HABITS["wrong"] = HABITS["then"]
    if number and has("wrong", number, request):
        reply = {"error": "no"}
    time.sleep(float(HABITS.get("delay", 0)))
    write(json.dumps({"seq": request["seq"], **reply, **json.loads(HABITS.get("extra", "{}") if number else "{}")}))
    if "log" in HABITS:
        write(HABITS["log"].replace("SEQ", request["seq"]))
