"""A trade's terms, as the API takes them."""


def loan(lender="Ann", borrower="Bob", amount=200, repay=250, **laps):
    sides = {"lender": lender, "borrower": borrower}
    return {"kind": "loan", **sides, "amount": amount, "repay": repay, **laps}


def immunity(visitor, *squares, **landings):
    return {"kind": "immunity", "visitor": visitor, "squares": list(squares), **landings}


def share(partner, *squares, percent=50):
    return {"kind": "share", "partner": partner, "squares": list(squares), "percent": percent}


def leg(giver, receiver, **goods):
    return {"giver": giver, "receiver": receiver, **goods}
