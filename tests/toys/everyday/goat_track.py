# Goat Track: roll two dice, keep one, and be the first goat to the summit.

from playbench.kit import Design, Game, Move, Public, Settings, setting

SPACES = {
    3: {"kind": "shed"},
    6: {"kind": "jump", "to": 11, "text": "finds a ledge"},
    9: {"kind": "trap", "skip": 1, "text": "sinks in a bog", "unless": "boots"},
    13: {"kind": "shed"},
    16: {"kind": "jump", "to": 10, "text": "slides on scree", "unless": "rope"},
    19: {"kind": "meadow", "clover": 3},
    22: {"kind": "shed"},
    25: {"kind": "trap", "skip": 2, "text": "is lost in fog", "unless": "bell"},
    28: {"kind": "jump", "to": 33, "text": "catches the hay lift"},
    31: {"kind": "meadow", "clover": 2},
    36: {"kind": "jump", "to": 27, "text": "meets an eagle", "unless": "bell"},
}

ITEMS = {
    "boots": {"price": 1},
    "rope": {"price": 1},
    "bell": {"price": 2},
    "apple": {"price": 2, "use": {"forward": 3}},
    "horn": {"price": 3, "use": {"leader_back": 4}},
    "thistle": {"price": 1, "use": {"reroll": True, "forward": 1}},
}

NEW_GOAT = {"pos": 0, "skip": 0, "clover": 3}
NAMES = "Nettle Bramble Pip Juniper Moss".split()


class Rules(Settings):
    summit: int = setting(40, "The last space.", 20, 60)
    max_turns: int = setting(150, "Turns before nightfall.", 40, 200)


class Do(Move, text="{action} {what}"):
    action: str
    what: str


class GoatTrack(Game[Rules]):
    moves = (Do,)

    goats: Public[dict]
    turn: Public[dict]

    def setup(self):
        for name in NAMES[: self.seat_count]:
            self.goats[name] = {**NEW_GOAT, "name": name, "bag": {}, "stats": {}}
        self.turn = {"phase": "move", "dice": self.roll(), "used": False}

    def roll(self):
        return sorted(self.dice.roll(1, 6) for _ in range(2))

    def legal_moves(self, seat):
        goat = self.goats[NAMES[seat]]
        if self.turn["phase"] == "shop":
            wares = [k for k, v in ITEMS.items() if v["price"] <= goat["clover"]]
            return [Do("buy", k) for k in wares + ["nothing"]]
        out = [Do("climb", str(d)) for d in dict.fromkeys(self.turn["dice"])]
        if not self.turn["used"]:
            out.extend(Do("use", k) for k in goat["bag"] if "use" in ITEMS[k])
        return out

    def apply(self, seat, move):
        goat = self.goats[NAMES[seat]]
        goat["stats"][move.action] = goat["stats"].get(move.action, 0) + 1
        handlers = {"climb": self.climb, "use": self.use, "buy": self.buy}
        done = handlers[move.action](goat, move.what)
        if goat["pos"] >= self.settings.summit or self.turns >= self.settings.max_turns:
            self.over = True
        elif done:
            self.next_goat()

    def spend(self, goat, item):
        if item not in goat["bag"]:
            return False
        goat["bag"][item] -= 1
        if goat["bag"][item] == 0:
            del goat["bag"][item]
        return True

    def climb(self, goat, pips):
        goat["pos"] += int(pips)
        for other in self.goats.values():
            if other is not goat and other["pos"] == goat["pos"]:
                other["pos"] -= 1
                self.announce("{} butts {}.".format(goat["name"], other["name"]))
        space = SPACES.get(goat["pos"], {"kind": "path"})
        if "unless" in space and self.spend(goat, space["unless"]):
            self.announce(f"{goat['name']} is saved by the {space['unless']}.")
            return True
        if space["kind"] == "shed":
            self.turn["phase"] = "shop"
            return False
        goat["pos"] = space.get("to", goat["pos"])
        for key in ("skip", "clover"):
            goat[key] += space.get(key, 0)
        if text := space.get("text"):
            self.announce(f"{goat['name']} {text}.")
        return True

    def use(self, goat, item):
        self.spend(goat, item)
        self.turn.update(used=True)
        for effect, amount in ITEMS[item]["use"].items():
            if effect == "forward":
                goat["pos"] += amount
            elif effect == "reroll":
                self.turn["dice"] = self.roll()
            elif effect == "leader_back":
                others = [g for g in self.goats.values() if g["name"] != goat["name"]]
                leader = max(others, key=lambda g: g["pos"])
                leader["pos"] = max(0, leader["pos"] - amount)
        return False

    def buy(self, goat, item):
        if item in ITEMS:
            goat["clover"] -= ITEMS[item]["price"]
            goat["bag"].setdefault(item, 0)
            goat["bag"][item] += 1
        return True

    def next_goat(self):
        while True:
            self.end_turn()
            goat = self.goats[NAMES[self.active]]
            if not goat["skip"]:
                break
            goat["skip"] -= 1
        self.turn = dict(phase="move", dice=self.roll(), used=False)

    def score(self, seat):
        return min(self.goats[NAMES[seat]]["pos"], self.settings.summit)


design = Design(name="goat-track", title="Goat Track", rules=GoatTrack, players=(2, 5))
