"""Decides, from the dice that lie in the tray, whether there has been a throw and whether it was fair.

A throw is an event, never a change of values: dice come to rest that have not been counted yet.
"""

from collections.abc import Callable

from pi_node.vision.floor import Floor
from pi_node.vision.nets import Picture
from pi_node.vision.throws import COCKED, MISSING, THROWN_OR_PUT_DOWN, TOO_MANY, UNREADABLE, Due, Throw
from pi_node.vision.tracks import Track, Tracks

REST_S = 0.06  # how long dice must lie before they count
GLIMPSE_S = 0.18  # dice that have lain this long were a throw, even if they are snatched up unread
DOUBT_S = 0.3  # how long a doubtful die is given to settle
STRAGGLER_S = 0.9  # how long a missing die, or one under a moving hand, is waited for
TIDIED_S = 0.7  # a lone die may be the first of a throw; after this long it is an old one that was moved
THROW_S = 0.5  # nobody picks a die up and throws it again in less
ASIDE_S = 1.1  # moving a die aside takes less than picking the others up and throwing them
KNOCK_S = 0.8  # a kept die that left its place this soon before the others settled was hit by one of them


def _keeps(due: Due) -> Callable[[Track], bool]:
    return lambda track: due.keeps(track.die)


class Umpire:
    def __init__(self, tracks: Tracks, floor: Floor) -> None:
        self.fresh: list[Track] = []  # the dice in view that may be part of a throw
        self._tracks, self._floor = tracks, floor
        self._glimpsed: list[Track] = []  # an unfair throw, which may yet come right before it is picked up
        self._glimpsed_doubt = ""

    @property
    def undecided(self) -> bool:
        return bool(self._glimpsed) or any(track.standing == "new" for track in self.fresh)

    def judge(self, frame: Picture, due: Due, moving: bool) -> Throw | None:
        fresh = self.fresh = self._find_fresh(frame, due)
        if self._glimpsed and not any(track in self._tracks.seen for track in self._glimpsed):
            return self._doubt(frame, self._glimpsed, self._glimpsed_doubt)
        rest_s = min((track.rest_s for track in fresh), default=0)
        if rest_s < REST_S:
            return None
        if self._only_tidied(fresh, due):
            if rest_s >= (TIDIED_S if len(fresh) < due.dice else DOUBT_S):
                unclear = self._may_be_thrown(fresh, due)
                for track in fresh:
                    self._tracks.mark(frame, track, "counted")
                return Throw(tuple(track.die for track in fresh), THROWN_OR_PUT_DOWN) if unclear else None
            return None

        same_dice = any(track.standing != "new" for track in fresh)
        doubt = self._fault(fresh, due)
        if doubt is None and not any(track.standing in ("cocked", "foul") for track in fresh):
            return self._count(frame, fresh, due, settles=same_dice)
        if same_dice:
            if rest_s >= STRAGGLER_S:
                for track in (track for track in fresh if track.standing == "new"):
                    self._tracks.mark(frame, track, "doubted")
        elif doubt and rest_s >= (STRAGGLER_S if moving or doubt == MISSING else DOUBT_S):
            return self._doubt(frame, fresh, doubt)
        elif doubt and rest_s >= GLIMPSE_S and len(fresh) >= len(self._glimpsed):
            self._glimpsed, self._glimpsed_doubt = fresh, doubt
        return None

    def _find_fresh(self, frame: Picture, due: Due) -> list[Track]:
        """Leaves out the dice of earlier throws, also where they have been nudged, and kept ones that were knocked."""
        tracks = self._tracks
        nudged = tracks.nudged()
        if strangers := sum(
            track.standing == "new" and track.die.sure and track not in nudged for track in tracks.seen
        ):
            # In a throw, one die may land near where its like lay.
            nudged = {
                new: old
                for new, old in nudged.items()
                if _keeps(due)(old)
                or old.standing == "spare"
                or (strangers == 1 and (not old.settled or new.since - old.last < THROW_S))
            }
        for new, old in nudged.items():
            same_value = new.die.sure and new.die.value == old.die.value
            if (same_value and new.rest_s >= TIDIED_S) if old.settled else new.rest_s >= REST_S:
                tracks.mark(frame, new, "doubted" if old.standing == "cocked" else old.standing)
                tracks.forget([old])
        fresh = [
            track for track in tracks.seen if not track.settled and not (track in nudged and nudged[track].settled)
        ]
        if sum(not track.die.faint for track in fresh) >= due.dice:
            fresh = [track for track in fresh if not track.die.faint]
        if len(fresh) > due.dice:
            began = min(track.since for track in fresh)
            lost = [old for old in tracks.missing() if _keeps(due)(old) and old not in nudged.values()]
            knocked = sum(old.bare_since is None or old.bare_since > began - KNOCK_S for old in lost)
            kept = list(filter(_keeps(due), fresh))[: min(knocked, len(fresh) - due.dice)]
            fresh = [track for track in fresh if track not in kept]
        return fresh

    def _only_tidied(self, fresh: list[Track], due: Due) -> bool:
        """Whether dice have only been moved about between throws."""
        nudged = self._tracks.nudged()
        others = [nudged.get(track, track) for track in self._tracks.seen if track not in fresh]
        lying = [track for track in others if track.standing == "counted" or _keeps(due)(track)]
        kept = list(filter(_keeps(due), lying))
        all_kept = all(map(_keeps(due), fresh))
        if len(lying) > len(kept) and (due.kept or len(fresh) < due.dice):  # some of the last throw still lies there
            return len(fresh) + len(lying) <= max(3, due.dice) and (len(fresh) == 1 or all_kept)
        return all_kept and len(fresh) + len(kept) <= due.kept and (len(fresh) != due.dice or bool(kept))

    def _may_be_thrown(self, fresh: list[Track], due: Due) -> bool:
        """A kept die that was lifted out a while ago, and a target newly thrown, look the same."""
        lifted = [track for track in self._tracks.missing() if _keeps(due)(track)]
        away = not any(fresh[0].since - track.last < ASIDE_S for track in lifted)
        others_gone = all(_keeps(due)(track) or track.standing == "spare" for track in self._tracks.seen)
        return len(fresh) == due.dice and all(map(_keeps(due), fresh)) and away and others_gone

    def _fault(self, fresh: list[Track], due: Due) -> str | None:
        if len(fresh) != due.dice:
            return MISSING if len(fresh) < due.dice else TOO_MANY
        if not all(track.die.sure for track in fresh):
            return UNREADABLE
        return COCKED if any(self._floor.cocked(track.die) for track in fresh) else None

    def _count(self, frame: Picture, fresh: list[Track], due: Due, settles: bool) -> Throw:
        self._tracks.start_afresh()
        for track in self._tracks.seen:
            lay_by = track.settled and not _keeps(due)(track)
            if track in fresh or not track.die.faint:
                self._tracks.mark(frame, track, "spare" if lay_by and due.dice >= 3 else "counted")
        for track in fresh:
            self._floor.learn(track.die)
        self._glimpsed = []
        return Throw(tuple(track.die for track in fresh), settles=settles)

    def _doubt(self, frame: Picture, tracks: list[Track], doubt: str) -> Throw:
        dice = tuple(track.die._replace(cocked=doubt == COCKED and self._floor.cocked(track.die)) for track in tracks)
        for track, die in zip(tracks, dice, strict=True):
            self._tracks.mark(frame, track, "foul" if doubt == TOO_MANY else "cocked" if die.cocked else "doubted")
        self._glimpsed = []
        return Throw(dice, doubt)
