"""The one door through which a fight's facts leave the rules.

Each function takes a viewer (an Actor, or None for the channel), and builds its answer from the
creatures that this viewer may know of.
"""

from rules.views.attack_odds import attack_odds
from rules.views.board import (
    awaited_players,
    condition_names,
    effect_names,
    fight_view,
    known_names,
    phase_of,
    plain_conditions,
)
from rules.views.condensing import condensed
from rules.views.counters import counters_of
from rules.views.intentions import order_map
from rules.views.inventories import inventory_of, inventory_views
from rules.views.maps import cover_view, map_view
from rules.views.panels import panel_view, reaction_views, ruled_out_by, target_views
from rules.views.pauses import menu_for, plan_view, prompt_view, prompt_views
from rules.views.replay import replay_view
from rules.views.spots import aim_spots, flanking_spots, hiding_spot
from rules.views.story import heard_by, news, report, round_in_hand
from rules.views.suggestions import suggestions
from rules.views.usable import usable_view
from rules.views.ways import ways_view

__all__ = [
    "aim_spots",
    "attack_odds",
    "awaited_players",
    "condensed",
    "condition_names",
    "counters_of",
    "cover_view",
    "effect_names",
    "fight_view",
    "flanking_spots",
    "heard_by",
    "hiding_spot",
    "inventory_of",
    "inventory_views",
    "known_names",
    "map_view",
    "menu_for",
    "news",
    "order_map",
    "panel_view",
    "phase_of",
    "plain_conditions",
    "plan_view",
    "prompt_view",
    "prompt_views",
    "reaction_views",
    "replay_view",
    "report",
    "round_in_hand",
    "ruled_out_by",
    "suggestions",
    "target_views",
    "usable_view",
    "ways_view",
]
