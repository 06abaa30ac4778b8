"""What hands do with dice between throws. None of it is a throw."""

import cmath
import math
from collections.abc import Sequence

from simulator.arms import Pose, along, unit
from simulator.clutter import Kind, clutter_sprite
from simulator.dice_sprites import side_values
from simulator.hand_sprites import FINGERS, fingertip
from simulator.pieces import Clutter, Course, Die, Disc, Stance, gliding, with_hand
from simulator.reaching import CARRY_MM, FINGERS_MM, GRASP_S, LOW_MM, Reacher
from simulator.rolling import Track, straight_track, tumbling
from simulator.scene import Frames
from simulator.sprites import soft_shadow

COASTS = 0.35  # the share of passes that end with the dice sliding on alone
TIPS = 0.12  # the share of passed dice that go over on to another face
SPREAD_MM = 18  # about the place where dice are put down one by one


class Handler(Reacher):
    def pass_to(
        self, seat: int, leave: Sequence[Die] = (), coast: bool | None = None, tip: bool | None = None
    ) -> Frames:
        """Sweep the dice across the floor to a seat. Whether they coast or tip is left to chance unless it is given."""
        chance, dice = self._chance, self._all_but(leave)
        coast = chance.random() < COASTS if coast is None else coast
        tipping = [die for die in dice if chance.random() < TIPS] if tip is None else dice[: int(tip)]
        if dice:
            yield from self._sweep(dice, self._floor.before(seat, chance), chance.uniform(0.5, 1.3) * coast, tipping)
            yield from self._withdraw()

    def herd(self, leave: Sequence[Die] = ()) -> Frames:
        """Draw the dice together, and lift the hand off them to look. They are left for `gather`."""
        if dice := self._all_but(leave):
            middle = sum(die.rest.at for die in dice) / len(dice)
            nearer = self._arm.outwards * self._chance.uniform(0.8, 2.5) * self._floor.die_px
            yield from self._sweep(dice, self._floor.within_walls(middle + nearer))
            yield from self._hold_back(dice, self._chance.uniform(0.3, 0.8))

    def set_down(
        self, seat: int, leave: Sequence[Die] = (), singly: bool = False, spread_mm: float = SPREAD_MM
    ) -> Frames:
        """Pick the dice up and put them before a seat, showing any faces."""
        if taken := self._all_but(leave):
            yield from self._pick_up(taken)
            yield from self._flex(0.08, curl=1, height_mm=CARRY_MM)
            dice = self._any_faces(len(taken))
            yield from self._put_near(self._floor.before(seat, self._chance), dice, singly, spread_mm)

    def bring_back(self, seat: int, leave: Sequence[Die] = ()) -> Frames:
        """Take the dice out of the tray, and only then put them before a seat."""
        if taken := self._all_but(leave):
            yield from self.gather(leave)
            yield from self.scene.run(self._chance.uniform(0, 0.5))
            yield from self._put_near(self._floor.before(seat, self._chance), self._any_faces(len(taken)), singly=False)

    def tidy(self, dice: Sequence[Die]) -> Frames:
        """Push kept dice out of the way, towards a corner."""
        if dice:
            corner = self._floor.wall(self.seat, self._chance.choice([-1, 1]) * self._chance.uniform(0.6, 0.9))
            yield from self._sweep(dice, self._floor.within_walls(corner))
            yield from self._withdraw()

    def lift_out(self, dice: Sequence[Die]) -> Frames:
        """Take kept dice out of the tray. They are remembered in `lifted`."""
        self.lifted += dice
        yield from self.gather(self._all_but(dice))

    def put_back(self) -> Frames:
        """Return the lifted dice to the tray, with the faces that they showed."""
        dice = [
            Die(value=die.value, which=die.which, rest=Stance(0, self._chance.uniform(0, math.tau)))
            for die in self.lifted
        ]
        self.lifted = []
        if dice:
            yield from self._put_near(self._floor.before(self.seat, self._chance), dice, self._chance.random() < 0.5)

    def point(self) -> Frames:
        """Count some of the dice off with a finger."""
        short_mm = fingertip(FINGERS[-1], 0).real + self._chance.uniform(10, 40)
        for die in self._chance.sample(self.lying, self._chance.randint(min(1, len(self.lying)), len(self.lying))):
            arm = self._arm
            index_side = arm.heading(die.rest.at) * 1j * arm.thumb_side * 40 * arm.px_per_mm
            yield from self._reach(Pose(arm.palm_for(die.rest.at, short_mm) - index_side, 40, 1, 1))
            yield from self.scene.run(self._chance.uniform(0.1, 0.3))
        yield from self._withdraw()

    def hover(self, seconds: float, push: bool = False) -> Frames:
        """Hold a hand over a die. With `push`, the die is a little further on when the hand leaves."""
        die = self._chance.choice(self.lying)
        over = self._grasping(die, curl=self._chance.uniform(0.1, 0.5))._replace(height_mm=LOW_MM if push else 60)
        yield from self._reach(over)
        self._arm.move(self.scene.now_s, seconds + 0.1, over._replace(at=over.at + self._anyway(6)))
        yield from self.scene.run(seconds)
        if push:
            yield from self._sweep([die], die.rest.at + self._anyway(7))
        yield from self._withdraw()

    def fumble(self, leave: Sequence[Die] = (), value: int | None = None, stay: bool = False) -> Frames:
        """Pick the dice up, let one slip, and pick that up again. It falls to show `value`, or any face."""
        if taken := self._all_but(leave):
            yield from self._pick_up(taken)
            arm, now_s = self._arm, self.scene.now_s
            homewards = arm.outwards * self._chance.uniform(35, 70) * arm.px_per_mm
            arm.move(now_s, 0.35, Pose(arm.pose(now_s).at + homewards, CARRY_MM, 0.8, 0))
            yield from self.scene.run(self._chance.uniform(0.06, 0.14))
            yield from self._let_slip(value or self._chance.randint(1, 6), taken[-1].which)
            yield from self.scene.run(self._chance.uniform(0.05, 0.4))  # until she has noticed
            yield from self.gather(leave, stay)

    def bump(self) -> Frames:
        """Knock the tray sideways, with all that is in it."""
        start, end = self.scene.bump_px, self._chance.randint(-14, 14)
        frames = max(1, round(0.15 * self.scene.fps))
        for frame in range(1, frames + 1):
            self.scene.bump_px = round(start + (end - start) * frame / frames)
            yield from self.wait(0)

    def strew(self, kind: Kind) -> Clutter:
        """Have something lie in the tray, with no hand to bring it. This is for before the first frame."""
        floor, chance = self._floor, self._chance
        while True:
            beside_a_wall = floor.wall(chance.randint(1, 4), chance.uniform(-1, 1))
            place = beside_a_wall + (floor.middle - beside_a_wall) * chance.triangular(0, 0.9, 0)
            thing = Clutter(kind=kind, rest=Stance(place, chance.uniform(0, math.tau)))
            if all(floor.is_free(disc.at, self.scene.obstacles()) for disc in thing.discs(floor.px_per_mm)):
                break
        body = clutter_sprite(kind, chance, floor.px_per_mm, thing.rest.spin_rad)
        thing.sprites = body, soft_shadow(body, 0.8 * (1 - self.scene.look.light.ambient))
        self.scene.clutter.append(thing)
        return thing

    def put_in(self, kind: Kind) -> Frames:
        yield from self._leave_altogether()
        arm, thing = self._arm, self.strew(kind)
        palm = arm.palm_for(thing.rest.at, 40)
        grip, now_s = thing.rest.at - palm, self.scene.now_s
        seconds = 1.2 * arm.time_to(palm, now_s)
        arm.move(now_s, seconds, Pose(palm, LOW_MM, 0.8, 0))
        thing.send(with_hand(arm, thing.rest._replace(at=arm.away.at + grip), now_s, seconds, grip), now_s + seconds)
        yield from self.scene.run(seconds)
        yield from self._flex(0.12, curl=0.4, height_mm=LOW_MM + 8)
        yield from self._withdraw()

    def take_out(self, thing: Clutter) -> Frames:
        yield from self._reach(Pose(self._arm.palm_for(thing.rest.at, FINGERS_MM), LOW_MM, 0.35, 0))
        thing.send(with_hand(self._arm, thing.rest, self.scene.now_s, 2 * GRASP_S, grip=0))
        yield from self._flex(GRASP_S, curl=0.9, height_mm=LOW_MM + 8)
        yield from self._leave_altogether()
        self.scene.clutter.remove(thing)

    def _let_slip(self, value: int, which: int) -> Frames:
        arm, chance, scene, floor = self._arm, self._chance, self.scene, self._floor
        palm = arm.pose(scene.now_s).at
        fingers = palm + arm.heading(palm) * 35 * arm.px_per_mm
        astray = arm.heading(palm) * cmath.rect(chance.uniform(0.7, 1.8) * floor.die_px, chance.uniform(-1.3, 1.3))
        (place,) = floor.free_places(fingers + astray, 1, scene.obstacles(), chance)
        rest = floor.squared_up(Stance(place, chance.uniform(0, math.tau)), [die.rest for die in self.lying])
        track = Track(straight_track((palm + fingers) / 2, place, chance.uniform(0.2, 0.32)), scene.now_s)
        die = Die(value=value, which=which, rest=rest)
        die.send(tumbling(track, rest, floor.die_px, drop_px=15 * arm.px_per_mm, twist=0.3), track.end_s)
        self.lying = [*self.lying, die]
        yield from scene.run_until(track.end_s)

    def _leave_altogether(self) -> Frames:
        if not self._arm.is_away(self.scene.now_s) or self._arm.has_plans:
            yield from self.scene.run_until(self._arm.withdraw(self.scene.now_s))

    def _anyway(self, mm: float) -> complex:
        return cmath.rect(mm * self._floor.px_per_mm, self._chance.uniform(0, math.tau))

    def _any_faces(self, count: int) -> list[Die]:
        return self._dice_from_hand([self._chance.randint(1, 6) for _ in range(count)])

    def _put_near(self, near: complex, dice: Sequence[Die], singly: bool, spread_mm: float = SPREAD_MM) -> Frames:
        for handful in [[die] for die in dice] if singly else [list(dice)]:
            aim = near + self._anyway(spread_mm) * singly
            places = self._floor.free_places(aim, len(handful), self.scene.obstacles(), self._chance)
            neighbours = [die.rest for die in self.lying]
            for die, place in zip(handful, places, strict=True):
                die.rest = self._floor.squared_up(die.rest._replace(at=place), neighbours)
                neighbours.append(die.rest)
            yield from self._put(handful)
            yield from self._flex(0.06, curl=0.6, height_mm=CARRY_MM)
        yield from self._withdraw()

    def _hold_back(self, dice: Sequence[Die], seconds: float) -> Frames:
        """Draw the hand back just far enough to see the dice."""
        arm = self._arm
        nearest = max((die.rest.at for die in dice), key=lambda at: along(at, arm.outwards))
        yield from self._reach(Pose(arm.palm_for(nearest, self._chance.uniform(150, 200)), 60, 0.5, 0))
        yield from self.scene.run(seconds)
        yield from self._withdraw(wait=False)

    def _sweep(self, dice: Sequence[Die], near: complex, coast: float = 0, tipping: Sequence[Die] = ()) -> Frames:
        """Collect dice against the fingers and slide them to a place. They go the last `coast` die widths alone."""
        scene, chance, arm = self.scene, self._chance, self._arm
        obstacles = scene.obstacles(moved=dice)
        places = self._floor.free_places(near, len(dice), obstacles, chance)
        middle = sum(places) / len(places)
        way = unit(middle - sum(die.rest.at for die in dice) / len(dice))
        leading_mm = chance.uniform(45 if coast else 0, 65)  # at 0 the dice are under the hand, and at 65 before it
        contact = (arm.heading(middle) * FINGERS_MM + way * leading_mm) * arm.px_per_mm
        grips, curl = [contact + place - middle for place in places], chance.uniform(0.3, 0.6)

        furthest_first = sorted(dice, key=lambda die: -abs(die.rest.at - middle))
        for die, grip in zip(furthest_first, grips, strict=True):
            yield from self._reach(Pose(die.rest.at - grip, LOW_MM, curl, 0))
            pushed = with_hand(arm, die.rest, scene.now_s, 0.3, grip, twist_rad=chance.uniform(-0.6, 0.6))
            die.send(self._on_the_floor(pushed, obstacles))

        palm = middle - contact - way * coast * self._floor.die_px
        seconds = chance.uniform(1.1, 1.6) * arm.time_to(palm, scene.now_s)
        arm.move(scene.now_s, seconds, Pose(palm, LOW_MM, curl, 0))
        yield from scene.run(seconds * (0.7 if coast else 0.85))
        last_s = 0.15 * seconds + (0.15 if coast or tipping else 0.03)
        yield from self._let_slide(dict(zip(furthest_first, places, strict=True)), last_s, way, tipping)

    def _let_slide(self, places: dict[Die, complex], seconds: float, way: complex, tipping: Sequence[Die]) -> Frames:
        scene = self.scene
        obstacles, neighbours = scene.obstacles(moved=list(places)), [die.rest for die in self._all_but(list(places))]
        for die, place in places.items():
            start = die.stance(scene.now_s)
            if die in tipping:
                start = _tipped(die, start, way, self._chance.randrange(4))
            end = self._floor.squared_up(Stance(place, start.spin_rad), neighbours)
            neighbours.append(end)
            die.send(self._on_the_floor(gliding(start, end, scene.now_s, seconds), obstacles), scene.now_s + seconds)
        yield from scene.run(seconds)

    def _on_the_floor(self, course: Course, obstacles: Sequence[Disc]) -> Course:
        def kept_clear(now_s: float) -> Stance:
            stance = course(now_s)
            return stance._replace(at=self._floor.around(stance.at, obstacles))

        return kept_clear


def _tipped(die: Die, stance: Stance, way: complex, side: int) -> Stance:
    """Give a die the value of one of its sides. Returns its stance as that die: a quarter turn short of lying flat."""
    quarters = round((cmath.phase(way) - stance.spin_rad) / (math.pi / 2))
    over = cmath.rect(1, stance.spin_rad + quarters * math.pi / 2)  # it goes over the edge that leads
    old = die.value
    first, second = side_values(old)
    die.value = (first, second, 7 - first, 7 - second)[side]
    first, second = side_values(die.value)
    old_face_rad = (first, second, 7 - first, 7 - second).index(old) * math.pi / 2
    return Stance(stance.at, cmath.phase(over) - old_face_rad, -over * math.pi / 2)
