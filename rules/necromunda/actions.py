"""Post-cycle Actions, and the choice of Boons that income needs.

An action that is resolved later is left on the crew as a mark: an errand or a boon.
"""

from collections import Counter
from enum import StrEnum

from rules.engine.changes import AddMark
from rules.engine.crew import Fighter, Holding, Mark
from rules.engine.fields import Option, Pick
from rules.engine.prompts import GridRow
from rules.engine.refusal import Refusal
from rules.engine.script import Script
from rules.necromunda import chaos, spyrers, waivable
from rules.necromunda.access import affiliation, is_senior
from rules.necromunda.book import CyclePlay, Numbers
from rules.necromunda.conditions import has, unfit
from rules.necromunda.gear import members
from rules.necromunda.ground import held_by
from rules.necromunda.injuries import removable
from rules.necromunda.tactics import gain_tactics
from rules.necromunda.terms import (
    BOON,
    CREDITS,
    CRITICAL_DAMAGE,
    CRITICAL_INJURY,
    ERRAND,
    FIGHTER,
    HANGER_ON,
    KILLS,
    LEADER,
    SKILL,
    SPYRER,
    TRADE_POINTS,
    VEHICLE,
    XP,
)
from rules.necromunda.triage import can_act, can_work, most_workers, plan_rescue


class Action(StrEnum):
    ESCORT = "Medical Escort"
    BIONICS = "Fit Bionics"
    TACTICS = "Develop Tactics"
    CHOP_SHOP = "Visit Chop Shop"
    WORK = "Work Territory"
    TRADE = "Visit Trading Post"
    TRAIN = "Train"
    LEAD_RITUAL = "Lead Ritual"
    FOCUS = "Ritual Focus"
    EVOLVE = "Suit Evolution"
    MAINTAIN = "Suit Maintenance"
    TERRORISE = "Terrorise Territory"
    NONE = "No action"


Plan = dict[str, tuple[Action, str]]
"""For each model's id, its action and the id of any patient."""


def post_cycle_actions(play: CyclePlay) -> None:
    play.step("Post-cycle Actions")
    spyrers.rest_at_base_camp(play)
    suggested = _suggested(play)
    boons = [held for held in play.crew.held if held_by(play.crew, held.name, play.book).boon]
    rows = [_model_row(play, model, suggested.get(model.id)) for model in play.crew.roster]
    rows += [_boon_row(play, held) for held in boons]
    text = "One action each."
    if Action.WORK in suggested.values():
        text += " Those set to Work Territory earn what the Doc or a ransom will cost."
    answers = play.grid("actions", "What does each model do?", rows, text)

    plan: Plan = {}
    for model in play.crew.roster:
        if model.id in answers:
            action, _, patient = answers[model.id]["action"].partition(":")
            plan[model.id] = Action(action), patient
    _check(play, plan)
    _foretell(play, plan)
    for model_id, (action, patient) in plan.items():
        _act(play, play.crew.fighter(model_id), action, patient)
    if _who(plan, Action.TRADE):
        points = affiliation(play.crew, play.book).trade_points
        play.adjust(TRADE_POINTS, points, "The gang’s Affiliation")
    for model in play.crew.roster:
        free = (
            can_act(model, play.book)
            and not unfit(model)
            and not model.marked(ERRAND, Action.BIONICS)
        )
        if free and model.marked(SKILL, "Connected"):
            points = play.book.numbers.connected_trade_points
            play.adjust(TRADE_POINTS, points, f"{model.name} is Connected")
    for model in members(play.crew):
        if has(model, CRITICAL_INJURY) and not model.marked(ERRAND, Action.ESCORT):
            play.warn(f"{model.name} has no Medical Escort and will die.")
    for held in boons:
        if answers[held.id]["take"] == "boon":
            mark = Mark(id=held.id, kind=BOON, quiet=True, name=f"{held.name} Boon")
            play.change(AddMark(play.crew.id, mark, "In place of its income"))
    for model_id in _who(plan, Action.EVOLVE):
        spyrers.evolve(play, play.crew.fighter(model_id))
    if _who(plan, Action.LEAD_RITUAL) and (ritual := play.book.list_of(play.crew).ritual):
        focus = next(map(play.crew.fighter, _who(plan, Action.FOCUS)), None)
        chaos.hold_ritual(play, ritual, focus)
    developing = len(_who(plan, Action.TACTICS))
    gain_tactics(play, developing, "develop", "One for each Fighter who Develops Tactics.")


