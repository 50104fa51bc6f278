"""The manual's recipes for JavaScript, with the real tools.

To run them, set UNOENGINE_JS to a folder that was prepared from this checkout:

    npm install --prefix FOLDER pyodide typescript json-schema-to-typescript
    pip wheel . --wheel-dir FOLDER/wheels
"""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

import unoengine as uno

FOLDER = os.environ.get("UNOENGINE_JS")
MANUAL = (Path(__file__).parents[2] / "docs" / "formats.md").read_text(encoding="utf-8")

pytestmark = pytest.mark.skipif(not FOLDER, reason="It needs Node, npm packages and wheels: see this file's docstring.")

CHECKS = """
import assert from "node:assert";
assert.equal(view.cards[view.hand[0]].kind, room.view("ann").hand[0].kind.name);
assert.equal(room.view.callKwargs(null, { since: null }).seat, undefined);
assert.equal(uno.view(room.state, null).seat, undefined);
assert.equal(room.record.view.callKwargs(null, { since: null }).seat, undefined);
assert.equal(uno.to_json(uno.from_json(uno.to_json(next))), uno.to_json(next));
await assert.rejects(async () => room, /then/);
console.log(JSON.stringify(view.hand));
"""

CLIENT = """
import type { Action, Event, UnoDocument, View } from "./uno";
declare const view: View, saved: UnoDocument, lone: Event;
const move: Action = { type: "Draw", seat: 0 };
const color: string | null | undefined = view.cards?.[view.top].color;
for (const event of view.events) {
  const sentence: string = event.sentence, general: Event = event;
  if (event.type === "Played") {
    const card: string = event.card;
    // @ts-expect-error
    event.crad;
  }
}
const text: string = view.legal_actions[0].text;
// @ts-expect-error
view.legal_actions[0].txet;
// @ts-expect-error
lone.crad;
// @ts-expect-error
saved.crad;
"""


@pytest.fixture
def run(tmp_path):
    for name in ("node_modules", "wheels"):
        (tmp_path / name).symlink_to(Path(FOLDER, name).resolve())

    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, done.stdout + done.stderr[-3000:]
        return done.stdout

    return run


def test_the_recipe_for_pyodide_plays_the_same_game(run, tmp_path):
    (tmp_path / "game.mjs").write_text(re.search(r"```js\n(.*?)```", MANUAL, re.DOTALL)[1] + CHECKS)
    *_, step, hand = run("node", "game.mjs").splitlines()
    room = uno.Room(uno.PARTY).join("ann", "Ann").add_bot().start(seed=7)
    assert (step, json.loads(hand)) == ("1", list(map(str, room.view("ann").hand)))


def test_the_typescript_types_reject_a_misspelled_key(run, tmp_path):
    (tmp_path / "uno.schema.json").write_text(json.dumps(uno.json_schema()))
    (tmp_path / "uno.d.ts").write_text(run("node_modules/.bin/json2ts", "uno.schema.json"))
    (tmp_path / "client.ts").write_text(CLIENT)
    assert run("node_modules/.bin/tsc", "--strict", "--noEmit", "client.ts") == ""
