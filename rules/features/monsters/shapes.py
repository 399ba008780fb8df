"""Change Shape, and other changes that a monster makes to itself."""

from collections.abc import Iterable

from rules.content import cr_label, monster
from rules.content.monsters import challenge_ratings
from rules.content.prose.shapes import CHANGE_SHAPE
from rules.mechanics import payloads
from rules.mechanics.catalogue import script
from rules.mechanics.effects import remove_effects
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.shapeshifting import reshape, revert, transform
from rules.model import (
    DAMAGE_TYPES,
    Action,
    Cost,
    Creature,
    Defence,
    Forms,
    Guise,
    HouseRules,
    Kind,
    Sheet,
    Size,
    Speeds,
    evolve,
)
from rules.names import bare, fold, listed
from rules.packs.own import joined
from rules.refusals import Refusal

_TRUE_FORM = "true form"
_KEPT = (CHANGE_SHAPE, "legendary resistance")  # by one that keeps only its mind


def _forms(sheet: Sheet) -> Forms:
    return next((action.forms for action in sheet.actions if action.forms), Forms())


def _choices(forms: Forms) -> dict[str, str | Size | Guise]:
    """By the word that `using` takes."""
    named = {name.partition("(")[2].rstrip(")").lower(): name for name in forms.named}
    sizes = {size.label.lower(): size for size in forms.sizes}
    return {**named, **sizes, **{guise.name: guise for guise in reversed(forms.guises)}}


@script(CHANGE_SHAPE)
class ChangeShape(Feature):
    def options(self, me: Creature) -> Iterable[str]:
        return [*_choices(_forms(me.sheet)), *[_TRUE_FORM] * (me.true_form is not None)]

    def option_named(self, me: Creature, typed: str) -> str | None:
        kinds = challenge_ratings(_forms(me.sheet).types, me.ruleset.edition)
        return next((name for name in kinds if fold(name) == fold(typed)), None)

    def goes_with(self, action: Action) -> bool:
        return action.forms is not None

    def vet(self, scene: Scene, use: Use) -> None:
        self._shape(scene[use.actor], use)

    def doubt(self, scene: Scene, use: Use) -> str:
        forms = use.action.forms or Forms()
        if use.using or scene[use.actor].true_form:
            return ""
        wanted = listed(_choices(forms), "or") or f"any {listed(forms.types, 'or')}"
        return f"With no form in using: ({wanted}), {use.title} takes {_usual(forms)}."

    def perform(self, scene: Scene, use: Use) -> None:
        me = scene[use.actor]
        if (shape := self._shape(me, use)) is None:
            revert(scene, me.id)
        else:
            what = f"{shape.size.label} size" if _forms(shape).sizes else shape.name
            if guises := _forms(shape).guises:
                what = next((g for g in guises if g.name in use.using), guises[0]).name
            scene.tell(Kind.NOTE, f"{me.name} takes another shape: {what}.", me.id)
            if _forms(shape).named:
                reshape(scene, me.id, shape)
            else:
                transform(scene, me.id, shape, own_hp=False)
        payloads.land(scene, use, use.action.payloads, [me.id])

    def on_death(self, scene: Scene, me: Creature) -> None:
        revert(scene, me.id)

    def _shape(self, me: Creature, use: Use) -> Sheet | None:
        """The one that the order asks for, or None for its true form."""
        own, forms = me.true_form or me.sheet, use.action.forms or Forms()
        edition = me.ruleset.edition
        kinds = challenge_ratings(forms.types, edition)
        choices = _choices(forms) | {name.lower(): name for name in kinds}
        usual = None if me.true_form else choices.get(_usual(forms))
        match next((choices[word] for word in use.using if word in choices), usual):
            case Size() as size:
                return _resized(own, size)
            case Guise() as guise:
                return _disguised(own, guise)
            case str(name) if forms.named:
                return evolve(monster(name), max_hp=own.max_hp, cr=own.cr)
            case str(name) if kinds[name] > own.cr:
                raise Refusal(f"{me.name} can take a form of challenge {cr_label(own.cr)} at most.")
            case str(name):
                return _borrowed(own, monster(name, edition), use.action, forms)
        return None


def _usual(forms: Forms) -> str:
    return next(reversed(_choices(forms)), "commoner" if "humanoid" in forms.types else "cat")


