"""What a seat remembers of the events that it has heard. This is in the subset."""

from typing import Final

from playbench.bots.learning.inputs.glossary import MOST_ARGUMENTS, Glossary
from playbench.kit.state.records import NOBODY, NOTHING, Record, filled, up_to

MOST_SECRETS: Final = 6
MOST_NEWS: Final = 8


class Heard(Record):
    kind: int
    """Its place in the glossary."""
    seat: int
    """The first that it names, or NOBODY."""
    when: int
    is_secret: bool
    arguments: list[int] = filled(MOST_ARGUMENTS, 0)


class EventMemory(Record):
    """The last few secrets, and the latest news of each kind about each seat. So a rare event is long remembered."""

    words_read: int
    count: int
    events: list[Heard] = up_to(MOST_SECRETS + MOST_NEWS)

    def forget(self) -> None:
        self.words_read = self.count = 0
        self.events.clear()

    def listen(self, log: list[int], seat: int, glossary: Glossary) -> None:
        """Catch up with a log. NOBODY hears only what is announced."""
        while self.words_read < len(log):
            at = self.words_read
            position, audience = glossary.event_with(log[at]), log[at + 1]
            kind = glossary.events[position]
            assert kind.code != NOTHING, "an event's class must be declared when the game is imported"
            self.words_read += 2 + kind.width
            if (audience < 0 if seat == NOBODY else audience >> seat & 1 == 1) and not kind.is_for_people:
                is_secret = audience >= 0 and not kind.is_tracked
                about = NOBODY if kind.seat_at == NOTHING else log[at + 2 + kind.seat_at]
                heard = self.events[self._place_for(position, about, is_secret)]
                self.count += 1
                heard.kind, heard.seat, heard.when, heard.is_secret = position, about, self.count, is_secret
                for argument in range(len(kind.sorts)):
                    heard.arguments[argument] = log[at + 2 + argument]

    def _place_for(self, kind: int, seat: int, is_secret: bool) -> int:
        alike, oldest = 0, NOTHING
        for place, heard in enumerate(self.events):
            if heard.is_secret == is_secret:
                if not is_secret and heard.kind == kind and heard.seat == seat:
                    return place
                alike += 1
                if oldest == NOTHING or heard.when < self.events[oldest].when:
                    oldest = place
        if alike == (MOST_SECRETS if is_secret else MOST_NEWS):
            return oldest
        self.events.append(Heard())
        return len(self.events) - 1

    def age(self, heard: Heard) -> int:
        """In events, and more roughly the older it is."""
        since = self.count - heard.when
        return since if since < 4 else 4 if since < 8 else 5 if since < 24 else 6
