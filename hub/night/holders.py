"""Who holds the clothespin, and who rolled the first Bunco. Every page, report and prize asks here."""

from bunco import bunco_order
from bunco.bunco_order import End, Holder
from hub.night.counted_ceremony import ceremony_of
from hub.night.night import Night
from hub.tracking import derived


@derived
def holder(night: Night, end: End) -> Holder:
    return bunco_order.holder(end, night.buncos, ceremony_of(night).word_on(end))


def clothespin(night: Night) -> int | None:
    return holder(night, "clothespin").player


def clothespin_before_the_latest_bunco(night: Night) -> int | None:
    return bunco_order.holder("clothespin", night.buncos[:-1], ceremony_of(night).word_on("clothespin")).player
