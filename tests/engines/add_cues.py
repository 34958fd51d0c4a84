"""Prints a scene file in which cues stand in for a player, for `lofx render` to draw with no backdrop.

Usage: add_cues.py SCENE.json [NAME FRAME X Y Z]..."""
import json
import sys

with open(sys.argv[1], encoding="utf-8") as file:
    scene = json.load(file)
scene["preview"]["flat"] = True
for effect in scene["effects"]:
    if effect["kind"] in ("hemisphere", "planar_shadow"):  # or each would be given a chess pawn
        effect["enabled"] = False
for at in range(2, len(sys.argv), 5):
    name, frame, *position = sys.argv[at:at + 5]
    scene["effects"].append({"name": f"cue{at}", "kind": "cue", "play": name, "start": int(frame) / 60,
                             "position": [float(number) for number in position]})
json.dump(scene, sys.stdout)