def _who(plan: Plan, wanted: Action) -> list[str]:
    return [model_id for model_id, (action, _) in plan.items() if action is wanted]


def _check(play: CyclePlay, plan: Plan) -> None:
    limits = {
        Action.WORK: most_workers(play.crew, play.book),
        Action.TERRORISE: play.book.numbers.most_terrorisers,
    }
    for action, most in limits.items():
        if len(workers := _who(plan, action)) > most:
            message = f"At most {most} Fighters may {action}; you chose {len(workers)}."
            play.forbid(waivable.WORKERS, message, field=f"{workers[most]}.action")
    if len(focuses := _who(plan, Action.FOCUS)) > bool(_who(plan, Action.LEAD_RITUAL)):
        message = "A ritual has one Focus, and needs the Leader to lead it."
        raise Refusal(message, field=f"{focuses[-1]}.action")
    visits = Counter(patient for _, patient in plan.values() if patient)
    for model_id, (_, patient_id) in plan.items():
        if not patient_id:
            continue
        name = play.crew.fighters[patient_id].name
        if visits[patient_id] > 1:
            message = f"Only one Fighter may take {name} to the Doc, for an escort or for bionics."
            raise Refusal(message, field=f"{model_id}.action")
        if plan.get(patient_id, (Action.NONE, ""))[0] is not Action.NONE:
            message = f"{name} is being fitted with bionics, so must take no action."
            raise Refusal(message, field=f"{patient_id}.action")


def _act(play: CyclePlay, model: Fighter, action: Action, patient: str) -> None:
    numbers = play.book.numbers
    match action:
        case Action.TRAIN:
            play.adjust(XP, numbers.xp_train, action, model)
        case Action.WORK:
            play.adjust(CREDITS, numbers.work_income, f"{model.name} Worked Territory")
        case Action.TERRORISE:
            play.adjust(CREDITS, numbers.terror_income, f"{model.name} Terrorised Territory")
        case Action.MAINTAIN:
            play.adjust(CREDITS, -numbers.maintenance_fee, f"{model.name}’s Suit Maintenance")
            spyrers.clear_glitches(play, model, action)
        case Action.TRADE:
            points = _trade_points(model, numbers)
            play.adjust(TRADE_POINTS, points, f"{model.name} Visited the Trading Post")
        case Action.ESCORT | Action.BIONICS | Action.CHOP_SHOP:
            mark = Mark(
                id=play.new_id(ERRAND, model.id), kind=ERRAND, quiet=True, name=action.value
            )
            play.change(AddMark(patient or model.id, mark, f"With {model.name}" if patient else ""))


def _model_row(play: CyclePlay, model: Fighter, suggested: str | None) -> GridRow:
    reason = unfit(model)
    if play.book.role(model).takes_no_actions:
        reason = "Takes no Post-cycle Actions"
    if reason and reason != CRITICAL_DAMAGE:
        return GridRow(model.id, model.name, detail=model.profile, barred=reason)
    pick = Pick("action", "Action", tuple(_options(play, model)), default=suggested)
    detail = f"{model.profile} · {model.count(XP)} XP"
    return GridRow(model.id, model.name, (pick,), detail, is_pressing=suggested != Action.TRAIN)


