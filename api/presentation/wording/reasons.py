"""The words for each reason that a payment can have."""

from typing import NamedTuple

from domain.money import ReasonKind
from domain.text import phrase


class Words(NamedTuple):
    # In the report and the history's filter.
    heading: str
    # After “Ann paid Bob $10:”.
    in_a_sentence: str
    rule_behind: str | None


REASONS: dict[ReasonKind, Words] = {
    "opening_cash": Words(
        phrase("Opening cash"),
        phrase("opening cash"),
        phrase("Each player gets their opening cash from the bank."),
    ),
    "salary": Words(
        phrase("Salary"),
        phrase("salary"),
        phrase("Passing or landing on the first square pays the salary."),
    ),
    "purchase": Words(
        phrase("Purchases"),
        phrase("the price of {square}"),
        phrase("An unowned deed is bought at the price printed on it."),
    ),
    "auction": Words(
        phrase("Auctions"),
        phrase("{square} at auction"),
        phrase("The highest bidder gets the deed, and pays their bid."),
    ),
    "rent": Words(
        phrase("Rent"),
        "{square}",
        None,
    ),
    "tax": Words(
        phrase("Taxes"),
        "{square}",
        phrase("A tax square charges its sum."),
    ),
    "card": Words(
        phrase("Cards"),
        "{deck}",
        phrase("A card is carried out at once."),
    ),
    "fine": Words(
        phrase("Jail fines"),
        phrase("jail fine"),
        phrase("Leaving jail without a free double or a release card costs the fine."),
    ),
    "building": Words(
        phrase("Building"),
        phrase("building on {square}"),
        phrase("Each building costs the street's house price. The last is a hotel."),
    ),
    "building_sale": Words(
        phrase("Buildings sold"),
        phrase("buildings sold from {square}"),
        phrase("The bank buys buildings back at half their cost, rounded down."),
    ),
    "mortgage": Words(
        phrase("Mortgages"),
        phrase("mortgage on {square}"),
        phrase("The bank lends the mortgage value, and the deed earns no rent meanwhile."),
    ),
    "lifting": Words(
        phrase("Mortgages lifted"),
        phrase("lifting the mortgage on {square}"),
        phrase(
            "Lifting costs the mortgage and 10%, unless the 10%"
            " was just paid on receiving the deed."
        ),
    ),
    "mortgage_fee": Words(
        phrase("Mortgage fees"),
        phrase("10% of the mortgage on {square}"),
        phrase("Whoever receives a mortgaged deed owes the bank 10% of the mortgage."),
    ),
    "trade": Words(
        phrase("Trades"),
        phrase("trade"),
        phrase("Two players may trade whatever both agree to."),
    ),
    "deed_change": Words(
        phrase("Change for deeds"),
        phrase("change for {square}"),
        phrase(
            "The creditor pays back what a deed is worth over the debt, as far as their cash goes."
        ),
    ),
    "bankruptcy": Words(
        phrase("Bankruptcy"),
        phrase("all that was left"),
        phrase("All that a bankrupt has goes to their creditor."),
    ),
    "pot_seed": Words(
        phrase("Starting the pot"),
        phrase("to start the pot"),
        phrase("By this table's house rule, the bank starts and refills the pot."),
    ),
    "pot_payout": Words(
        phrase("The pot"),
        phrase("free parking"),
        phrase("By this table's house rule, Free Parking pays out the pot."),
    ),
    "transfer": Words(
        phrase("Free payments"),
        phrase("free payment"),
        phrase("No rule asks for this payment. It was entered by hand."),
    ),
    "correction": Words(
        phrase("Corrections"),
        phrase("correction"),
        phrase("The banker ruled this payment, to mend a mistake."),
    ),
    "bonus": Words(
        phrase("Bonuses"),
        phrase("bonus for two ones"),
        phrase("By this table's house rule, the bank pays for a throw of two ones."),
    ),
    "advance": Words(
        phrase("Advances"),
        phrase("an advance, until the sums are set off"),
        None,
    ),
    "loan": Words(
        phrase("Loans"),
        phrase("a loan"),
        phrase("By a side deal, the lender pays the loan at once."),
    ),
    "repayment": Words(
        phrase("Loans paid back"),
        phrase("paying back a loan"),
        phrase("A loan is paid back when its borrower chooses, or after the agreed salary."),
    ),
    "rent_share": Words(
        phrase("Shares of rent"),
        phrase("a share of the rent of {square}"),
        phrase("By a side deal, the owner passes on a share of each rent, rounded down."),
    ),
    "pot_closed": Words(
        phrase("Closing the pot"),
        phrase("the pot was closed"),
        phrase("When the table stops playing with a pot, the bank takes what is in it."),
    ),
}
