"""What a table's display says."""

from dataclasses import dataclass

from bunco.messages import Post
from bunco.questions import Question
from bunco.score import Score, score
from pi_node.table import Table

NAME_IN_A_QUESTION = 9  # letters, so that two fit in a row


@dataclass(frozen=True)
class Screen:
    title: tuple[str, str]
    rows: tuple[tuple[str, str], ...] = ()  # each has a left and a right part; the left gives way
    points: tuple[int, int] | None = None
    dice: tuple[int, ...] = ()


def _asking(question: Question, post: Post, now: Score, then: Score, corner: str) -> Screen:
    if question.kind == "put_down":
        keys = ["UNDO: put down", "PASS: thrown"]
    elif (then.us, then.them) == (now.us, now.them):
        keys = ["PASS: yes", "UNDO: no"]
    else:
        keys = [f"PASS: yes, so {then.us}-{then.them}", "UNDO: no"]
    names = [name and name[:NAME_IN_A_QUESTION].rstrip() for name in post.names]
    rows = tuple((line, "") for line in (*question.lines(names), *keys))
    return Screen((corner, f"Score {now.us}-{now.them}"), rows, dice=tuple(pips for pips in question.dice if pips))


def screen(table: Table, hub_is_there: bool, view_trouble: str | None) -> Screen:
    post, now, throw = table.post, table.score, table.last_throw
    warning = "Cannot save" if table.trouble else (view_trouble or ("" if hub_is_there else "No hub")).split(".")[0]
    if not (post and now):
        return Screen(("Bunco", warning), (("A spare, for now" if table.assignment else "Looking for the hub", ""),))
    left, dice = warning or f"Table {post.table}", throw.values[:3] if throw and not throw.doubt else ()
    names = [name or "Ghost" for name in post.names]
    if post.summons:
        status = throw.doubt if throw and throw.doubt else "Throw one die"
        return Screen((left, "Roll-off"), ((post.summons.name, ""), (status, "")), dice=dice)
    if post.phase == "prizes":
        return Screen((left, ""), (("That's the night!", ""), ("See the big screen.", "")))
    if post.phase == "seating":
        if throw:
            return Screen((left, "Practice"), ((throw.doubt or "It reads:", ""),), dice=dice)
        if post.moves and not table.ready and now.roller == post.terms.first:
            ways = ["stay" if move.table == post.table else f"to {move.table}" for move in post.moves]
            rows = [(move.name, f"{way}, seat {move.seat}") for move, way in zip(post.moves, ways, strict=True)]
            return Screen((left, "Next"), tuple(rows))
        rows = [(f"{seat} {name}", "first" if seat == now.roller else "") for seat, name in enumerate(names, 1)]
        return Screen((left, f"Round {post.round}"), tuple(rows))
    if table.question:
        then = score(post.terms, [*table.sheet, table.question.yes])
        return _asking(table.question, post, now, then, left)
    if table.must_ring:
        status = "Ring the bell!"
    elif table.winner or not now.roller:
        status = f"Won by {str(table.winner).title()}"
    else:
        status = ((throw and throw.doubt) or "Throw again") if now.unsure else names[now.roller - 1]
    right = "Tie-break" if now.breaking_tie else f"Roll {post.terms.target}s"
    return Screen((left, right), ((status, ""),), (now.us, now.them), dice)