def _options(play: CyclePlay, model: Fighter) -> list[Option]:
    numbers, others = play.book.numbers, [m for m in members(play.crew) if m.id != model.id]
    wrecked = CRITICAL_DAMAGE if has(model, CRITICAL_DAMAGE) else ""
    options = [Option(Action.TRAIN, Action.TRAIN, f"+{numbers.xp_train} XP", barred=wrecked)]
    if model.is_a(SPYRER):
        return [*options, *_spyrer_options(play, model), Option(Action.NONE, Action.NONE)]
    if play.book.list_of(play.crew).ritual and can_work(model, play.book):
        part = Action.LEAD_RITUAL if model.is_a(LEADER) else Action.FOCUS
        options.append(Option(part, part))
    if model.is_a(VEHICLE):
        fee, whole = f"{numbers.chop_shop_fee} credits a repair", not removable(model)
        barred = "Nothing to repair" if whole else ""
        options.append(Option(Action.CHOP_SHOP, Action.CHOP_SHOP, fee, barred=barred))
    elif can_work(model, play.book):
        options.append(Option(Action.WORK, Action.WORK, f"+{numbers.work_income} credits"))
    if is_senior(model):
        options.append(Option(Action.TRADE, Action.TRADE, f"+{_trade_points(model, numbers)} TP"))
        options.append(Option(Action.TACTICS, Action.TACTICS, "a new Gang Tactic"))
        for patient in others:
            if has(patient, CRITICAL_INJURY):
                options.append(_visit(Action.ESCORT, patient, f"{numbers.escort_fee} credits"))
            if patient.is_a(FIGHTER) and removable(patient):
                fee = f"{numbers.bionics_fee} credits an injury"
                options.append(_visit(Action.BIONICS, patient, fee))
    return [*options, Option(Action.NONE, Action.NONE)]


def _spyrer_options(play: CyclePlay, model: Fighter) -> list[Option]:
    numbers = play.book.numbers
    price, fee = numbers.kills_to_evolve, numbers.maintenance_fee
    too_few = f"Needs a Kill Count of {price}" if model.count(KILLS) < price else ""
    no_need = "" if spyrers.glitches(model) else "No Glitches"
    return [
        Option(Action.EVOLVE, Action.EVOLVE, f"{model.count(KILLS)} kills", barred=too_few),
        Option(Action.MAINTAIN, Action.MAINTAIN, f"{fee} credits", barred=no_need),
        Option(Action.TERRORISE, Action.TERRORISE, f"+{numbers.terror_income} credits"),
    ]


def _visit(action: Action, patient: Fighter, fee: str) -> Option:
    return Option(f"{action}:{patient.id}", f"{action}: {patient.name}", fee)


def _trade_points(model: Fighter, numbers: Numbers) -> int:
    return numbers.leader_trade_points if model.is_a(LEADER) else numbers.champion_trade_points


def _suggested(play: CyclePlay) -> dict[str, str]:
    """The safe plan: save whoever can be saved, work for what that costs, and otherwise Train."""
    rescue = plan_rescue(play.crew, play.book)
    plan: dict[str, str] = {
        model.id: Action.CHOP_SHOP if has(model, CRITICAL_DAMAGE) else Action.TRAIN
        for model in play.crew.roster
    }
    plan |= {model.id: Action.WORK for model in rescue.workers}
    return plan | {e.id: f"{Action.ESCORT}:{p.id}" for e, p in rescue.escorts}


def _foretell(play: CyclePlay, plan: Plan) -> None:
    models = play.crew.fighters
    for action in Action:
        who = [
            models[model_id].name + (f" (for {models[patient].name})" if patient else "")
            for model_id, (chosen, patient) in plan.items()
            if chosen is action
        ]
        if who:
            play.foretell(f"{action}: {', '.join(who)}.")


def _boon_row(play: CyclePlay, held: Holding) -> GridRow:
    territory, barred = held_by(play.crew, held.name, play.book), ""
    if territory.recruit and territory.recruit.hanger_on:
        kind = territory.recruit.name
        if any(m.is_a(HANGER_ON) and m.profile.lower() == kind.lower() for m in play.crew.roster):
            barred = f"The gang already has one {kind}"
    choices = (
        Option("income", f"{territory.income} credits"),
        Option("boon", territory.boon, barred=barred),
    )
    return GridRow(
        held.id, held.name, (Pick("take", "Boon", choices, default="income"),), "Territory"
    )


ACTIONS = Script("Post-cycle Actions", ("Post-cycle Actions",), post_cycle_actions)