def _resized(own: Sheet, size: Size) -> Sheet:
    small = {bare(a.name): a.payloads for a in own.actions if a.name.endswith("(small form)")}
    kept = {a.name: a for a in own.actions if not a.name.endswith("Form Only)")}
    shrunk = (
        evolve(
            action,
            payloads=small.get(bare(name), action.payloads),
            routines=tuple(r for r in action.routines if kept.keys() >= set(r)),
        )
        for name, action in kept.items()
    )
    return evolve(own, size=size, actions=tuple(shrunk) if size <= Size.MEDIUM else own.actions)


def _disguised(own: Sheet, guise: Guise) -> Sheet:
    def allows(action: Action) -> bool:
        return action.forms is not None or not (guise.misty or action.name in guise.lacks)

    kept = {action.name: action for action in own.actions if allows(action)}
    routines = {n: tuple(r for r in a.routines if kept.keys() >= set(r)) for n, a in kept.items()}
    actions = (
        evolve(a, routines=routines[n]) for n, a in kept.items() if routines[n] or not a.routines
    )
    return evolve(
        own,
        size=own.size if guise.size is None else guise.size,
        speed=own.speed if guise.speed is None else guise.speed,
        flies=own.flies if guise.speed is None else guise.flies,
        speeds=own.speeds if guise.speed is None else _speeds_as(guise),
        actions=tuple(actions),
        spellcasting=() if guise.misty else own.spellcasting,
        resistances=tuple(map(Defence, DAMAGE_TYPES)) if guise.misty else own.resistances,
    )


def _borrowed(own: Sheet, body: Sheet, change: Action, forms: Forms) -> Sheet:
    """It never gains the form's legendary actions, nor its spells, which are a class's."""
    gained = {a.name: a for a in body.actions if a.cost is not Cost.LEGENDARY and not a.forms}
    bites = forms.keeps_attack in map(bare, gained)
    kept = {a.name: a for a in own.actions if bites and bare(a.name) == forms.keeps_attack}
    kept = {a.name: a for a in own.actions} if forms.keeps_actions else kept | {change.name: change}
    hardy = own if forms.keeps_statistics else body
    features = own.features if forms.keeps_statistics else (f for f in own.features if f in _KEPT)
    return evolve(
        own if forms.keeps_statistics else evolve(body, spellcasting=(), legendary_actions=0),
        **{
            field: getattr(body, field)
            for field in ("name", "ac", "armor", "speed", "flies", "speeds", "size")
        },
        **{
            field: getattr(own, field)
            for field in ("max_hp", "cr", "proficiency", "saves", "skills")
        },
        scores=(*body.scores[:2], hardy.scores[2], *own.scores[3:]),
        actions=tuple((gained | kept).values()),
        features=tuple(dict.fromkeys((*features, *body.features))),
        own=joined(own.own, body.own),
        traits=(*body.traits, *own.traits),
        resources=(*body.resources, *own.resources),
    )


@script("toggle")
class Toggle(Feature):
    """Its effect goes on its user and any whom it takes along, or comes off them again."""

    def perform(self, scene: Scene, use: Use) -> None:
        name, party = (
            use.action.payloads[0].effects[0].name,
            scene.in_order({use.actor, *use.targets}),
        )
        if not scene[use.actor].effect(name):
            payloads.land(scene, use, use.action.payloads, party)
            return
        for key in party:
            remove_effects(scene, key, name)


@script("hastened")
class Hastened(Feature):
    """The attack that `detail` names can be a bonus action, with a reach of `amount` if given."""

    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        for effect in (e for e in me.effects if e.name == self.name):
            weapons = (a for a in me.sheet.actions if bare(a.name) == effect.detail)
            yield from (evolve(a, cost=Cost.BONUS, reach=effect.amount or a.reach) for a in weapons)


@script("hovering weapon")
class HoveringWeapon(Hastened):
    def forbids(self, scene: Scene, me: Creature, use: Use) -> str:
        weapon = me.effect(self.name)
        held = (
            weapon and use.action.cost is not Cost.BONUS and bare(use.action.name) == weapon.detail
        )
        return "that is hovering, and out of its hands" if held else ""


def _speeds_as(guise: Guise) -> Speeds:
    return Speeds(fly=guise.speed or 0, hover=True) if guise.misty and guise.flies else Speeds()
