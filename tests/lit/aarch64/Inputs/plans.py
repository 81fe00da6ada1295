"""Turns the JSON of shapes.h into the calls that plans.c includes."""

import json
import re
import sys
from typing import Any

# The arguments that the callee checks, by position.
VALUES = {1: "early", 16: "late", 17: "integer", 18: "real"}


def place(piece: Any) -> str:
    return re.sub(r"\+?(\d+)", r"[\1]", piece["location"])


def put(value: str, plan: Any) -> list[str]:
    if plan["passing"] == "address":
        return [f"PUT_ADDRESS({place(plan['pieces'][0])}, {value})"]
    return [f"PUT({place(piece)}, {value}, {piece['offset']}, {piece['size']})" for piece in plan["pieces"]]


for function in json.load(sys.stdin)["targets"][0]["functions"]:
    if not function["entryPoints"]:
        continue
    call = function["entryPoints"][0]["call"]
    if len(call["arguments"]) <= max(VALUES):
        continue
    before = [step for index, value in VALUES.items() for step in put(value, call["arguments"][index])]
    after = [f"GET({place(piece)}, {piece['offset']}, {piece['size']})" for piece in call["result"]["pieces"]]
    if call["result"]["passing"] == "address":
        before, after = before + put("result", call["result"]), []
    print(f"CALL({function['name']}, {' '.join(before)}, {' '.join(after)})")
