"""`lantern odds`."""

import json

from lantern.rules.predictions import BY_ID, PREDICTIONS, ROLLS, Prediction, Roll, winners


def run(roll: Roll | None, *, as_json: bool) -> int:
    shown = [BY_ID[id_] for id_ in winners(roll)] if roll else list(PREDICTIONS)
    if as_json:
        rows = [
            {"id": p.id, "group": p.group, "ways": p.ways, "pays": _pays(p, roll)} for p in shown
        ]
        print(json.dumps(rows, indent=2))
    else:
        _print_table(shown, roll)
    return 0


def _pays(prediction: Prediction, roll: Roll | None) -> int:
    return prediction.multiple(roll) if roll else prediction.pays


def _print_table(shown: list[Prediction], roll: Roll | None) -> None:
    from lantern.cli import tables

    title = f"Winners of {'-'.join(map(str, roll))}" if roll else "Pay table"
    table = tables.table("Id", "Wins when", numbers=("Pays", "Ways"))
    for p in shown:
        table.add_row(p.id, p.condition, f"{p.multiple(roll)}:1" if roll else p.odds, str(p.ways))
    tables.show(title, table, f"Payouts are net. Ways are winning rolls out of {len(ROLLS)}.")
