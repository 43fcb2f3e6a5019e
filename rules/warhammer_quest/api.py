"""What house rules for Warhammer Quest may use, beside `questlog.authoring`.

    from questlog.rules.warhammer_quest import api as whq

`ROUND` and `TURN` are the order of play, with the phases `Round` and `Turn`. `moments` holds what
a trigger or veto can answer, and `deck` the dungeon deck. A `Backdrop` adds a setting. The imports
below are by topic, and the sewer and outdoors packs are written with nothing else.
"""

# mypy: implicit-reexport

from questlog.rules.warhammer_quest import deck, moments
from questlog.rules.warhammer_quest.abilities import DREADS, WEBBED, face_dread
from questlog.rules.warhammer_quest.adventure import (
    clear_the_field,
    note_the_book,
    quest_says,
    read_quest,
)
from questlog.rules.warhammer_quest.bots import head_for, next_goal, warrior_ideas
from questlog.rules.warhammer_quest.characteristics import PASS_MARK, knowing, passes
from questlog.rules.warhammer_quest.combat import (
    MELEE,
    MISSILE,
    RESULT,
    after_armour,
    attacks_made,
    in_reach,
    pinned,
    strike,
)
from questlog.rules.warhammer_quest.components import (
    BOX,
    CHARACTERISTICS,
    Card,
    Monster,
    Outcome,
    Setting,
    check_setting,
)
from questlog.rules.warhammer_quest.event_cards import (
    draw_event,
    draw_treasure,
    lose_at_random,
    play_card,
)
from questlog.rules.warhammer_quest.exploration import (
    add_exit,
    come_into,
    exits,
    open_door,
    spare_walls,
    tile_of,
)
from questlog.rules.warhammer_quest.figures import (
    BYSTANDERS,
    WARRIORS,
    WOUNDS,
    Lasts,
    able,
    fallen,
    foes,
    leader,
    tagged,
    warriors,
)
from questlog.rules.warhammer_quest.gear import burdens
from questlog.rules.warhammer_quest.geometry import (
    BLAST,
    PINS,
    Dungeon,
    board,
    doors,
    lit,
    lit_squares,
    on_squares,
    section_at,
    section_of,
    sections,
    squares,
    standing_in,
    those_in,
    visited,
)
from questlog.rules.warhammer_quest.lantern import note_place
from questlog.rules.warhammer_quest.movement import FAR, break_free, destinations, walk
from questlog.rules.warhammer_quest.phases import (
    HALTED,
    PLAYING,
    ROUND,
    TURN,
    WEEKS,
    Round,
    Turn,
    has_halted,
)
from questlog.rules.warhammer_quest.rounds import has_been_busy, has_toiled
from questlog.rules.warhammer_quest.settings import Backdrop, from_the_book, indoors, monster_kinds
from questlog.rules.warhammer_quest.spells import INNER, roll_inner_power
from questlog.rules.warhammer_quest.tiles import QUARTER_TURNS, Footprint, step, turned
from questlog.rules.warhammer_quest.travel import RANSOM, fight_brigands, roll_for_stock, wares
from questlog.rules.warhammer_quest.wounds import LOOT, earn
