"""A hero who lives each day hour by hour, by the rules as the docs give them. It shares only the dice with Winded."""

from math import ceil

from winded_rules.core.dice import keyed_face

HOUR = 3_600
PENALTY = (0, 0, -0.5, -1, -1.5, -2, -3, -4, -4)
KEEP_GOING = (-5, 0, 1, 2, 3, 4, 6, 8)
DIFFICULTY = {"light": 3, "heavy": 5, "strenuous": 8}
STAMINA, TRANCE, DC = 5, 3, 10
# Slow enough that the points show every hour.
POINTS_AN_HOUR = 4
OPTIONS = {"points": {"carry_over": True, "round_seconds": HOUR // POINTS_AN_HOUR}}


class Hero:
    def __init__(self, name, rules, seed, points=0, lasting=0, tiredness=0):
        self.name, self.rules, self.seed = name, rules, seed
        self.points = points * ("points" in rules)
        self.lasting = lasting * ("levels" in rules)
        self.tiredness = tiredness * ("tiredness" in rules)
        self.hour = self.combat = self.slept = self.rested = self.walked = self.labored = 0
        self.last_meal, self.is_eating = None, False
        # What each hour counted as.
        self.day = []

    @property
    def fatigue(self):
        return self.points, self.combat + self.lasting, self.tiredness

    @property
    def is_out(self):
        return self.combat + self.lasting >= 5 or self.tiredness == 8

    def die(self, purpose, sides, count=1):
        return keyed_face(sides, self.seed, (self.name, purpose, self.hour * HOUR), count)

    def roll(self, purpose, skill):
        return skill + PENALTY[self.tiredness] + self.die(purpose, 6) + self.die(purpose, 6, 2) - 7

    def suffer(self, points, levels, tiredness):
        """What a fight or a trap does, in no time."""
        self.points += points * ("points" in self.rules)
        self.combat += min(levels, 6 - self.combat - self.lasting) * ("levels" in self.rules)
        self.tiredness = min(8, self.tiredness + tiredness * ("tiredness" in self.rules))

    def live(self, activity, hours):
        for _ in range(hours):
            self.hour += 1
            spent = "sleep" if self.is_out else activity
            if spent in DIFFICULTY and "tiredness" in self.rules:
                self.slept = 0
                if self.roll("tiredness.keep_going", STAMINA) < KEEP_GOING[self.tiredness]:
                    spent = "rest"
            self.points = max(0, self.points - POINTS_AN_HOUR)
            if "levels" in self.rules:
                self.under_levels(spent)
            if "tiredness" in self.rules:
                self.under_tiredness(spent)
            self.day.append(spent)

    def under_levels(self, spent):
        if spent in DIFFICULTY:
            self.rested = 0
            self.walked += spent == "light"
            self.labored += spent != "light"
            hours = self.walked - 8 if spent == "light" else self.labored
            if hours > 0 and hours % 4 == 0:
                self.lasting += self.die("levels.long exertion", 20) + PENALTY[self.tiredness] < DC
        elif spent != "idle" and self.combat + self.lasting < 6:
            self.combat = 0
            self.lasting -= self.lasting == 4
            self.rested += 1
            if self.rested % 4 == 0:
                self.lasting, self.walked, self.labored = max(0, self.lasting - 1), 0, 0

    def under_tiredness(self, spent):
        change = 0
        if spent in DIFFICULTY:
            change = max(0, ceil((DIFFICULTY[spent] - self.roll("tiredness.tire", STAMINA)) / 5))
        elif spent == "meditation":
            change = -max(0, int(self.roll("tiredness.trance", TRANCE) // 5))
        elif spent in ("sleep", "restless_sleep"):
            levels, self.slept = divmod(self.slept + (1 if spent == "sleep" else 0.5), 3)
            change = -int(levels)
        elif spent == "meal":
            change = -(not self.is_eating and (self.last_meal is None or self.hour - 1 - self.last_meal >= 5))
            self.last_meal = self.hour
        self.is_eating = spent == "meal"
        self.tiredness = max(0, min(8, self.tiredness + change))
