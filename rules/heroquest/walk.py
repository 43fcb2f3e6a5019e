"""One walk along a route, square by square."""

from collections.abc import Sequence

from questlog.engine.api import HEROES, Feature, Figure, Table, turns
from questlog.rules.heroquest import geometry, moments, rock, routes, sight, traps


class Walk:
    """Steps are recorded together, up to each square on which something happens."""

    def __init__(self, table: Table, figure: Figure, squares: int, leaping: bool) -> None:
        self.table, self.figure, self.leaping = table, figure, leaping
        self.entered: list[str] = []
        self.trap: Feature | None = None
        self._squares = squares
        self._start, self._recorded = table.place_of(figure), 0
        self._taken_at_first = set(geometry.board(table).occupants())

    @property
    def came_from(self) -> str:
        return [self._start, *self.entered][-2]

    def follow(self, route: Sequence[str]) -> None:
        table, figure = self.table, self.figure
        explores = figure.side == HEROES
        for step, place in enumerate(route, 1):
            if self._meets_rock(place) or (explores and self._blocked_by_surprise(place)):
                break
            self.entered.append(place)
            alone = place not in self._taken()
            last = step == len(route)
            lands = alone and (last or not self.leaping)
            trap = traps.trap_for(table, figure, place) if lands else None
            news = explores and sight.holds_news(table, sight.in_view(table, figure, place))
            if trap or news or (explores and moments.Stepped in table.book.triggers):
                self._record()
                alarmed = news and sight.look(table, figure)
                if explores:
                    table.announce(moments.Stepped(figure, self.came_from))
                if trap and (last or not traps.jumps(table, figure, trap)):
                    self.trap = trap
                    break
                in_rock = rock.is_rock(table, place)
                if alarmed and alone and not (trap or self.leaping or in_rock):
                    break
        self._record()
        self._step_back()

    def _meets_rock(self, place: str) -> bool:
        """A route is planned on the printed board, which lacks rock and the walls of room tiles."""
        here = self.entered[-1] if self.entered else self._start
        if not rock.bars(self.table, here, place) or self.table.has(self.figure, "passing-rock"):
            return False
        rock.chart(self.table, [place])
        return True

    def _blocked_by_surprise(self, place: str) -> bool:
        """Whether something that was hidden when the route was planned stands on a square."""
        table = self.table
        if place not in table.state.seen:  # Through a wall, or beyond a short sight.
            self._record()
            sight.uncover(table, self.figure, {place})
        newcomer = place not in self._taken_at_first and place in self._taken()
        return newcomer or place in geometry.board(table).layout.solid

    def _taken(self) -> set[str]:
        return set(routes.obstacles(self.table, self.figure))

    def _record(self) -> None:
        if fresh := self.entered[self._recorded :]:
            self._go(fresh)

    def _go(self, route: Sequence[str]) -> None:
        """A step back gives its squares back."""
        distance, self._recorded = len(self.entered) - self._recorded, len(self.entered)
        left = max(0, self._squares - len(self.entered))
        turns.walk(self.table, self.figure, route, distance, left)

    def _step_back(self) -> None:
        """A walk that was cut short on a friend's square ends on the last free one."""
        taken = self._taken()
        if self.table.place_of(self.figure) in taken:
            while self.entered and self.entered[-1] in taken:
                self.entered.pop()
            self._go(self.entered[-1:] or [self._start])
